"""List where every unplaced piece still fits, and drop the positions that cannot be completed."""

from gridproof.pipeline.engines.packing_search.kernels.geometry import (
    count_vertices,
    free_region_bound,
    half_turn,
)
from gridproof.pipeline.engines.packing_search.kernels.jit import inline, step
from gridproof.pipeline.engines.packing_search.kernels.records import (
    CONTACT_NONE,
    COVER_LEVELS,
    MAX_SHAPES,
    OPEN,
    RING_EVERYWHERE,
    RING_NOWHERE,
    UNPLACED,
    Frame,
    Rules,
    Scratch,
)
from gridproof.pipeline.engines.packing_search.kernels.twins import (
    can_reach_r,
    least_r_to_come,
    reach_of,
    ring_around,
)
from gridproof.pipeline.engines.packing_search.kernels.vectors import (
    Board,
    any_cell,
    count_cells,
    down,
    load,
    store,
    up,
)


@inline
def choose_rings(rules: Rules, scratch: Scratch, frame: Frame, colour: int) -> None:
    """For each letter, the anchors that the pieces on the board leave to it."""
    for letter in range(rules.letters):
        scratch.ring_of[letter] = (
            RING_EVERYWHERE if frame.placed[colour, letter] == UNPLACED else RING_NOWHERE
        )
        frame.places[colour, letter] = 0
    if rules.has_twin_rules:
        reach = reach_of(rules, frame)
        for letter in range(rules.letters):
            twin = frame.placed[1 - colour, letter]
            if twin != UNPLACED and frame.placed[colour, letter] == UNPLACED:
                radius = min(reach, rules.farthest[letter])
                scratch.ring_of[letter] = ring_around(rules, scratch, letter, twin, radius)


@inline
def shift_every_way(rules: Rules, scratch: Scratch, usable: Board) -> None:
    row = 0
    for offset in range(rules.offset_count):
        if row < rules.offset_y[offset]:
            usable, row = up(usable), row + 1
        store(scratch.shifted, offset, usable >> rules.offset_x[offset])
        store(scratch.covering, offset, usable ^ usable)


@inline
def list_places(rules: Rules, scratch: Scratch, parent: Frame, frame: Frame, colour: int, five: bool) -> None:
    """Narrow the parent's list. `five` is a constant that lets the compiler unroll the loop for pentominoes."""
    listed, base = 0, colour * MAX_SHAPES
    for index in range(parent.listed[colour]):
        shape = parent.shapes[colour, index]
        letter = rules.letter_of[shape]
        anchors = load(parent.anchors, base + index)
        anchors &= load(scratch.rings, 8 * scratch.ring_of[letter] + rules.variant_of[shape])
        for cell in range(5 if five else rules.cells[letter]):
            anchors &= load(scratch.shifted, rules.offsets[shape, cell])
        store(frame.anchors, base + listed, anchors)
        frame.shapes[colour, listed] = shape
        listed += any_cell(anchors)
    frame.listed[colour] = listed


@inline
def count_places(rules: Rules, scratch: Scratch, frame: Frame, colour: int, five: bool) -> None:
    """Count each piece's places, and collect the anchors from which some shape covers each offset."""
    for index in range(frame.listed[colour] - 1, -1, -1):
        shape = frame.shapes[colour, index]
        letter = rules.letter_of[shape]
        anchors = load(frame.anchors, colour * MAX_SHAPES + index)
        frame.places[colour, letter] += count_cells(anchors)
        frame.first_listed[colour, letter] = index
        for cell in range(5 if five else rules.cells[letter]):
            offset = rules.offsets[shape, cell]
            store(scratch.covering, offset, load(scratch.covering, offset) | anchors)


@inline
def keep_coverable_cells(rules: Rules, scratch: Scratch, frame: Frame, colour: int) -> Board:
    """Shrink the usable area to what some place covers, and note the cells covered from several anchors."""
    once = load(frame.boards, colour)
    once = twice = thrice = often = once ^ once
    row = rules.offset_y[rules.offset_count - 1]
    for offset in range(rules.offset_count - 1, -1, -1):
        if row > rules.offset_y[offset]:
            once, twice, thrice, often, row = down(once), down(twice), down(thrice), down(often), row - 1
        cells = load(scratch.covering, offset) << rules.offset_x[offset]
        often |= thrice & cells
        thrice |= twice & cells
        twice |= once & cells
        once |= cells
    store(frame.boards, colour, once)
    store(frame.well_covered, colour * COVER_LEVELS, twice)
    store(frame.well_covered, colour * COVER_LEVELS + 1, thrice)
    store(frame.well_covered, colour * COVER_LEVELS + 2, often)
    return once


@inline
def pieces_short(needed: int, available: int, largest: int) -> int:
    return 0 if needed <= available else (needed - available + largest - 1) // largest


@step
def prune_colour(rules: Rules, scratch: Scratch, parent: Frame, frame: Frame, colour: int) -> tuple[int, int]:
    """How many of this colour's pieces have no place, and how many cannot be placed for any reason."""
    choose_rings(rules, scratch, frame, colour)
    shift_every_way(rules, scratch, load(frame.boards, colour))
    if rules.all_pentominoes:
        list_places(rules, scratch, parent, frame, colour, True)
        count_places(rules, scratch, frame, colour, True)
    else:
        list_places(rules, scratch, parent, frame, colour, False)
        count_places(rules, scratch, frame, colour, False)
    homeless = cells = corners = 0
    for letter in range(rules.letters):
        fits = frame.places[colour, letter] > 0
        homeless += (frame.placed[colour, letter] == UNPLACED) & (not fits)
        cells += fits * rules.cells[letter]
        corners += fits * rules.corners[letter]
    if homeless > rules.spare:
        return homeless, homeless
    usable = keep_coverable_cells(rules, scratch, frame, colour)
    frame.cells_needed[colour] = cells
    frame.vertex_slack[colour] = slack = count_vertices(usable) - corners
    short = pieces_short(cells, count_cells(usable), rules.most_cells)
    if rules.contact == CONTACT_NONE:
        short = max(short, pieces_short(0, slack, rules.most_corners))
    return homeless, homeless + short


@step
def prune(rules: Rules, scratch: Scratch, parent: Frame, frame: Frame, first_colour: int) -> bool:
    """Fill in `frame` from its boards and its parent's list, which may be its own. False for a dead end."""
    scratch.rated += 1
    if frame.r > rules.r_high:
        return False
    homeless = lost = 0
    for turn in range(1 if rules.central else rules.sets):
        colour = 0 if rules.central else first_colour ^ turn
        without_place, unplaceable = prune_colour(rules, scratch, parent, frame, colour)
        homeless, lost = homeless + without_place, lost + unplaceable
        if lost > rules.spare:
            return False
    if rules.central:
        store(frame.boards, 1, half_turn(rules, load(frame.boards, 0)))
        frame.cells_needed[1] = frame.cells_needed[0]
    usable = load(frame.boards, 0) | load(frame.boards, 1)
    frame.cell_slack = count_cells(usable) - frame.cells_needed[0] - frame.cells_needed[1]
    frame.lost = max(lost, homeless + pieces_short(0, frame.cell_slack, rules.most_cells))
    if frame.lost > rules.spare:
        return False
    frame.owed = least_r_to_come(rules, scratch, frame) if rules.has_twin_rules else 0
    if frame.r + frame.owed > rules.r_high or (
        frame.r < rules.r_low and not can_reach_r(rules, scratch, frame)
    ):
        return False
    if rules.region_goal > 0:
        open_cells = load(frame.boards, OPEN)
        return bool(free_region_bound(rules, open_cells, open_cells & ~usable) >= rules.region_goal)
    return True
