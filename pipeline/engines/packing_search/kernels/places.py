"""List where every unplaced piece of one set still fits, and which cells those places cover."""

from gridproof.pipeline.engines.packing_search.kernels.pentominoes import NOT_UNROLLED, fit_pentomino
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    COVER_LEVELS,
    MAX_SHAPES,
    RING_EVERYWHERE,
    RING_OF_ONE_SHAPE,
    SHAPE_SHIFT,
    UNPLACED,
    Frame,
    Rules,
    Scratch,
)
from gridproof.pipeline.engines.packing_search.kernels.twins import reach_of, ring_around
from gridproof.pipeline.engines.packing_search.kernels.vectors import (
    Board,
    any_cell,
    count_cells,
    down,
    load,
    store,
    up,
)
from gridproof.pipeline.jit.decorators import inline, step


@inline
def shift_every_way(rules: Rules, scratch: Scratch, usable: Board) -> None:
    """For each offset, the anchors from which it is a usable cell."""
    offset = 0
    for row in range(rules.offset_rows):
        for column in range(rules.offsets_in_row[row]):
            store(scratch.shifted, offset + column, usable >> column)
            store(scratch.covering, offset + column, usable ^ usable)
        usable, offset = up(usable), offset + rules.offsets_in_row[row]


@step
def fit_piece(
    rules: Rules, scratch: Scratch, parent: Frame, frame: Frame, set_index: int, letter: int, ring: int
) -> int:
    """Narrow the parent's anchors, add them to those that cover each offset, and count them."""
    places = 0
    for shape in range(rules.first_shape[letter], rules.first_shape[letter + 1]):
        anchors = load(parent.anchors, set_index * MAX_SHAPES + shape)
        anchors &= load(scratch.rings, 8 * ring + rules.variant_of[shape])
        for cell in range(rules.cells[letter] if any_cell(anchors) else 0):
            anchors &= load(scratch.shifted, rules.offsets[shape, cell])
        store(frame.anchors, set_index * MAX_SHAPES + shape, anchors)
        if any_cell(anchors):
            places += count_cells(anchors)
            for cell in range(rules.cells[letter]):
                offset = rules.offsets[shape, cell]
                store(scratch.covering, offset, load(scratch.covering, offset) | anchors)
    return places


@inline
def list_places(
    rules: Rules, scratch: Scratch, parent: Frame, frame: Frame, set_index: int, letter: int
) -> int:
    """How many places an unplaced piece has. Its anchors in `frame` are valid only if it has some."""
    ring, twin = RING_EVERYWHERE, frame.placed[1 - set_index, letter]
    if rules.limits_distance and twin != UNPLACED:
        ring = ring_around(rules, scratch, letter, twin, min(reach_of(rules, frame), rules.farthest[letter]))
    elif rules.has_twin_rules and twin != UNPLACED:
        ring = RING_OF_ONE_SHAPE + rules.variant_of[twin >> SHAPE_SHIFT]
    if rules.unrolled[letter] == NOT_UNROLLED:
        return fit_piece(rules, scratch, parent, frame, set_index, letter, ring)
    first = set_index * MAX_SHAPES + rules.first_shape[letter]
    places: int = fit_pentomino(
        rules.unrolled[letter],
        parent.anchors,
        frame.anchors,
        first,
        scratch.rings,
        8 * ring,
        scratch.shifted,
        scratch.covering,
    )
    return places


@inline
def keep_coverable_cells(rules: Rules, scratch: Scratch, frame: Frame, set_index: int) -> Board:
    """Shrink the usable area to what some place covers, and note the cells covered from several anchors."""
    once = load(frame.boards, set_index)
    once = twice = thrice = often = once ^ once
    offset = rules.offset_count
    for row in range(rules.offset_rows - 1, -1, -1):
        once, twice, thrice, often = down(once), down(twice), down(thrice), down(often)
        offset -= rules.offsets_in_row[row]
        for column in range(rules.offsets_in_row[row]):
            cells = load(scratch.covering, offset + column) << column
            often |= thrice & cells
            thrice |= twice & cells
            twice |= once & cells
            once |= cells
    store(frame.boards, set_index, once)
    store(frame.well_covered, set_index * COVER_LEVELS, twice)
    store(frame.well_covered, set_index * COVER_LEVELS + 1, thrice)
    store(frame.well_covered, set_index * COVER_LEVELS + 2, often)
    return once
