"""Compare a position with its mirror images, to meet and to count only the first of them.

The *opening* is the first few cells of the scan, if every symmetry maps them onto themselves. Images are
ordered by what covers those cells, then by their pieces.
"""

from gridproof.pipeline.engines.packing_search.kernels.burdens import is_lighter_first
from gridproof.pipeline.engines.packing_search.kernels.geometry import image_of, parts_of
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    FIRST_SET_INDEX,
    SET_SHIFT,
    UNPLACED,
    Frame,
    Rules,
)
from gridproof.pipeline.jit.decorators import inline, step

IDENTITY = FIRST_SET_INDEX  # the first symmetry: again a 0 that is no literal


@inline
def image_piece(rules: Rules, frame: Frame, symmetry: int, set_index: int, letter: int) -> int:
    placement = frame.placed[set_index ^ rules.group_swap[symmetry], letter]
    return image_of(rules, placement, rules.group_turn[symmetry])


@inline
def move_covering(rules: Rules, frame: Frame, x: int, y: int) -> int:
    """`UNPLACED` if no piece covers the cell."""
    for piece in range(rules.pieces):
        letter, set_index = piece // rules.sets, piece % rules.sets
        placement = frame.placed[set_index, letter]
        shape, left, top = parts_of(placement)
        if placement == UNPLACED or left > x or top > y:
            continue
        if rules.pictures[shape, rules.rows + y - top] >> x - left & 1:
            return int(set_index << SET_SHIFT | placement)
    return UNPLACED


@step
def image_move_on(rules: Rules, frame: Frame, symmetry: int, cell: int) -> int:
    """The move that covers a cell of the opening in an image of the position."""
    x, y = rules.opening_sources[symmetry, cell, 0], rules.opening_sources[symmetry, cell, 1]
    move = move_covering(rules, frame, x, y)
    if move == UNPLACED:
        return UNPLACED
    return int(
        (move >> SET_SHIFT ^ rules.group_swap[symmetry]) << SET_SHIFT
        | image_of(rules, move, rules.group_turn[symmetry])
    )


@step
def compare_openings(rules: Rules, frame: Frame, symmetry: int) -> int:
    """Negative if the image comes first."""
    for cell in range(rules.opening_cells):
        difference = image_move_on(rules, frame, symmetry, cell) - image_move_on(rules, frame, IDENTITY, cell)
        if difference:
            return difference
    return 0


@inline
def opens_first(rules: Rules, frame: Frame) -> bool:
    """For a position in which each cell of the opening is covered or stays empty."""
    symmetry = 0
    while symmetry < rules.group_size and compare_openings(rules, frame, symmetry) >= 0:
        symmetry += 1
    return bool(symmetry == rules.group_size)


@step
def orbit_size(rules: Rules, frame: Frame) -> int:
    """How many layouts are images of this one, if it is the first of those that the walk meets; else 0."""
    # With the first set fixed, the walk meets one of each two layouts that differ by a swap of the sets.
    swap = int(rules.fixes_first_set and frame.placed[1, 0] < frame.placed[0, 0])
    unmoved = 0
    for symmetry in range(rules.group_size):
        if rules.lead_letter != UNPLACED:
            shape, x, y = parts_of(image_piece(rules, frame, symmetry, FIRST_SET_INDEX, rules.lead_letter))
            if not rules.lead_anchors[rules.variant_of[shape], y] >> x & 1:
                continue
        if rules.burden_order and not is_lighter_first(rules, frame, rules.group_turn[symmetry]):
            continue
        difference, piece = compare_openings(rules, frame, symmetry), 0
        while difference == 0 and piece < rules.pieces:
            letter, set_index = piece // rules.sets, piece % rules.sets
            difference = (
                image_piece(rules, frame, symmetry, set_index, letter)
                - frame.placed[set_index ^ swap, letter]
            )
            piece += 1
        if difference < 0:
            return 0
        unmoved += difference == 0
    return int(rules.group_size // unmoved)
