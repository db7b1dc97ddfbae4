"""Placements and areas as bitboards."""

from gridproof.pipeline.engines.packing_search.kernels.structs import (
    BYTE,
    CONTACT_CORNERS,
    CONTACT_NONE,
    FLIP_X,
    FLIP_Y,
    SHAPE_SHIFT,
    TRANSPOSE,
    Y_SHIFT,
    Rules,
)
from gridproof.pipeline.engines.packing_search.kernels.vectors import (
    Board,
    any_cell,
    count_cells,
    down,
    first_cell,
    load_half,
    reverse,
    up,
)
from gridproof.pipeline.jit.decorators import inline, step


@inline
def placement_at(shape: int, x: int, y: int) -> int:
    return shape << SHAPE_SHIFT | y << Y_SHIFT | x


@inline
def parts_of(placement: int) -> tuple[int, int, int]:
    """The shape, x and y of a placement or a move."""
    return placement >> SHAPE_SHIFT & BYTE, placement & BYTE, placement >> Y_SHIFT & BYTE


@inline
def cells_of(rules: Rules, placement: int) -> Board:
    shape, x, y = parts_of(placement)
    return load_half(rules.pictures, shape, rules.rows - y) << x


@inline
def anchors_covering(rules: Rules, shape: int, x: int, y: int) -> Board:
    return load_half(rules.reflections, shape, rules.rows - 1 - y) >> rules.columns - 1 - x


@inline
def image_of(rules: Rules, placement: int, turn: int) -> int:
    shape, x, y = parts_of(placement)
    if turn & FLIP_X:
        x = rules.width - rules.shape_width[shape] - x
    if turn & FLIP_Y:
        y = rules.height - rules.shape_height[shape] - y
    if turn & TRANSPOSE:
        x, y = y, x
    return int(rules.shape_image[turn, shape] << SHAPE_SHIFT | y << Y_SHIFT | x)


@inline
def half_turn(rules: Rules, area: Board) -> Board:
    area = reverse(area) >> rules.columns - rules.width
    for _ in range(rules.rows - rules.height):
        area = up(area)
    return area


@inline
def grown(area: Board) -> Board:
    """The area and the cells that share an edge with it."""
    return area | area << 1 | area >> 1 | up(area) | down(area)


@inline
def halo(rules: Rules, piece: Board) -> Board:
    """The cells that a piece takes away from its own set."""
    if rules.contact == CONTACT_NONE:
        wide = piece | piece << 1 | piece >> 1
        return wide | up(wide) | down(wide)
    return grown(piece) if rules.contact == CONTACT_CORNERS else piece


@inline
def distance(one: Board, other: Board) -> int:
    steps = 0
    one = grown(one)
    while not any_cell(one & other):
        one = grown(one)
        steps += 1
    return steps


@inline
def corners_of(area: Board) -> Board:
    """The area's grid vertices. The bitboard needs a row and a column to spare."""
    area |= area << 1
    return area | down(area)


@inline
def count_vertices(rules: Rules, area: Board) -> int:
    if rules.has_margin:
        return int(count_cells(corners_of(area)))
    # Each cell has four corners; shared edges, blocks and diagonal pairs say how many coincide.
    right, below = area >> 1, up(area)
    across = below >> 1
    edges = count_cells(area & right) + count_cells(area & below)
    blocks = count_cells(area & right & below & across)
    diagonals = count_cells((area ^ right) & (area ^ below) & ~(area ^ across))
    return int(4 * count_cells(area) - 2 * edges + blocks - diagonals)


@inline
def first_region(area: Board) -> Board:
    region = first_cell(area)
    while True:
        larger = grown(grown(region) & area) & area
        if not any_cell(larger ^ region):
            return region
        region = larger


@step
def largest_region(area: Board) -> int:
    largest = int(any_cell(area))
    area &= area << 1 | area >> 1 | up(area) | down(area)
    while count_cells(area) > largest:
        region = first_region(area)
        largest = max(largest, count_cells(region))
        area ^= region
    return largest


@step
def free_region_bound(rules: Rules, open_cells: Board, dead: Board) -> int:
    """The free region lies in one open region; dead cells elsewhere use up empty cells that it could have."""
    best, all_dead = 0, count_cells(dead)
    while count_cells(open_cells) > best:
        region = first_region(open_cells)
        dead_elsewhere = all_dead - count_cells(dead & region)
        best = max(best, min(count_cells(region), rules.empty_cells - dead_elsewhere))
        open_cells ^= region
    return best
