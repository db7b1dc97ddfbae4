"""The tables behind a position's notes: the cells of each move, the counts, and the twins."""

import numpy as np

from gridproof.encodings.lattice import SQUARE
from gridproof.pipeline.engines.cover_search.kernels.structs import (
    PIECE_FACTS,
    TWIN_FACTS,
    NoteRules,
    Records,
    Words,
)
from gridproof.pipeline.engines.cover_search.kernels.words import note_of, set_note
from gridproof.pipeline.engines.cover_search.key import KeyLayout
from gridproof.pipeline.engines.cover_search.scan import as_words, members
from gridproof.pipeline.engines.cover_search.scoring import Scoring


def build_note_rules(layout: KeyLayout, scoring: Scoring, move_facts: Records) -> NoteRules:
    """Also enters in `move_facts` where each move's offsets and pieces lie."""
    offsets: list[int] = []
    pieces: list[tuple[int, int, int, int]] = []
    name_numbers = {name: number for number, name in enumerate(layout.twin_names)}
    for facts, move in zip(move_facts, layout.listing.moves, strict=False):
        facts["first_offset"], facts["first_piece"] = len(offsets), len(pieces)
        for (name, _), orientation, cells in move.pieces:
            pieces.append(
                (len(offsets), len(offsets) + cells.bit_count(), name_numbers.get(name, 0), orientation)
            )
            offsets += members(cells)
        if not move.pieces:
            offsets += members(move.cells)
        facts["end_offset"], facts["end_piece"] = len(offsets), len(pieces)
    gains = scoring.twin_gains()
    counts, kinds = layout.listing.demands.counts, {kind: at for at, kind in enumerate(layout.puzzle.stock)}
    return NoteRules(
        offsets=np.array(offsets, np.int64),
        pieces=np.array(pieces, PIECE_FACTS),
        counts_at=np.array([number for own in _counts_by_cell(layout) for number in own], np.int64),
        count_room=_count_room(layout),
        count_slack=np.array([count.most - count.least for count in counts], np.int64),
        piece_kinds=np.array(
            [kinds[piece.kind] for move in layout.listing.moves if counts for piece in move.pieces], np.int64
        ),
        is_counted=np.array([[count.counts(kind) for count in counts] for kind in kinds], np.int64, ndmin=2),
        vertices=layout.windows(layout.scan.vertices(layout.listing.board)),
        planes=as_words(
            (layout.in_planes(2 ** (64 * layout.window) - 1, 2 << c) for c in range(layout.planes - 1)),
            layout.window,
        ),
        twins=np.array([layout.puzzle.distance_range(name) for name in layout.twin_names], TWIN_FACTS),
        twin_gain=gains,
        twin_hope=np.array([scoring.twin_hopes(name) for name in layout.twin_names], np.int64).reshape(
            -1, len(gains)
        ),
    )


def count_ranges(layout: KeyLayout) -> Words:
    """Two rows, with where each cell's counts begin and end in `counts_at`. Both are -1 if it has none."""
    lengths = np.array(list(map(len, _counts_by_cell(layout))))
    return np.where(lengths, [lengths.cumsum() - lengths, lengths.cumsum()], -1)


def first_notes(layout: KeyLayout, position: Words) -> None:
    for number, count in enumerate(layout.listing.demands.counts, layout.count_notes):
        set_note(position, number, count.most)
    for piece in layout.puzzle.stock.values() if layout.counts_vertices else ():
        note = layout.vertex_notes + piece.set_index
        set_note(position, note, note_of(position, note) + piece.least * len(SQUARE.corners(piece.shape)))


def _counts_by_cell(layout: KeyLayout) -> list[list[int]]:
    counts: list[list[int]] = [[] for _ in range(layout.scan.end + 1)]
    for number, count in enumerate(layout.listing.demands.counts):
        for cell in map(layout.scan.number, count.cells):
            counts[cell].append(number)
    return counts


def _count_room(layout: KeyLayout) -> Records:
    deciders = layout.listing.deciders
    decided = np.zeros((layout.scan.end + 1, len(layout.listing.demands.counts)), np.int16)
    for cell, counts in enumerate(_counts_by_cell(layout)):
        decided[deciders.get(cell, cell), counts] += 1
    return np.ascontiguousarray(decided[::-1].cumsum(axis=0, dtype=np.int16)[::-1])
