"""What a placed piece demands of its twin, and what that means for r."""

import math

from gridproof.pipeline.engines.packing_search.kernels.geometry import cells_of, grown
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    FIRST_RING,
    MAX_SHAPES,
    RINGS_PER_LETTER,
    SHAPE_SHIFT,
    UNPLACED,
    Frame,
    Rules,
    Scratch,
)
from gridproof.pipeline.engines.packing_search.kernels.vectors import Board, count_cells, load, store, up
from gridproof.pipeline.jit.decorators import inline, step


@step
def anchors_meeting(rules: Rules, shape: int, area: Board) -> Board:
    """The anchors at which the shape has a cell in the area."""
    anchors, row = area ^ area, 0
    for cell in range(rules.cells[rules.letter_of[shape]]):
        offset = rules.offsets[shape, cell]
        while row < rules.offset_y[offset]:
            area, row = up(area), row + 1
        anchors |= area >> rules.offset_x[offset]
    return anchors


@step
def fill_ring(rules: Rules, scratch: Scratch, ring: int, twin: int, radius: int) -> None:
    letter = rules.letter_of[twin >> SHAPE_SHIFT]
    near = too_near = cells_of(rules, twin)
    for steps in range(radius + 1):
        if steps <= rules.nearest[letter]:
            too_near = near
        near = grown(near)
    for shape in range(rules.first_shape[letter], rules.first_shape[letter + 1]):
        anchors = anchors_meeting(rules, shape, near) & ~anchors_meeting(rules, shape, too_near)
        if radius < rules.nearest[letter] or (rules.same_orientation and shape != twin >> SHAPE_SHIFT):
            anchors ^= anchors
        store(scratch.rings, 8 * ring + rules.variant_of[shape], anchors)


@inline
def ring_around(rules: Rules, scratch: Scratch, letter: int, twin: int, radius: int) -> int:
    """The entry of `scratch.rings` with the anchors that the rules allow within `radius` of `twin`.

    Each letter caches its own rings, so one letter's look-up never evicts another's.
    """
    key = twin << 10 | radius | 1 << 40
    ring = FIRST_RING + letter * RINGS_PER_LETTER + (key * 0x2545F491 >> 24) % RINGS_PER_LETTER
    if scratch.ring_key[ring] != key:
        scratch.ring_key[ring] = key
        fill_ring(rules, scratch, ring, twin, radius)
    return ring


@inline
def reach_of(rules: Rules, frame: Frame) -> int:
    """The largest distance that the unspent r pays for."""
    return int(math.sqrt(rules.r_high - frame.r))


@inline
def places_within(
    rules: Rules, scratch: Scratch, frame: Frame, set_index: int, letter: int, radius: int
) -> int:
    """How many places a waiting piece has near its twin."""
    ring = ring_around(rules, scratch, letter, frame.placed[1 - set_index, letter], radius)
    places, first = 0, rules.first_shape[letter]
    for variant in range(rules.first_shape[letter + 1] - first):
        anchors = load(frame.anchors, set_index * MAX_SHAPES + first + variant)
        places += count_cells(anchors & load(scratch.rings, 8 * ring + variant))
    return places


@step
def least_r_to_come(rules: Rules, scratch: Scratch, frame: Frame) -> int:
    """What the waiting twins add to r at their nearest places. Fills in `frame.touching`."""
    owed = 0
    for set_index in range(2):
        for letter in range(rules.letters):
            if (
                frame.placed[set_index, letter] == UNPLACED
                and frame.placed[1 - set_index, letter] != UNPLACED
            ):
                radius = rules.nearest[letter]
                frame.touching[letter] = places = places_within(
                    rules, scratch, frame, set_index, letter, radius
                )
                while places == 0:
                    radius += 1
                    places = places_within(rules, scratch, frame, set_index, letter, radius)
                owed += radius * radius
    return owed


@step
def can_reach_r(rules: Rules, scratch: Scratch, frame: Frame) -> bool:
    """Whether r can get to its lower limit with every pair as far apart as it can still be."""
    most = frame.r
    for letter in range(rules.letters):
        if frame.placed[0, letter] == UNPLACED or frame.placed[1, letter] == UNPLACED:
            most += rules.farthest[letter] ** 2
    for set_index in range(2):
        for letter in range(rules.letters):
            if (
                frame.placed[set_index, letter] == UNPLACED
                and frame.placed[1 - set_index, letter] != UNPLACED
            ):
                radius = rules.farthest[letter]
                while most >= rules.r_low and radius > rules.nearest[letter]:
                    nearer = places_within(rules, scratch, frame, set_index, letter, radius - 1)
                    if nearer < frame.places[set_index, letter]:
                        break
                    most -= 2 * radius - 1
                    radius -= 1
    return bool(most >= rules.r_low)
