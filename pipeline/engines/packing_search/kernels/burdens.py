"""Prune by how a layout's burden is spread over the board's quadrants.

The *burden* is a charge for each grid vertex that a set leaves unused, and for each cell of a slim piece.
Every layout has the same total. The walk meets only the images that begin with their lighter quadrants, so
what the first quadrants have already taken on is a lower bound for the later ones too.

Quadrants are numbered by bits: 1 for the right, 2 for the bottom.
"""

from gridproof.pipeline.engines.packing_search.kernels.geometry import cells_of, corners_of
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    BY_QUADRANT,
    CELLS,
    FLIP_X,
    FLIP_Y,
    SLIM,
    TRANSPOSE,
    UNPLACED,
    VERTICES,
    Frame,
    Rules,
)
from gridproof.pipeline.engines.packing_search.kernels.vectors import (
    Board,
    add_rows,
    count_rows,
    load,
    roll_down,
    store,
)
from gridproof.pipeline.jit.decorators import inline, step


@inline
def hold(rules: Rules, frame: Frame, set_index: int, letter: int, piece: Board) -> None:
    store(frame.held, set_index, load(frame.held, set_index) | piece)
    if rules.is_slim[letter]:
        store(frame.held, SLIM, load(frame.held, SLIM) | piece)


@step
def hold_placed_pieces(rules: Rules, frame: Frame) -> None:
    """For a frame that was copied from a stored position, which has no such boards."""
    for board in range(3):
        store(frame.held, board, load(frame.held, board) ^ load(frame.held, board))
    for set_index in range(2):
        for letter in range(rules.letters):
            if frame.placed[set_index, letter] != UNPLACED:
                hold(rules, frame, set_index, letter, cells_of(rules, frame.placed[set_index, letter]))


@inline
def halves_on_side(rules: Rules, kind: int, side: int, area: Board) -> Board:
    """For each row, 2 for each point on that side and 1 for a point on the middle line."""
    first = 4 * kind + 2 * side
    beside, up_to_middle = load(rules.side_columns, first), load(rules.side_columns, first + 1)
    return count_rows(area & beside) + count_rows(area & up_to_middle)


@inline
def least_total(rules: Rules, top_left: int, top_right: int, bottom_left: int, bottom_right: int) -> int:
    """The least total of a layout with at least these burdens, among the images that the walk meets."""
    top_right = max(top_right, top_left)
    if rules.burden_order == BY_QUADRANT:
        return top_left + top_right + max(bottom_left, top_right) + max(bottom_right, top_left)
    return top_left + top_right + max(bottom_left + bottom_right, top_left + top_right)


@inline
def shared_vertices(first: Board, second: Board) -> Board:
    """Both sets can use a vertex only if two different cells beside it are left to them."""
    side_by_side = first & second << 1 | first << 1 & second
    first, second = first | first << 1, second | second << 1
    return side_by_side | roll_down(side_by_side) | first & roll_down(second) | roll_down(first) & second


@inline
def weigh_quadrants(rules: Rules, frame: Frame, first: Board, second: Board) -> None:
    """Fill in `frame.burdens` as if each set made the best use of these cells."""
    unused, unshared = ~corners_of(first | second), ~shared_vertices(first, second)
    for side in range(2):
        lost = halves_on_side(rules, VERTICES, side, unused) + halves_on_side(rules, VERTICES, side, unshared)
        slim = halves_on_side(rules, CELLS, side, load(frame.held, SLIM))
        for level in range(2):
            charges = lost * load(rules.level_charges, 2 * VERTICES + level)
            charges += slim * load(rules.level_charges, 2 * CELLS + level)
            frame.burdens[2 * level + side] = add_rows(charges)


@step
def can_bear_burden(rules: Rules, frame: Frame) -> bool:
    """Leaves in `frame.burdens` what each quadrant has in every completion."""
    first, second = load(frame.boards, 0) | load(frame.held, 0), load(frame.boards, 1) | load(frame.held, 1)
    weigh_quadrants(rules, frame, first, second)
    burdens = frame.burdens
    return bool(least_total(rules, burdens[0], burdens[1], burdens[2], burdens[3]) <= rules.total_burden)


@step
def heaviness(rules: Rules, frame: Frame) -> int:
    """Ranks the placed pieces. Of a layout's images, the walk meets the one that comes first by this."""
    weigh_quadrants(rules, frame, load(frame.held, 0), load(frame.held, 1))
    top_left, top_right = frame.burdens[0], frame.burdens[1]
    if rules.burden_order == BY_QUADRANT:
        return int(top_left << 32 | top_right)
    return int(top_left + top_right << 32 | top_left)


@inline
def is_lighter_first(rules: Rules, frame: Frame, turn: int) -> bool:
    """Whether the walk meets this image of a complete layout."""
    flips, burdens = turn & (FLIP_X | FLIP_Y), frame.burdens
    right, below = (2, 1) if turn & TRANSPOSE else (1, 2)
    least = least_total(
        rules, burdens[flips], burdens[right ^ flips], burdens[below ^ flips], burdens[3 ^ flips]
    )
    return bool(least <= rules.total_burden)
