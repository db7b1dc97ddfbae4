"""The depth-first walk. Its whole state is a stack of positions, so it can stop and go on at any point.

A position pushes its children a block of moves at a time. When they are all gone, its value goes into the
table and is added to its parent's. Row 0 stands above the first position and collects the total.
"""

from typing import Any, NamedTuple

from numpy import uint64

from gridproof.pipeline.engines.cover_search.kernels.machine import leading_zeros, prefetch, row_of
from gridproof.pipeline.engines.cover_search.kernels.moves import add_children, hash_of
from gridproof.pipeline.engines.cover_search.kernels.structs import (
    BLOCK,
    BLOCKS,
    CELL,
    HOPE,
    HOPELESS,
    KEY,
    LIMB_BITS,
    MOVE,
    NOT_TO_STORE,
    OPENED,
    PARENT,
    SCORE,
    UNOPENED,
    NoteRules,
    Records,
    Row,
    Rules,
    Sizes,
    Words,
)
from gridproof.pipeline.engines.cover_search.kernels.table import first_slot, look_up, store
from gridproof.pipeline.jit.decorators import inline, kernel

SAMPLED_ONE_IN = 32
MOVE_BITS = 32


class Work(NamedTuple):
    """What one thread works on. A row of `found` is a score, a number of moves, and each as cell and move."""

    lane: Records
    stack: Words
    found: Words
    samples: Records
    table: Words


@kernel
def walk(rules: Rules, notes: NoteRules, work: Work, budget: int) -> None:
    facts = rules.facts[0]
    _walk(rules, notes, Sizes(facts.window, facts.key, facts.has_notes != 0), work, budget)


@kernel
def walk_narrow(rules: Rules, notes: NoteRules, work: Work, budget: int) -> None:
    """The same walk for a key of one word of window and one of stock."""
    _walk(rules, notes, Sizes(1, 2, False), work, budget)


@inline
def _walk(rules: Rules, notes: NoteRules, sizes: Sizes, work: Work, budget: int) -> None:
    """Stops early when `found` is full, the stack may overflow, or a count needs another limb."""
    lane, stack, table = work.lane[0], work.stack, work.table
    is_scored = sizes.has_notes and rules.facts[0].is_scored != 0
    value, width, top = KEY + sizes.key, stack.shape[1], lane.top
    while budget > 0 and 0 < top < len(stack) - BLOCK - 1:
        position = row_of(stack, top)
        if position[OPENED] == UNOPENED:
            lane.positions += 1
            budget -= 1
            if position[CELL] != rules.facts[0].end:
                _open(rules.cells, sizes, work, position, is_scored)
            elif _finish_layout(rules.moves, sizes, work, position, is_scored):
                budget = 0
        if position[BLOCKS]:
            position[BLOCKS] -= 1
            parent, top = top, add_children(rules, notes, sizes, position, position[BLOCKS], stack, top)
            _adopt(rules.cells, sizes, stack, parent, top, table)
            budget -= top - parent
            continue
        if position[OPENED] != NOT_TO_STORE:
            worth = 64 - leading_zeros(lane.positions - position[OPENED] + 1)
            store(table, sizes, position, hash_of(sizes, position), worth)
            lane.stored += 1
        above = row_of(stack, position[PARENT])
        if is_scored:
            above[value] = max(above[value], position[SCORE] - above[SCORE] + position[value])
        elif not _add_count(above, position, value, width, rules.moves[uint64(position[MOVE])].weight):
            budget = 0
        top -= 1
    lane.top = top


@inline
def _open(cells: Records, sizes: Sizes, work: Work, position: Row, is_scored: bool) -> None:
    """Give the position its value from its hope or from the table, or else its blocks of moves to try."""
    lane, cell = work.lane[0], cells[uint64(position[CELL])]
    value, width = KEY + sizes.key, work.stack.shape[1]
    position[OPENED], position[BLOCKS] = NOT_TO_STORE, 0
    if is_scored and position[SCORE] + position[HOPE] < lane.goal:
        position[value] = position[HOPE]
        return
    hashed = hash_of(sizes, position)
    is_sampled = hashed % SAMPLED_ONE_IN == 0
    if cell.merges or is_sampled:
        worth = look_up(work.table, sizes, position, hashed)
        if worth and len(work.found) and _may_hold_answers(position, value, width, is_scored, lane.goal):
            worth = 0
        if is_sampled:
            sample = work.samples[uint64(position[CELL])]
            sample.lookups += 1
            sample.saved += 1 << worth >> 1
        if worth:
            return
        position[OPENED] = lane.positions
    position[BLOCKS] = cell.blocks
    _clear(position, value, width, HOPELESS if is_scored else 0)


@inline
def _finish_layout(moves: Records, sizes: Sizes, work: Work, position: Row, is_scored: bool) -> bool:
    """True if it is the last one that `found` has room for."""
    lane = work.lane[0]
    position[OPENED], position[BLOCKS] = NOT_TO_STORE, 0
    _clear(position, KEY + sizes.key, work.stack.shape[1], 0 if is_scored else 1)
    if len(work.found) == 0 or (is_scored and position[SCORE] < lane.goal):
        return False
    _record(moves, work.stack, position, lane, work.found)
    return bool(lane.found == len(work.found))


@inline
def _adopt(cells: Records, sizes: Sizes, stack: Words, parent: int, top: int, table: Words) -> None:
    """Link the new children to their parent, and have their slots fetched before they are needed."""
    for number in range(parent + 1, top + 1):
        child = row_of(stack, number)
        child[PARENT] = parent
        if cells[uint64(child[CELL])].merges:
            prefetch(row_of(table, first_slot(table, hash_of(sizes, child))))


@inline
def _clear(position: Row, value: int, width: int, lowest: int) -> None:
    position[value] = lowest
    for word in range(value + 1, width):
        position[word] = 0


@inline
def _may_hold_answers(position: Row, value: int, width: int, is_scored: bool, goal: int) -> bool:
    if is_scored:
        return bool(position[SCORE] + position[value] >= goal)
    limbs = 0
    for word in range(value, width):
        limbs |= position[word]
    return limbs != 0


@inline
def _add_count(total: Row, part: Row, value: int, width: int, weight: int) -> bool:
    """False if the last limb has outgrown its bits. The sum is still exact, but cannot be added to again."""
    carry = 0
    for word in range(value, width - 1):
        carry += total[word] + weight * part[word]
        total[word], carry = carry & (2**LIMB_BITS - 1), carry >> LIMB_BITS
    total[width - 1] += carry + weight * part[width - 1]
    return bool(total[width - 1] < 2**LIMB_BITS)


@inline
def _record(moves: Records, stack: Words, position: Row, lane: Any, found: Words) -> None:
    answer = row_of(found, lane.found)
    answer[0], answer[1] = position[SCORE], 0
    if lane.raises_goal:
        lane.goal = position[SCORE] + 1
    while position[PARENT]:
        parent, move = row_of(stack, position[PARENT]), moves[position[MOVE]]
        if move.first_piece < move.end_piece:
            answer[2 + answer[1]] = parent[CELL] << MOVE_BITS | position[MOVE]
            answer[1] += 1
        position = parent
    lane.found += 1
