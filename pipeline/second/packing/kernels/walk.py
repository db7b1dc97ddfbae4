"""A depth-first search over a stack of positions. `tables.py` lays out the records that it reads.

A position holds, as bit rows, the cells that each set may still take. An *option* is a move or a gap. What it
puts out of a set's reach is paid for from the budgets, and a position that overdraws one is dropped.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from gridproof.pipeline.jit.decorators import inline, kernel, step
from gridproof.pipeline.second.packing.kernels.vectors import (
    Vector,
    down,
    lane,
    load,
    negative,
    nonzero,
    ones,
    store,
    up,
)

Array = np.ndarray[Any, Any]
Record = Any
NOWHERE = 2**16 - 1  # in place of a move
REACH = 4  # the look-ups see this many cells to each side
CELLS, CONTESTED = 2, 3  # the kinds of loss, after the vertices of set 0 and of set 1


class Tables(NamedTuple):
    rules: Array  # one record
    options: Array  # the moves, and then a gap for each cell
    cells: Array  # in the order of filling
    fitting: Array  # by row of the window: the stances that each pattern of open cells allows
    move_at: Array  # by cell, set and stance
    losses: Array  # by row: the cost of each pattern of lost spots, a byte at a time
    squares: Array  # by move and its twin's rank: their squared distance, or -1 if they break a rule
    partners: Array  # by move: its twin's allowed moves, if they must be near
    candidates: Array  # room for the options of one step, twice
    trials: Array  # and for what comes of each


@kernel
def walk(
    tables: Tables, stack: Array, seen: Array, height: int, most_positions: int
) -> tuple[int, int, bool]:
    """Gives the height, the positions met, and whether it stopped at a layout, which is `stack[height]`."""
    rules, here, positions = tables.rules[0], stack[-1], 0
    while height > 0 and positions < most_positions:
        height -= 1
        _copy(stack[height], here)  # its children take its place on the stack
        if here.placed == rules.pieces or not nonzero(load(here.open, 0) | load(here.open, 1)):
            if here.placed >= rules.least_pieces and here.r >= rules.least_r:
                return height, positions, True
            continue
        while not _is_open(here, tables.cells[here.first]):
            here.first += 1
        if len(seen) and _was_seen(seen, here, tables.cells[here.first]):
            continue
        count = _list_options(tables, here, _tightest_cell(tables, here))
        if tables.partners.shape[1]:
            count = _prefer_twin(tables, here, count)
        positions += max(1, count)
        # Each stage runs over all the options, so that the processor need not wait for one before the next.
        affordable = 0
        for index in range(count):
            affordable += _can_afford(tables, here, tables.candidates[0, index], tables.trials[affordable])
        for index in range(affordable):
            _play(tables, here, tables.trials[index])
        for index in range(affordable):
            trial = tables.trials[index]
            if _can_bear_losses(tables, trial):
                _fill_in(here, tables.options[trial.option], trial, stack[height])
                height += 1
    return height, positions, False


@inline
def _copy(position: Record, copy: Record) -> None:
    """Numba would copy a record byte by byte."""
    for set_index in range(2):
        store(copy.open, set_index, load(position.open, set_index))
        store(copy.wanted, set_index, load(position.wanted, set_index))
    store(copy.left, 0, load(position.left, 0))
    store(copy.place, 0, load(position.place, 0))
    copy.placed, copy.r, copy.first = position.placed, position.r, position.first


@inline
def _is_open(here: Record, cell: Record) -> bool:
    return bool((here.open[0, cell.y] | here.open[1, cell.y]) >> cell.x & 1)


@inline
def _stances(tables: Tables, here: Record, cell: Record, set_index: int) -> Vector:
    """The ways in which the set's remaining shapes can cover the cell, as far as the window shows."""
    stances = load(here.wanted, set_index)
    for row in range(2 * REACH + 1):
        bits = np.int64(here.open[set_index, (cell.y + row - REACH) & (here.open.shape[1] - 1)])
        fitting = tables.fitting[row]
        stances = stances & load(fitting.stances, bits << REACH >> cell.x & fitting.relevant)
    return stances


@inline
def _tightest_cell(tables: Tables, here: Record) -> int:
    """Of the first few open cells, one with few moves. Any open cell would be right."""
    rules, best, best_score, compared = tables.rules[0], here.first, 1e9, 0
    for index in range(here.first, len(tables.cells)):
        cell = tables.cells[index]
        if not _is_open(here, cell):
            continue
        weight = 1 + cell.lateness - tables.cells[here.first].lateness
        if compared == rules.cells_compared or weight * rules.handicap >= best_score:
            break
        one, other, count = _stances(tables, here, cell, 0), _stances(tables, here, cell, 1), 0
        for word in range(here.wanted.shape[1]):
            count += ones(lane(one, word)) + ones(lane(other, word))
        score, compared = weight * (rules.handicap + count), compared + 1
        if score < best_score:
            best, best_score = index, score
    return int(best)


@inline
def _list_options(tables: Tables, here: Record, index: int) -> int:
    rules, count = tables.rules[0], 1
    tables.candidates[0, 0] = rules.moves + index
    for set_index in range(2 if here.placed else rules.opening_sets):
        stances = _stances(tables, here, tables.cells[index], set_index)
        words = nonzero(stances)
        while words:
            word = trailing_zeros(words)
            words, bits = words & words - 1, lane(stances, word)
            while bits:
                move = tables.move_at[index, set_index, 64 * word + trailing_zeros(bits)]
                tables.candidates[0, count] = move
                bits, count = bits & bits - 1, count + (move != NOWHERE)
    return count


@step
def _prefer_twin(tables: Tables, here: Record, count: int) -> int:
    """If a piece has few places left near its twin, they replace the options at the cell."""
    most = count // 4 + 3
    for piece in range(tables.rules[0].pieces):
        move = here.place[piece]
        if move == NOWHERE or here.place[tables.options[move].twin] != NOWHERE:
            continue
        found = 0
        for partner in tables.partners[move]:
            if partner == NOWHERE or found > most:
                break
            tables.candidates[1, found] = partner
            found += _fits(here, tables.options[partner])
        if found <= most:
            count, most = found, found - 1
            for index in range(count):
                tables.candidates[0, index] = tables.candidates[1, index]
    return count


@inline
def _fits(here: Record, option: Record) -> bool:
    return not nonzero(
        load(option.takes, 0) & ~load(here.open, 0) | load(option.takes, 1) & ~load(here.open, 1)
    )


@inline
def _can_afford(tables: Tables, here: Record, number: int, trial: Record) -> bool:
    """Pays for the option itself. The second of two twins also pays for the pair."""
    rules, option = tables.rules[0], tables.options[number]
    left, square = load(here.left, 0) - load(option.cost, 0), 0
    if tables.squares.shape[1]:
        twin_move = number if option.twin == option.piece else here.place[option.twin]
        if twin_move != NOWHERE:
            twin = tables.options[twin_move]
            square = tables.squares[twin_move, option.rank]
            unpaid = option.promise + twin.promise - rules.scale * square
            left = left - (load(option.share, 0) + load(twin.share, 0)) * (unpaid >> 1)
    store(trial.left, 0, left)
    trial.option, trial.r = number, here.r + square
    return bool((negative(left) == 0) & (square >= 0) & (trial.r <= rules.most_r) & _fits(here, option))


@inline
def _play(tables: Tables, here: Record, trial: Record) -> None:
    option = tables.options[trial.option]
    was_one, was_other = load(here.open, 0), load(here.open, 1)
    taken_one, taken_other = load(option.takes, 0), load(option.takes, 1)
    one, other = was_one & load(option.leaves, 0), was_other & load(option.leaves, 1)
    if tables.rules[0].drops_scraps:
        one, other = _without_scraps(one), _without_scraps(other)
    store(trial.open, 0, one)
    store(trial.open, 1, other)
    store(trial.lost, 0, _vertices(was_one) & ~_vertices(one | taken_one))
    store(trial.lost, 1, _vertices(was_other) & ~_vertices(other | taken_other))
    store(trial.lost, CELLS, (was_one | was_other) & ~(one | other | taken_one | taken_other))
    # One of the sets will lose a vertex that both reach only by the same cell.
    either = one | other
    beside, both_sides = either | either << 1, either & either << 1
    by_two_cells = both_sides | down(both_sides) | beside & down(beside)
    store(trial.lost, CONTESTED, _vertices(one) & _vertices(other) & ~by_two_cells)


@inline
def _can_bear_losses(tables: Tables, trial: Record) -> bool:
    """A contested vertex must be affordable now, but is paid for only once it is lost."""
    left = load(trial.left, 0)
    later = left - left
    rows = nonzero(
        load(trial.lost, 0) | load(trial.lost, 1) | load(trial.lost, CELLS) | load(trial.lost, CONTESTED)
    )
    while rows:
        y, rows = trailing_zeros(rows) & trial.lost.shape[1] - 1, rows & rows - 1
        for kind in range(CONTESTED):
            left = _paid(left, tables.losses[y], kind, trial.lost[kind, y])
        later = _paid(later, tables.losses[y], CONTESTED, trial.lost[CONTESTED, y])
    store(trial.left, 0, left)
    return not negative(left + later)


@inline
def _fill_in(here: Record, option: Record, trial: Record, child: Record) -> None:
    for set_index in range(2):
        store(child.open, set_index, load(trial.open, set_index))
        store(child.wanted, set_index, load(here.wanted, set_index) & load(option.spares, set_index))
    store(child.left, 0, load(trial.left, 0))
    store(child.place, 0, load(here.place, 0))
    child.place[option.piece] = trial.option
    child.placed, child.r, child.first = here.placed + option.pieces, trial.r, here.first


@inline
def _vertices(cells: Vector) -> Vector:
    """A vertex has the place of the cell to its lower right."""
    beside = cells | cells << 1
    return beside | down(beside)


@inline
def _without_scraps(cells: Vector) -> Vector:
    """Drops regions of one or two cells: any larger one has a cell with two neighbours."""
    west, east, north, south = cells << 1, cells >> 1, down(cells), up(cells)
    inner = cells & (west & east | north & south | (west | east) & (north | south))
    return cells & (inner | inner << 1 | inner >> 1 | down(inner) | up(inner))


@inline
def _paid(left: Vector, row: Record, kind: int, bits: int) -> Vector:
    _, size, patterns, _ = row.costs.shape
    for byte in range(size):
        left = left - load(row.costs, patterns * (size * kind + byte) + (bits >> 8 * byte & 255))
    return left


@step
def _was_seen(seen: Array, here: Record, cell: Record) -> bool:
    """Was a position met with the same future, and as much of every budget? If not, notes this one."""
    mixed = np.int64(0)
    for set_index in range(2):
        for y in range(here.open.shape[1]):
            mixed = mixed * 0x1E3779B97F4A7C15 + np.int64(here.open[set_index, y]) ^ mixed >> 29
    placed = nonzero(~load(here.place, 0)) | 1 << 62  # an unused slot, all zeros, matches nothing
    slot = seen[((mixed ^ placed) * 0x1E3779B97F4A7C15 >> 20) % len(seen)]
    differs = nonzero(load(slot.open, 0) - load(here.open, 0) | load(slot.open, 1) - load(here.open, 1))
    has_less = negative(load(slot.left, 0) - load(here.left, 0)) & cell.live_budgets
    if slot.placed == placed and not differs and not has_less:
        return True
    slot.placed = placed
    store(slot.open, 0, load(here.open, 0))
    store(slot.open, 1, load(here.open, 1))
    store(slot.left, 0, load(here.left, 0))
    return False
