"""Sift a search tree by its burdens alone, a batch of positions at a time.

A processor is slow after each branch that it guesses wrong, and a depth-first walk is full of them. Here each
stage runs over a whole batch, and passes on what survives by moving the end of a list. A mask on an
index, such as `& 0xFFFF`, only tells the compiler that it is not negative.
"""

from gridproof.pipeline.engines.packing_search.kernels.geometry import free_region_bound
from gridproof.pipeline.engines.packing_search.kernels.sieve_moves import (
    charge_losses,
    first_rank,
    fitting_shapes,
    is_bearable,
    mover_of,
    parts_of_move,
    put_piece,
    spot_to_cover,
)
from gridproof.pipeline.engines.packing_search.kernels.sieve_nodes import (
    copy_node,
    read_position,
    write_position,
)
from gridproof.pipeline.engines.packing_search.kernels.sieve_screen import passes_screen, set_screen
from gridproof.pipeline.engines.packing_search.kernels.sieve_structs import (
    BATCH,
    GAP,
    MOVE_PARENT_SHIFT,
    MOVES_ON_A_CELL,
    NO_SPOT,
    NTH_BITS,
    NTH_MASK,
    PARENT_MASK,
    PATCH_X,
    PATCH_Y,
    SHAPE_BITS,
    UNBEARABLE,
    UNDECIDED,
    USUAL_GROUP,
    Node,
    Tables,
    Work,
)
from gridproof.pipeline.engines.packing_search.kernels.structs import Rules, Structs
from gridproof.pipeline.engines.packing_search.kernels.vectors import (
    count_bits,
    filled_lanes,
    load,
    store,
    trailing_zeros,
)
from gridproof.pipeline.jit.decorators import inline, kernel, step


@step
def find_groups(tables: Tables, work: Work, parents: Structs) -> None:
    """Choose each parent's spot, and find the shapes that fit there. Short loops overlap better than one."""
    for parent in range(len(parents)):
        work.spots[parent] = first_rank(tables, parents[parent])
    for parent in range(len(parents)):
        work.spots[parent] = spot_to_cover(tables, parents[parent], int(work.spots[parent]))
    for parent in range(len(parents)):
        set_screen(tables, work, parents[parent], parent, int(work.spots[parent]))
    work.groups[:] = 0
    for set_index in range(2):
        may_cover = 0
        for parent in range(len(parents)):
            has_spot = work.screens[parent, set_index] >> 8 * PATCH_Y + PATCH_X & 1
            may_cover |= (has_spot & (parents[parent].depth >= set_index)) << parent  # the first set begins
        while may_cover:
            parent, may_cover = trailing_zeros(may_cover) & PARENT_MASK, may_cover & may_cover - 1
            shapes = fitting_shapes(tables, work, parents[parent], set_index, int(work.spots[parent]))
            store(work.shapes, 2 * parent + set_index, shapes)
            work.groups[parent >> 2] |= filled_lanes(shapes) << 8 * (2 * parent + set_index & 7)


@step
def list_moves(work: Work, parents: Structs) -> int:
    """It writes a few moves for each group whether or not there are so many, which is quicker than asking."""
    count, weighted = 0, 0.0
    # The gaps go lowest on the stack. They wait for their siblings, so the stack grows with pieces alone.
    for parent in range(len(parents)):
        work.moves[count & 0xFFFF], has_spot = (
            parent << MOVE_PARENT_SHIFT | GAP,
            work.spots[parent] != NO_SPOT,
        )
        count, weighted = count + has_spot, weighted + has_spot * parents[parent].weight
    for word in range(len(parents) + 3 >> 2):
        groups = work.groups[word]
        while groups:
            group, groups = word << 6 | trailing_zeros(groups), groups & groups - 1
            shapes = work.shapes[group >> NTH_BITS & 2 * BATCH - 1, group & NTH_MASK]
            size = count_bits(shapes)
            for number in range(USUAL_GROUP):
                work.moves[count + number & 0xFFFF] = group << SHAPE_BITS | trailing_zeros(shapes)
                shapes &= shapes - 1
            for number in range(USUAL_GROUP, size):
                work.moves[count + number & 0xFFFF] = group << SHAPE_BITS | trailing_zeros(shapes)
                shapes &= shapes - 1
            parent, _ = mover_of(group << SHAPE_BITS)
            count, weighted = count + size, weighted + size * parents[parent].weight
    work.rated += count
    work.weighted_positions += weighted
    return count


@step
def play_moves(tables: Tables, work: Work, parents: Structs, moves: Structs, children: Structs) -> int:
    """Make a child for each of up to 64 moves that passes the screen, and return their number."""
    passed = 0
    for number in range(len(moves)):
        passed |= passes_screen(tables, work, int(moves[number])) << number
    count: int = count_bits(passed)
    for number in range(count):
        parent, set_index, place = parts_of_move(tables, work, int(moves[trailing_zeros(passed) & 63]))
        put_piece(tables, parents[parent], children[number], set_index, place)
        passed &= passed - 1
    for number in range(count):
        charge_losses(tables, work, children[number])
    return count


@inline
def has_room_for_region(rules: Rules, tables: Tables, node: Node) -> bool:
    gaps = load(tables.empty_board, UNDECIDED) & ~(load(node.boards, 0) | load(node.boards, 1))
    return bool(free_region_bound(rules, gaps | load(node.boards, UNDECIDED), gaps) >= rules.region_goal)


@step
def replace_by_children(
    rules: Rules, tables: Tables, work: Work, stack: Structs, children: Structs, top: int
) -> None:
    """The parents are the nodes of the stack from `top` on."""
    parents, count = stack[top : work.top], 0
    find_groups(tables, work, parents)
    moves = work.moves[: list_moves(work, parents)]
    for first in range(0, len(moves), 64):
        count += play_moves(tables, work, parents, moves[first : first + 64], children[count:])
    for number in range(count if rules.region_goal else 0):
        if not has_room_for_region(rules, tables, children[number]):
            children[number].burden = UNBEARABLE
    for number in range(count):
        copy_node(children[number], stack[top & 0xFFFFFF])
        top += is_bearable(tables, children[number].burden)
    work.top = top


@kernel
def sift(
    all_rules: Structs,
    all_tables: Structs,
    works: Structs,
    stack: Structs,
    children: Structs,
    units: Structs,
    budget: int,
    depth: int,
    found: Structs,
) -> int:
    """Go on through the subtrees of `units` for about `budget` positions, or until `found` is full.

    `found` takes the positions with at least `depth` pieces, whose subtrees are left out. Returns how many.
    """
    rules, tables, work = all_rules[0], all_tables[0], works[0]
    stored, last = 0, work.rated + budget
    while work.rated < last and stored < len(found):
        while work.top < BATCH and work.next_unit < len(units):
            read_position(rules, tables, work, units[work.next_unit], stack[work.top])
            work.top += is_bearable(tables, stack[work.top].burden)
            work.next_unit += 1
        if work.top == 0:
            break
        # One parent at a time needs no more room than this for each piece.
        room = (len(stack) - work.top) // MOVES_ON_A_CELL - rules.pieces
        first, lowest = work.top, work.top - min(work.top, BATCH, max(room, 1))
        while first > lowest and stored < len(found):
            first -= 1
            if stack[first].depth >= depth:
                write_position(rules, tables, stack[first], found[stored])
                stack[first].boards[UNDECIDED] = 0  # so it has no moves
                stored += 1
        replace_by_children(rules, tables, work, stack, children, first)
    return stored
