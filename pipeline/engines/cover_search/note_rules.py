"""The tables behind a position's notes: the cells of each move, the lines with a count, and the twins."""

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
    return NoteRules(
        offsets=np.array(offsets, np.int64),
        pieces=np.array(pieces, PIECE_FACTS),
        line_room=_line_room(layout),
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


def lines_through(layout: KeyLayout) -> Words:
    """Two rows, which hold for each cell the lines with a count that it lies on, and -1 for the rest."""
    lines = np.full((2, layout.scan.end + 1), -1)
    for number, line in enumerate(layout.listing.demands.counts):
        for cell in map(layout.scan.number, line.cells):
            lines[int(lines[0, cell] >= 0), cell] = number
    return lines


def first_notes(layout: KeyLayout, position: Words) -> None:
    for number, line in enumerate(layout.listing.demands.counts, layout.line_notes):
        set_note(position, number, line.least)
    for piece in layout.puzzle.stock.values() if layout.counts_vertices else ():
        note = layout.vertex_notes + piece.set_index
        set_note(position, note, note_of(position, note) + piece.least * len(SQUARE.corners(piece.shape)))


def _line_room(layout: KeyLayout) -> Records:
    deciders = layout.listing.deciders
    room = np.zeros((layout.scan.end + 1, len(layout.listing.demands.counts)), np.int16)
    for number, line in enumerate(layout.listing.demands.counts):
        for cell in map(layout.scan.number, line.cells):
            room[: deciders.get(cell, cell) + 1, number] += 1
    return room
