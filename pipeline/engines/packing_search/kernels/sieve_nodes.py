"""A node is the sieve's form of a position. These turn one into the other."""

from gridproof.pipeline.engines.packing_search.kernels.geometry import (
    cells_of,
    distance,
    parts_of,
    placement_at,
)
from gridproof.pipeline.engines.packing_search.kernels.sieve_moves import (
    charge_losses,
    parts_of_place,
    put_piece,
)
from gridproof.pipeline.engines.packing_search.kernels.sieve_structs import (
    BOARDS,
    LETTERS,
    PLACE_Y_SHIFT,
    SHAPE_BITS,
    UNDECIDED,
    Node,
    Tables,
    Work,
)
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    MAX_LETTERS,
    OPEN,
    UNPLACED,
    Position,
    Rules,
)
from gridproof.pipeline.engines.packing_search.kernels.vectors import load, store
from gridproof.pipeline.jit.decorators import inline, step


@step
def read_position(rules: Rules, tables: Tables, work: Work, position: Position, node: Node) -> None:
    for board in range(BOARDS):
        store(node.boards, board, load(tables.empty_board, board))
    node.shapes_left[0] = node.shapes_left[1] = -1
    node.burden, node.weight, node.depth = 0, position.weight, 0
    for piece in range(2 * LETTERS):
        node.placed[piece & 1, piece >> 1] = UNPLACED
    for piece in range(2 * rules.letters):
        set_index, placement = piece & 1, position.placed[piece & 1, piece >> 1]
        if placement != UNPLACED:
            shape, x, y = parts_of(placement)
            put_piece(tables, node, node, set_index, y << PLACE_Y_SHIFT | x << SHAPE_BITS | shape)
    for set_index in range(2):
        allowed = load(position.boards, set_index) | ~load(node.boards, UNDECIDED)
        store(node.boards, set_index, load(node.boards, set_index) & allowed)
    charge_losses(tables, work, node)


@step
def write_position(rules: Rules, tables: Tables, node: Node, position: Position) -> None:
    """Its `score` is the burden that is still to come, in vertices."""
    uncovered = load(tables.empty_board, UNDECIDED)
    position.r, position.depth, position.weight = 0, node.depth, node.weight
    for letter in range(MAX_LETTERS):
        for set_index in range(2):
            place = node.placed[set_index, letter] if letter < rules.letters else UNPLACED
            position.placed[set_index, letter] = UNPLACED
            if place != UNPLACED:
                position.placed[set_index, letter] = placement_at(*parts_of_place(place))
                uncovered &= ~cells_of(rules, position.placed[set_index, letter])
        first, second = position.placed[0, letter], position.placed[1, letter]
        if rules.tracks_r and first != UNPLACED and second != UNPLACED:
            position.r += distance(cells_of(rules, first), cells_of(rules, second)) ** 2
    for set_index in range(2):
        store(position.boards, set_index, load(node.boards, set_index) & uncovered)
    store(position.boards, OPEN, uncovered)
    position.score = tables.total_burden
    for quadrant in range(4):
        position.score -= node.burden >> 16 * quadrant & 0xFFFF
    position.score /= tables.vertex_burden


@inline
def copy_node(source: Node, target: Node) -> None:
    for board in range(BOARDS):
        store(target.boards, board, load(source.boards, board))
    for set_index in range(2):
        store(target.placed, set_index, load(source.placed, set_index))
        target.shapes_left[set_index] = source.shapes_left[set_index]
    target.burden, target.weight, target.depth = source.burden, source.weight, source.depth
