"""The regions of empty cells behind the scan.

Each column has a note for its last scanned cell: 0 if that is not empty, and otherwise its region's *label*,
which is 1 more than the first column that the region still reaches. Where regions are measured, a second note
for that first column holds the region's size. Two notes before all these say how large a region has been, and
whether one has been closed off.
"""

from typing import Any

from gridproof.pipeline.engines.cover_search.kernels.structs import (
    CELL,
    HOPE,
    ROOM,
    SCORE,
    Records,
    Row,
)
from gridproof.pipeline.engines.cover_search.kernels.words import note_of, set_note
from gridproof.pipeline.jit.decorators import inline, step


@step
def note_regions(facts: Any, cells: Records, start: int, leaves_empty: bool, position: Row) -> bool:
    """Scan from `start` to the position's first open cell. False if the empty cells cannot all be joined."""
    closed_note = facts.region_notes - 1
    if leaves_empty:
        if note_of(position, closed_note):
            return False
        _extend_region(facts, position, cells[start].x)
        if facts.measures_region:
            _score_region(facts, position, cells[start].x)
    for cell in range(start + leaves_empty, position[CELL]):
        if _leave_region(facts, position, cells[cell].x) and facts.joins_empty:
            if open_regions(facts, position) or position[ROOM] > facts.optional_cells:
                return False
            set_note(position, closed_note, 1)
    if facts.measures_region:
        _hope_for_region(facts, position)
    return True


@inline
def open_regions(facts: Any, position: Row) -> int:
    regions = 0
    for column in range(facts.stride):
        regions += note_of(position, facts.region_notes + column) == column + 1
    return regions


@inline
def _extend_region(facts: Any, position: Row, column: int) -> None:
    labels = facts.region_notes
    above = note_of(position, labels + column) or column + 1
    left = note_of(position, labels + column - 1) if column else 0
    set_note(position, labels + column, above)
    if facts.measures_region:
        size = labels + facts.stride + above - 1
        set_note(position, size, note_of(position, size) + 1)
    if left and left != above:
        _relabel(facts, position, max(left, above), min(left, above))


@inline
def _leave_region(facts: Any, position: Row, column: int) -> bool:
    """The column's next cell is not empty. True if that closes off a region."""
    labels = facts.region_notes
    label = note_of(position, labels + column)
    set_note(position, labels + column, 0)
    if label != column + 1:
        return False
    for later in range(column + 1, facts.stride):
        if note_of(position, labels + later) == label:
            _relabel(facts, position, label, later + 1)
            return False
    if facts.measures_region:
        set_note(position, labels + facts.stride + column, 0)
    return True


@step
def _relabel(facts: Any, position: Row, old: int, new: int) -> None:
    labels = facts.region_notes
    for column in range(old - 1, facts.stride):
        if note_of(position, labels + column) == old:
            set_note(position, labels + column, new)
    if facts.measures_region:
        sizes = labels + facts.stride - 1
        set_note(position, sizes + new, note_of(position, sizes + new) + note_of(position, sizes + old))
        set_note(position, sizes + old, 0)


@inline
def _score_region(facts: Any, position: Row, column: int) -> None:
    labels, largest_note = facts.region_notes, facts.region_notes - 2
    size = note_of(position, labels + facts.stride + note_of(position, labels + column) - 1)
    position[SCORE] = max(position[SCORE], size)
    set_note(position, largest_note, position[SCORE])


@inline
def _hope_for_region(facts: Any, position: Row) -> None:
    sizes = facts.region_notes + facts.stride
    reachable = position[ROOM]
    for column in range(facts.stride):
        reachable += note_of(position, sizes + column)
    position[HOPE] = max(0, reachable - position[SCORE])
