"""The rules that need more than the window and the stock: row and column counts, and the score."""

from typing import Any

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
            if not (_count_in(facts, child, cell.first_line) and _count_in(facts, child, cell.second_line)):
                return False
    child[HOPE] = min(child[STOCK_HOPE], child[CELL_HOPE] >> PRICE_BITS)
    for line in range(facts.lines):
        if note_of(child, facts.line_notes + line) > notes.line_room[child[CELL], line]:
            return False
    if facts.names and not note_twins(facts, cells, move, notes, parent[CELL], child):
        return False
    if facts.joins_empty or facts.measures_region:
        return note_regions(facts, cells, parent[CELL], not covers, child)
    return True


@inline
def _count_in(facts: Any, position: Row, line: int) -> bool:
    """A line's note is the number of its cells that must still be covered. A line with no clue is -1."""
    if line < 0:
        return True
    wanted = note_of(position, facts.line_notes + line)
    if wanted:
        set_note(position, facts.line_notes + line, wanted - 1)
    return wanted > 0
