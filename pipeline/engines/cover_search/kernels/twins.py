"""The rules and score terms about twins.

Each name has a word of the key: NO_TWIN, BOTH_TWINS, or where the twin lies that waits for the other.
The word before them holds r so far, if r is limited.
"""

from typing import Any

from gridproof.pipeline.engines.cover_search.kernels.structs import (
    BOTH_TWINS,
    CELL,
    HOPE,
    NO_TWIN,
    SCORE,
    NoteRules,
    Records,
    Row,
)
from gridproof.pipeline.jit.decorators import inline

FAR = 2**20
CELL_BITS = 16
CELL_MASK = 2**CELL_BITS - 1


@inline
def note_twins(facts: Any, cells: Records, move: Any, notes: NoteRules, start: int, position: Row) -> bool:
    """Note the pieces of a move made at the cell `start`. False if a rule is broken, or will be."""
    for number in range(move.first_piece, move.end_piece):
        piece = notes.pieces[number]
        word = facts.twin_words + piece.name
        if position[word] == NO_TWIN:
            position[word] = (number + 1) << CELL_BITS | start
            continue
        twin, twin_start = notes.pieces[(position[word] >> CELL_BITS) - 1], position[word] & CELL_MASK
        distance, edges = _distance_and_edges(cells, notes, piece, start, twin, twin_start)
        limits = notes.twins[piece.name]
        if not limits.nearest <= distance <= limits.farthest:
            return False
        if facts.same_orientation and piece.orientation != twin.orientation:
            return False
        position[word] = BOTH_TWINS
        position[SCORE] += notes.twin_gain[distance] + facts.edge_gain * edges
        position[facts.twin_words - 1] += facts.limits_r * distance**2
    return _look_ahead(facts, cells, notes, position)


@inline
def _look_ahead(facts: Any, cells: Records, notes: NoteRules, position: Row) -> bool:
    """A waiting twin's partner will lie in the first open cell's row or below it."""
    least_r = most_r = position[facts.twin_words - 1]
    for name in range(facts.names):
        state, limits = position[facts.twin_words + name], notes.twins[name]
        if state == BOTH_TWINS:
            continue
        nearest = limits.nearest
        if state != NO_TWIN:
            twin, start = notes.pieces[(state >> CELL_BITS) - 1], state & CELL_MASK
            last_cell = cells[start + notes.offsets[twin.end_offset - 1]]
            nearest = max(nearest, cells[position[CELL]].y - last_cell.y - 1)
        if nearest > limits.farthest:
            return False
        position[HOPE] += notes.twin_hope[name, nearest]
        least_r += nearest**2
        most_r += limits.farthest**2
    return bool(not facts.limits_r or (least_r <= facts.r_most and most_r >= facts.r_least))


@inline
def _distance_and_edges(
    cells: Records, notes: NoteRules, piece: Any, start: int, twin: Any, twin_start: int
) -> tuple[int, int]:
    least, edges = FAR, 0
    for number in range(piece.first_offset, piece.end_offset):
        one = cells[start + notes.offsets[number]]
        for twin_number in range(twin.first_offset, twin.end_offset):
            other = cells[twin_start + notes.offsets[twin_number]]
            steps = abs(one.x - other.x) + abs(one.y - other.y)
            least, edges = min(least, steps), edges + (steps == 1)
    return least - 1, edges
