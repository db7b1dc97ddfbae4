"""Drop the positions that cannot be completed."""

from gridproof.pipeline.engines.packing_search.kernels.burdens import can_bear_burden
from gridproof.pipeline.engines.packing_search.kernels.geometry import (
    corners_of,
    count_vertices,
    free_region_bound,
    half_turn,
)
from gridproof.pipeline.engines.packing_search.kernels.places import (
    keep_coverable_cells,
    list_places,
    shift_every_way,
)
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    CONTACT_NONE,
    OPEN,
    UNPLACED,
    Frame,
    Rules,
    Scratch,
)
from gridproof.pipeline.engines.packing_search.kernels.twins import can_reach_r, least_r_to_come
from gridproof.pipeline.engines.packing_search.kernels.vectors import count_cells, load, store
from gridproof.pipeline.jit.decorators import inline, step


@inline
def pieces_short(needed: int, available: int, largest: int) -> int:
    return 0 if needed <= available else (needed - available + largest - 1) // largest


@step
def has_enough_inner_vertices(rules: Rules, frame: Frame, set_index: int) -> bool:
    """On a narrow board these run out long before the vertices on its sides do."""
    needed = 0
    for letter in range(rules.letters):
        needed += rules.inner_corners[letter] * (frame.placed[set_index, letter] == UNPLACED)
    usable = corners_of(load(frame.boards, set_index)) & load(rules.inner_vertices, 0)
    return bool(needed <= count_cells(usable))


@step
def prune_set(rules: Rules, scratch: Scratch, parent: Frame, frame: Frame, set_index: int) -> bool:
    """Count the pieces that have no place (`homeless`), and all that cannot be placed (`lost`)."""
    shift_every_way(rules, scratch, load(frame.boards, set_index))
    cells = corners = 0
    for letter in range(rules.letters):
        places = 0
        if frame.placed[set_index, letter] == UNPLACED:
            if parent.places[set_index, letter]:
                places = list_places(rules, scratch, parent, frame, set_index, letter)
            if places:
                cells, corners = cells + rules.cells[letter], corners + rules.corners[letter]
            else:
                frame.homeless, frame.lost = frame.homeless + 1, frame.lost + 1
                if frame.lost > rules.spare:
                    return False
        frame.places[set_index, letter] = places
    usable = keep_coverable_cells(rules, scratch, frame, set_index)
    frame.cells_needed[set_index] = cells
    frame.vertex_slack[set_index] = slack = count_vertices(rules, usable) - corners
    short = pieces_short(cells, count_cells(usable), rules.most_cells)
    if rules.contact == CONTACT_NONE:
        short = max(short, pieces_short(0, slack, rules.most_corners))
    frame.lost += short
    if rules.counts_inner_vertices and not has_enough_inner_vertices(rules, frame, set_index):
        return False
    return bool(frame.lost <= rules.spare)


@step
def prune(rules: Rules, scratch: Scratch, parent: Frame, frame: Frame, mover: int) -> bool:
    """Fill in `frame` from its boards and its parent's places, which may be its own. False for a dead end."""
    scratch.rated += 1
    frame.homeless = frame.lost = 0
    if frame.r > rules.r_high or (rules.burden_order and not can_bear_burden(rules, frame)):
        return False
    # The set that has just moved comes first, since it is the likelier to fail.
    for turn in range(1 if rules.central else rules.sets):
        if not prune_set(rules, scratch, parent, frame, mover ^ turn):
            return False
        if rules.burden_order and not can_bear_burden(rules, frame):
            return False
    if rules.central:
        store(frame.boards, 1, half_turn(rules, load(frame.boards, 0)))
        frame.cells_needed[1] = frame.cells_needed[0]
    usable = load(frame.boards, 0) | load(frame.boards, 1)
    frame.cell_slack = count_cells(usable) - frame.cells_needed[0] - frame.cells_needed[1]
    frame.lost = max(frame.lost, frame.homeless + pieces_short(0, frame.cell_slack, rules.most_cells))
    if frame.lost > rules.spare:
        return False
    frame.owed = least_r_to_come(rules, scratch, frame) if rules.limits_distance else 0
    if frame.r + frame.owed > rules.r_high or (
        frame.r < rules.r_low and not can_reach_r(rules, scratch, frame)
    ):
        return False
    if rules.region_goal > 0:
        open_cells = load(frame.boards, OPEN)
        return bool(free_region_bound(rules, open_cells, open_cells & ~usable) >= rules.region_goal)
    return True
