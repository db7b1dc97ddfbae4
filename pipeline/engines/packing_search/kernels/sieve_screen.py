"""Turn down most moves before they are played, by the vertices that they lose near their spot.

A *patch* is the 8×8 cells or vertices round a spot, as one number. The screen charges only a part of what the
move would be charged, so it never turns down one that could live.
"""

from gridproof.pipeline.engines.packing_search.kernels.burdens import least_total
from gridproof.pipeline.engines.packing_search.kernels.sieve_moves import centred, mover_of, unpacked
from gridproof.pipeline.engines.packing_search.kernels.sieve_structs import (
    MOVE_SET_SHIFT,
    PATCH_X,
    PATCH_Y,
    REACH,
    SIDE_BITS,
    Node,
    Tables,
    Work,
)
from gridproof.pipeline.engines.packing_search.kernels.structs import NO_LIMIT
from gridproof.pipeline.engines.packing_search.kernels.vectors import count_bits, patch_from
from gridproof.pipeline.jit.decorators import inline

# A parent's screen: a patch of cells for each set, two of the shared vertices that count, and its room.
ONE_HALF, TWO_HALVES, ROOM = 2, 3, 4


@inline
def shared_in_patch(first: int, second: int) -> int:
    """`burdens.shared_vertices`, but wrong in the first row and column."""
    side_by_side = first & second << 1 | first << 1 & second
    first, second = first | first << 1, second | second << 1
    return side_by_side | side_by_side << 8 | first & second << 8 | first << 8 & second


@inline
def room_in_zone(tables: Tables, node: Node, zone: int) -> int:
    """How much more burden the zone can take, with none elsewhere."""
    first, second, third, fourth = unpacked(node.burden)
    # Once it is the heaviest by far, a quadrant of the second half adds just its own burden to the total.
    third, fourth = third + NO_LIMIT * (zone == 2), fourth + NO_LIMIT * (zone != 2)
    least = least_total(tables, first, second, third, fourth)
    in_first_half, later = (tables.total_burden >> 1) - first - second, tables.total_burden + NO_LIMIT - least
    return int(in_first_half + (later - in_first_half) * (zone != 0))


@inline
def set_screen(tables: Tables, work: Work, node: Node, parent: int, spot: int) -> None:
    for set_index in range(2):
        cells = centred(node, set_index, spot) >> REACH - PATCH_X
        work.screens[parent, set_index] = patch_from(cells, (spot >> SIDE_BITS) - PATCH_Y)
    shared = shared_in_patch(work.screens[parent, 0], work.screens[parent, 1])
    work.screens[parent, ONE_HALF] = shared & tables.zone_vertices[spot, 0]
    work.screens[parent, TWO_HALVES] = shared & tables.zone_vertices[spot, 1]
    work.screens[parent, ROOM] = room_in_zone(tables, node, tables.zones[spot])


@inline
def passes_screen(tables: Tables, work: Work, move: int) -> bool:
    parent, set_index = mover_of(move)
    nth_and_shape = move & (1 << MOVE_SET_SHIFT) - 1
    own, other = work.screens[parent, set_index], work.screens[parent, 1 - set_index]
    lost = ~shared_in_patch(own & tables.spared[nth_and_shape, 0], other & tables.spared[nth_and_shape, 1])
    halves = count_bits(lost & work.screens[parent, ONE_HALF])
    halves += count_bits(lost & work.screens[parent, TWO_HALVES])
    return bool(halves * (tables.vertex_burden >> 1) <= work.screens[parent, ROOM])
