"""Walk the whole search tree, depth first and a slice at a time."""

from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.kernels.burdens import heaviness, hold_placed_pieces
from gridproof.pipeline.engines.packing_search.kernels.images import opens_first, orbit_size
from gridproof.pipeline.engines.packing_search.kernels.moves import (
    choose_tightest_cell,
    copy_position,
    find_next_cell,
    leave_cell_empty,
    moves_of_piece,
    moves_on_cell,
    play,
    scarcest_piece,
)
from gridproof.pipeline.engines.packing_search.kernels.pruning import prune
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    FIRST_SET_INDEX,
    SET_SHIFT,
    Frame,
    Rules,
    Structs,
    Walk,
)
from gridproof.pipeline.jit.decorators import inline, kernel, step

LEAVE_EMPTY = -1


@inline
def is_piece_cheaper(rules: Rules, frame: Frame, places: int, cell_moves: int) -> bool:
    if rules.burden_order:  # most moves on a cell then fail at once, and a piece far ahead adds no burden
        return 4 * (places - tuning.FEW_PLACES) <= cell_moves
    # The more cells may stay empty, the more of them a piece's worth of cell branching has to try.
    pieces_left = rules.pieces - frame.depth
    return bool(2 * places * pieces_left <= cell_moves * (pieces_left + 4 * frame.cell_slack))


@step
def list_branches(rules: Rules, walk: Walk, frame: Frame) -> int:
    """Split the completions by what covers the next cell, or by where the scarcest piece goes."""
    was_opening = frame.scanned < rules.opening_cells
    if frame.depth == rules.pieces or not find_next_cell(rules, frame):
        return 0
    is_opening = frame.scanned < rules.opening_cells
    if was_opening and not is_opening and not opens_first(rules, frame):
        return 0
    moves = walk.moves[walk.level]
    fixes_set = rules.fixes_first_set and frame.depth == 0
    if rules.burden_order:
        choose_tightest_cell(rules, frame)
    count = moves_on_cell(rules, frame, 1 if fixes_set else rules.sets, moves)
    if rules.spare == 0 and not is_opening and not fixes_set:
        set_index, letter, places = scarcest_piece(rules, frame)
        if is_piece_cheaper(rules, frame, places, count):
            return moves_of_piece(rules, frame, set_index, letter, moves)
    if rules.spare == 0 and frame.cell_slack == 0:
        return count
    # Moves are taken from the end, and leaving the cell empty overwrites the frame, so that comes last.
    moves[count], moves[0] = moves[0], LEAVE_EMPTY
    return count + 1


@kernel
def descend(
    all_rules: Structs,
    scratches: Structs,
    frames: Structs,
    walks: Structs,
    units: Structs,
    budget: int,
    cut_depth: int,
    found: Structs,
    counts: bool,
) -> int:
    """Go on through the subtrees of `units` for `budget` positions, or until `found` is full.

    `found` takes the layouts, or with a `cut_depth` the positions there, whose subtrees are then left out.
    With `counts`, layouts are counted whether or not `found` has room. Returns how many it took.
    Each has its unit's `weight`, its spare vertices as its `score`, and its heaviness as its `key`.
    """
    rules, scratch, walk = all_rules[0], scratches[0], walks[0]
    stored, last = 0, scratch.rated + budget
    while scratch.rated < last and (stored < len(found) or len(found) == 0):
        if walk.level and walk.moves_left[walk.level] == 0:
            walk.level -= 1
            walk.units_done += walk.level == 0
            continue
        parent, frame = frames[walk.level], frames[walk.level + 1]
        set_index, is_new = FIRST_SET_INDEX, True
        if walk.level == 0:
            if walk.next_unit == len(units):
                break
            copy_position(units[walk.next_unit], frame)
            hold_placed_pieces(rules, frame)
            frame.scanned = 0
            walk.next_unit += 1
        else:
            walk.moves_left[walk.level] -= 1
            move = walk.moves[walk.level, walk.moves_left[walk.level]]
            if move == LEAVE_EMPTY:
                frame, is_new = parent, False
                leave_cell_empty(rules, frame)
                walk.level -= 1
            else:
                play(rules, parent, frame, move)
                set_index = move >> SET_SHIFT
        alive = prune(rules, scratch, parent, frame, set_index)
        weight = units[walk.next_unit - 1].weight
        walk.weighted_positions += weight if walk.level or not is_new else 0.0
        walk.level += 1
        walk.moves_left[walk.level] = 0
        if not alive:
            continue
        is_cut = cut_depth > 0 and frame.depth >= cut_depth
        is_layout = cut_depth == 0 and is_new and frame.depth >= rules.pieces - rules.spare
        if is_layout and counts:
            orbit = orbit_size(rules, frame)
            walk.distinct += orbit > 0
            walk.count += orbit if rules.breaks_symmetry else 1
            is_layout = orbit > 0 or not rules.breaks_symmetry
        if (is_cut or is_layout) and len(found):
            copy_position(frame, found[stored])
            found[stored].weight, found[stored].score = weight, frame.vertex_slack[0] + frame.vertex_slack[1]
            found[stored].key = heaviness(rules, frame) if rules.burden_order else 0
            stored += 1
        if not is_cut:
            walk.moves_left[walk.level] = list_branches(rules, walk, frame)
    return stored
