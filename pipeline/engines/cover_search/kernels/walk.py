"""The depth-first walk. Its whole state is a stack of positions, so it can stop and go on at any point.

A position is opened by pushing its children. When they are all gone it is closed: its value goes into the
table, and is added to its parent's. Row 0 stands above the first position and collects the total.
"""

from typing import Any, NamedTuple

from numpy import uint64

from gridproof.pipeline.engines.cover_search.kernels.machine import leading_zeros, prefetch, row_of
from gridproof.pipeline.engines.cover_search.kernels.moves import add_children, hash_of
from gridproof.pipeline.engines.cover_search.kernels.structs import (
    CELL,
    HOPE,
    HOPELESS,
    KEY,
    LIMB_BITS,
    MOVE,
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
    facts, lane, stack, table = rules.facts[0], work.lane[0], work.stack, work.table
    is_scored = sizes.has_notes and facts.is_scored != 0
    value, width = KEY + sizes.key, stack.shape[1]
    top, positions, wanted = lane.top, lane.positions, len(work.found)
    last_position, last_top = positions + budget, len(stack) - 64 * rules.allowed.shape[1] - 2
    may_go_on = True
    while may_go_on and 0 < top <= last_top and positions < last_position:
        position = row_of(stack, top)
        cell, hashed = rules.cells[uint64(position[CELL])], hash_of(sizes, position)
        is_sampled = hashed % SAMPLED_ONE_IN == 0
        if position[OPENED] != UNOPENED:
            if position[OPENED] > 0 and (cell.merges or is_sampled):
                store(table, sizes, position, hashed, 64 - leading_zeros(positions - position[OPENED] + 1))
                lane.stored += 1
        elif position[CELL] == facts.end:
            positions += 1
            _clear(position, value, width, 0 if is_scored else 1)
            if wanted and (not is_scored or position[SCORE] >= lane.goal):
                _record(rules.moves, stack, top, lane, work.found)
                may_go_on = lane.found < wanted
        elif is_scored and position[SCORE] + position[HOPE] < lane.goal:
            positions += 1
            position[value] = position[HOPE]
        else:
            positions += 1
            worth = look_up(table, sizes, position, hashed) if cell.merges or is_sampled else 0
            if worth and wanted and _may_hold_answers(position, value, width, is_scored, lane.goal):
                worth = 0
            if is_sampled:
                sample = work.samples[uint64(position[CELL])]
                sample.lookups += 1
                sample.saved += 1 << worth >> 1
            if not worth:
                position[OPENED] = positions
                _clear(position, value, width, HOPELESS if is_scored else 0)
                parent, top = top, add_children(rules, notes, sizes, position, stack, top)
                _adopt(rules.cells, sizes, stack, parent, top, table)
                last_position -= top - parent
                continue
        above = row_of(stack, position[PARENT])
        if is_scored:
            above[value] = max(above[value], position[SCORE] - above[SCORE] + position[value])
        elif not _add_count(above, position, value, width, rules.moves[uint64(position[MOVE])].weight):
            may_go_on = False
        top -= 1
    lane.top, lane.positions = top, positions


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
def _record(moves: Records, stack: Words, number: int, lane: Any, found: Words) -> None:
    position, answer = row_of(stack, number), row_of(found, lane.found)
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
