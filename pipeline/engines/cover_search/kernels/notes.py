"""The rules that need more than the window and the stock: counts of cells, and the score."""

from typing import Any

from numpy import uint64

from gridproof.pipeline.engines.cover_search.kernels.machine import row_of
from gridproof.pipeline.engines.cover_search.kernels.regions import note_regions
from gridproof.pipeline.engines.cover_search.kernels.structs import (
    CELL,
    CELL_HOPE,
    HOPE,
    MOVE,
    PRICE_BITS,
    ROOM,
    SCORE,
    STOCK_HOPE,
    NoteRules,
    Records,
    Row,
)
from gridproof.pipeline.engines.cover_search.kernels.twins import note_twins
from gridproof.pipeline.engines.cover_search.kernels.vertices import has_enough_vertices
from gridproof.pipeline.engines.cover_search.kernels.words import note_of, set_note
from gridproof.pipeline.jit.decorators import inline, step


@step
def take_notes(facts: Any, cells: Records, moves: Records, notes: NoteRules, parent: Row, child: Row) -> bool:
    """Bring the child's notes, score and hope up to date. False if it breaks a rule."""
    move = moves[child[MOVE]]
    if facts.counts_vertices and not has_enough_vertices(facts, cells, move, notes, parent, child):
        return False
    covers = move.first_piece < move.end_piece
    is_optional = child[ROOM] < parent[ROOM]
    child[SCORE] = parent[SCORE] + move.gain
    child[STOCK_HOPE] = parent[STOCK_HOPE] - (max(move.best_gain, 0) if is_optional else move.best_gain)
    child[CELL_HOPE] = parent[CELL_HOPE]
    for number in range(move.first_offset, move.end_offset):
        cell = cells[parent[CELL] + notes.offsets[number]]
        child[CELL_HOPE] -= cell.price
        if covers:
            child[SCORE] += cell.points
    child[HOPE] = min(child[STOCK_HOPE], child[CELL_HOPE] >> PRICE_BITS)
    if facts.counts and not _note_counts(facts, cells, move, notes, parent[CELL], child):
        return False
    if facts.names and not note_twins(facts, cells, move, notes, parent[CELL], child):
        return False
    if facts.joins_empty or facts.measures_region:
        return note_regions(facts, cells, parent[CELL], not covers, child)
    return True


@inline
def _note_counts(facts: Any, cells: Records, move: Any, notes: NoteRules, start: int, position: Row) -> bool:
    """A count's note is how many more of its cells may be covered."""
    for number in range(move.first_piece, move.end_piece):
        piece, is_counted = notes.pieces[number], row_of(notes.is_counted, notes.piece_kinds[number])
        for offset in range(piece.first_offset, piece.end_offset):
            cell = cells[start + notes.offsets[offset]]
            for entry in range(cell.first_count, cell.end_count):
                count = notes.counts_at[uint64(entry)]
                allowed = note_of(position, facts.count_notes + count) - is_counted[count]
                if allowed < 0:
                    return False
                set_note(position, facts.count_notes + count, allowed)
    for count in range(facts.counts):
        allowed, slack = note_of(position, facts.count_notes + count), notes.count_slack[count]
        room = notes.count_room[uint64(position[CELL]), count]
        if allowed > room + slack:
            return False
        if room < allowed <= slack:  # it can no longer fail, so it should not keep positions apart
            set_note(position, facts.count_notes + count, room)
    return True
