"""Finding moves and making them."""

from typing import Any

from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.kernels.burdens import hold
from gridproof.pipeline.engines.packing_search.kernels.geometry import (
    anchors_covering,
    cells_of,
    distance,
    halo,
    image_of,
    placement_at,
)
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    HALF_TURN,
    MAX_LETTERS,
    MAX_SHAPES,
    NO_LIMIT,
    OPEN,
    PLACEMENT_MASK,
    SET_SHIFT,
    SHAPE_SHIFT,
    UNPLACED,
    Frame,
    Rules,
)
from gridproof.pipeline.engines.packing_search.kernels.vectors import (
    Board,
    add_rows,
    any_cell,
    coordinates,
    count_rows,
    first_cell,
    load,
    store,
)
from gridproof.pipeline.jit.decorators import inline, step


@inline
def copy_position(source: Any, target: Any) -> None:
    """Either may be a stored position or a frame."""
    for board in range(3):
        store(target.boards, board, load(source.boards, board))
    for set_index in range(2):
        store(target.placed, set_index, load(source.placed, set_index))
    target.r, target.depth = source.r, source.depth


@step
def play(rules: Rules, parent: Frame, frame: Frame, move: int) -> None:
    """Under central symmetry the twin is placed as well."""
    copy_position(parent, frame)
    frame.scanned = parent.scanned
    set_index, placement = move >> SET_SHIFT, move & PLACEMENT_MASK
    letter = rules.letter_of[placement >> SHAPE_SHIFT]
    if rules.burden_order:
        for board in range(3):
            store(frame.held, board, load(parent.held, board))
        hold(rules, frame, set_index, letter, cells_of(rules, placement))
    for _ in range(1 + rules.central):
        piece = cells_of(rules, placement)
        store(frame.boards, set_index, load(frame.boards, set_index) & ~halo(rules, piece))
        store(frame.boards, 1 - set_index, load(frame.boards, 1 - set_index) & ~piece)
        store(frame.boards, OPEN, load(frame.boards, OPEN) & ~piece)
        frame.placed[set_index, letter] = placement
        frame.depth += 1
        twin = frame.placed[1 - set_index, letter]
        if rules.tracks_r and twin != UNPLACED:
            frame.r += distance(piece, cells_of(rules, twin)) ** 2
        if rules.central:
            set_index, placement = 1 - set_index, image_of(rules, placement, HALF_TURN)


@inline
def is_usable(rules: Rules, frame: Frame, index: int) -> bool:
    y = rules.scan_y[index]
    return bool((frame.boards[0, y] | frame.boards[1, y]) >> rules.scan_x[index] & 1)


@inline
def find_next_cell(rules: Rules, frame: Frame) -> bool:
    """Move on to the first usable cell in scan order, and branch there. False if there is none."""
    for index in range(frame.scanned, rules.scan_length):
        if is_usable(rules, frame, index):
            frame.scanned = frame.branch_cell = index
            return True
    return False


@step
def count_moves_on_cell(rules: Rules, frame: Frame, index: int) -> int:
    x, y = int(rules.scan_x[index]), int(rules.scan_y[index])
    counts = count_rows(load(frame.boards, 0) ^ load(frame.boards, 0))
    for set_index in range(2):
        for letter in range(rules.letters if frame.boards[set_index, y] >> x & 1 else 0):
            if frame.places[set_index, letter]:
                for shape in range(rules.first_shape[letter], rules.first_shape[letter + 1]):
                    anchors = load(frame.anchors, set_index * MAX_SHAPES + shape)
                    counts += count_rows(anchors & anchors_covering(rules, shape, x, y))
    return int(add_rows(counts))


@step
def choose_tightest_cell(rules: Rules, frame: Frame) -> None:
    """Branch on whichever of the next few usable cells has the fewest moves."""
    fewest, seen = NO_LIMIT, 0
    for index in range(frame.scanned, rules.scan_length):
        if is_usable(rules, frame, index):
            count = count_moves_on_cell(rules, frame, index)
            if count < fewest:
                fewest, frame.branch_cell = count, index
            seen += 1
            if seen == tuning.CELLS_COMPARED or fewest <= tuning.FEW_ENOUGH_MOVES:
                return


@inline
def leave_cell_empty(rules: Rules, frame: Frame) -> None:
    x, y = int(rules.scan_x[frame.branch_cell]), int(rules.scan_y[frame.branch_cell])
    for set_index in range(2):
        frame.boards[set_index, y] &= ~(1 << x)
        if rules.central:
            frame.boards[set_index, rules.height - 1 - y] &= ~(1 << rules.width - 1 - x)


@inline
def add_moves(anchors: Board, set_index: int, shape: int, moves: Any, count: int) -> int:
    """Append a move for each anchor to the `count` that there are, and return the new count."""
    while any_cell(anchors):
        anchor = first_cell(anchors)
        moves[count] = set_index << SET_SHIFT | placement_at(shape, 0, 0) | coordinates(anchor)
        anchors, count = anchors ^ anchor, count + 1
    return count


@step
def moves_on_cell(rules: Rules, frame: Frame, sets: int, moves: Any) -> int:
    """List the moves of the first `sets` sets that cover the branch cell, and return their number."""
    count = 0
    for set_index in range(sets):
        x, y = int(rules.scan_x[frame.branch_cell]), int(rules.scan_y[frame.branch_cell])
        if not frame.boards[set_index, y] >> x & 1:
            continue
        if rules.central and set_index == 1:
            # The second set covers a cell when the first covers its opposite.
            set_index, x, y = 0, rules.width - 1 - x, rules.height - 1 - y
        for letter in range(rules.letters):
            if frame.places[set_index, letter]:
                for shape in range(rules.first_shape[letter], rules.first_shape[letter + 1]):
                    anchors = load(frame.anchors, set_index * MAX_SHAPES + shape)
                    count = add_moves(
                        anchors & anchors_covering(rules, shape, x, y), set_index, shape, moves, count
                    )
    return count


@inline
def scarcest_piece(rules: Rules, frame: Frame) -> tuple[int, int, int]:
    """The set, letter and number of places of the unplaced piece that has the fewest."""
    best_set, best_letter, fewest = 0, MAX_LETTERS, 1 << 30
    for set_index in range(1 if rules.central else rules.sets):
        for letter in range(rules.letters):
            if 0 < frame.places[set_index, letter] < fewest:
                best_set, best_letter, fewest = set_index, letter, frame.places[set_index, letter]
    return best_set, best_letter, fewest


@step
def moves_of_piece(rules: Rules, frame: Frame, set_index: int, letter: int, moves: Any) -> int:
    count = 0
    for shape in range(rules.first_shape[letter], rules.first_shape[letter + 1]):
        count = add_moves(load(frame.anchors, set_index * MAX_SHAPES + shape), set_index, shape, moves, count)
    return count


@step
def sample_places(rules: Rules, frame: Frame, uniform: float, moves: Any) -> tuple[int, int]:
    """List every nth place of the scarcest piece, from a random start. Returns their number, and n."""
    set_index, letter, places = scarcest_piece(rules, frame)
    stride, count = 1 + places // tuning.PLACES_IN_A_SAMPLE, 0
    for index in range(int(uniform * stride), moves_of_piece(rules, frame, set_index, letter, moves), stride):
        moves[count] = moves[index]
        count += 1
    return count, stride
