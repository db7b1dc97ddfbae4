"""The sieve's moves, and what they add to the burdens."""

from gridproof.pipeline.engines.packing_search.kernels.burdens import least_total, shared_vertices
from gridproof.pipeline.engines.packing_search.kernels.sieve_structs import (
    BOTH_SETS,
    BYTES,
    GAP,
    MIDDLES,
    MOVE_PARENT_SHIFT,
    MOVE_SET_SHIFT,
    NTH_MASK,
    ONE_SET,
    PARENT_MASK,
    PLACE_Y_SHIFT,
    REACH,
    SHAPE_BITS,
    SHAPE_MASK,
    SHARE_BITS,
    SIDE,
    SIDE_BITS,
    SIDE_MASK,
    SPOTS,
    UNDECIDED,
    WINDOW,
    Node,
    Tables,
    Work,
)
from gridproof.pipeline.engines.packing_search.kernels.structs import UNPLACED, Structs
from gridproof.pipeline.engines.packing_search.kernels.vectors import (
    Board,
    as_bytes,
    filled_lanes,
    first_bit,
    least_under,
    load,
    load_half,
    roll_down,
    roll_up,
    store,
    store_half,
    trailing_zeros,
)
from gridproof.pipeline.jit.decorators import inline


@inline
def middles_of(area: Board) -> Board:
    """Its cells that have two or more neighbours in it."""
    left, right, above, below = area << 1, area >> 1, roll_up(area), roll_down(area)
    return area & (left & right | above & below | (left | right) & (above | below))


@inline
def first_rank(tables: Tables, node: Node) -> int:
    """That of the first undecided cell in the scan."""
    return int(least_under(as_bytes(load(node.boards, UNDECIDED)), tables.ranks))


@inline
def spot_to_cover(tables: Tables, node: Node, rank: int) -> int:
    """The cell of that rank, or a tip soon after it, since few moves cover a tip."""
    tips = load(node.boards, UNDECIDED) & ~load(node.boards, MIDDLES)
    tip = first_bit(tips & load(tables.soon_after, rank))
    return int(min(tip, SPOTS + tables.spot_at[rank]) % SPOTS)  # a choice that needs no branch


@inline
def centred(node: Node, set_index: int, spot: int) -> Board:
    """The set's cells, moved sideways until the spot is in the middle of a window."""
    return (
        load(node.boards, set_index)
        >> max((spot & SIDE_MASK) - REACH, 0)
        << max(REACH - (spot & SIDE_MASK), 0)
    )


@inline
def fitting_shapes(tables: Tables, work: Work, node: Node, set_index: int, spot: int) -> Board:
    """By n, a bit for each shape that the set can play with its nth cell on the spot."""
    store_half(work.window, 0, REACH, centred(node, set_index, spot))
    fitting = load(tables.fits, REACH << WINDOW | (1 << WINDOW) - 1) & node.shapes_left[set_index]
    for row in range(WINDOW):
        margin = abs(row - REACH)  # a piece that reaches this row has so many steps fewer to go sideways
        pattern = work.window[0, (spot >> SIDE_BITS) + row] & (1 << WINDOW - margin) - (1 << margin)
        fitting &= load(tables.fits, row << WINDOW | pattern)
    return fitting


@inline
def parts_of_place(place: int) -> tuple[int, int, int]:
    """The shape, x and y."""
    return place & SHAPE_MASK, place >> SHAPE_BITS & SIDE_MASK, place >> PLACE_Y_SHIFT & SIDE_MASK


@inline
def mover_of(move: int) -> tuple[int, int]:
    """The parent and the set."""
    return move >> MOVE_PARENT_SHIFT & PARENT_MASK, move >> MOVE_SET_SHIFT & 1


@inline
def parts_of_move(tables: Tables, work: Work, move: int) -> tuple[int, int, int]:
    """The parent, the set and the place."""
    parent, set_index = mover_of(move)
    nth, shape = move >> SHAPE_BITS & NTH_MASK, move & SHAPE_MASK
    anchor = work.spots[parent] - tables.offsets[nth, shape]
    return parent, set_index, (anchor & SPOTS - 1) << SHAPE_BITS | shape


@inline
def after_move(tables: Tables, node: Node, set_index: int, place: int) -> tuple[Board, Board, Board]:
    """The cells that it covers, and those that its own set and the other then have or may get."""
    shape, x, y = parts_of_place(place)
    piece = load_half(tables.pictures, shape, SIDE - y) << x
    surround = load_half(tables.surrounds, shape, SIDE - y) << x >> 1
    return piece, load(node.boards, set_index) & ~surround, load(node.boards, 1 - set_index) & ~piece


@inline
def without_scraps(area: Board, middles: Board) -> Board:
    """Drop the regions of one or two cells, which hold no piece."""
    return middles | area & (middles << 1 | middles >> 1 | roll_up(middles) | roll_down(middles))


@inline
def burden_of_spots(burdens: Structs, work: Work, spots: Board, usual_bytes: int) -> int:
    """It looks up the usual number of bytes whether or not so many have a spot."""
    store(work.lost, 0, spots)
    filled, burden = filled_lanes(as_bytes(spots)), 0
    for _ in range(usual_bytes):
        byte, filled = trailing_zeros(filled | 1 << BYTES) & 63, filled & filled - 1
        burden += burdens[work.lost[0, byte], byte]
    while filled:
        byte, filled = trailing_zeros(filled) & 63, filled & filled - 1
        burden += burdens[work.lost[0, byte], byte]
    return burden


@inline
def burden_of_piece(tables: Tables, node: Node, set_index: int, place: int) -> int:
    burden: int = tables.place_burdens[place]
    if tables.has_prices:
        shape, x, y = parts_of_place(place)
        twin = int(node.placed[1 - set_index, tables.letter_of[shape]])
        is_pair, twin = (twin != UNPLACED) & (shape != GAP), max(twin, 0)
        twin_shape, twin_x, twin_y = parts_of_place(twin)
        gain = tables.gains[shape, tables.variant_of[twin_shape], twin_y - y + SIDE, twin_x - x + SIDE]
        loss = min(tables.promises[place] + tables.promises[twin] - gain, tables.heaviest_pair)
        burden += is_pair * (loss >> SHARE_BITS) * (tables.shares[place] + tables.shares[twin])
    return burden


@inline
def unpacked(burden: int) -> tuple[int, int, int, int]:
    return burden & 0xFFFF, burden >> 16 & 0xFFFF, burden >> 32 & 0xFFFF, burden >> 48 & 0xFFFF


@inline
def is_bearable(tables: Tables, burden: int) -> bool:
    return bool(least_total(tables, *unpacked(burden)) <= tables.total_burden)


@inline
def put_piece(tables: Tables, node: Node, child: Node, set_index: int, place: int) -> None:
    """The child may be the node itself. It is not yet charged for the spots that it has lost."""
    shape, _, _ = parts_of_place(place)
    piece, own, other = after_move(tables, node, set_index, place)
    child.burden = node.burden + burden_of_piece(tables, node, set_index, place)
    child.weight, child.depth = node.weight, node.depth + (shape != GAP)
    own_middles, other_middles = middles_of(own), middles_of(other)
    store(child.boards, MIDDLES, own_middles | other_middles)
    store(child.boards, set_index, without_scraps(own, own_middles))
    store(child.boards, 1 - set_index, without_scraps(other, other_middles))
    store(child.boards, UNDECIDED, load(node.boards, UNDECIDED) & ~(piece & own))  # a gap is not yet charged
    store(child.boards, ONE_SET, load(node.boards, ONE_SET))
    store(child.boards, BOTH_SETS, load(node.boards, BOTH_SETS))
    for each in range(2):
        store(child.placed, each, load(node.placed, each))
        child.shapes_left[set_index ^ each] = node.shapes_left[set_index ^ each] & tables.leaves[shape, each]
    child.placed[set_index, tables.letter_of[shape]] = place


@inline
def charge_losses(tables: Tables, work: Work, node: Node) -> None:
    """Charge the node for the spots that its sets can no longer use, and strike those from its boards."""
    first, second, undecided = load(node.boards, 0), load(node.boards, 1), load(node.boards, UNDECIDED)
    cells, both_sets = first | second, shared_vertices(first, second)
    one_set = first | first << 1 | second | second << 1
    one_set |= roll_down(one_set)
    burden = burden_of_spots(tables.vertex_burdens, work, load(node.boards, ONE_SET) ^ one_set, 1)
    burden += burden_of_spots(tables.vertex_burdens, work, load(node.boards, BOTH_SETS) ^ both_sets, 4)
    if tables.has_prices:
        burden += burden_of_spots(tables.cell_burdens, work, undecided & ~cells, 3)
    store(node.boards, UNDECIDED, undecided & cells)
    store(node.boards, ONE_SET, one_set)
    store(node.boards, BOTH_SETS, both_sets)
    node.burden += burden
