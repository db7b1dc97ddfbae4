"""Rate a position: an estimate of the logarithm of its number of completions, plus any reward."""

import math
from typing import Any

import numpy as np

from gridproof.pipeline.engines.packing_search.kernels.geometry import (
    cells_of,
    count_vertices,
    free_region_bound,
    grown,
    largest_region,
    parts_of,
)
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    COVER_LEVELS,
    GENERAL_FEATURES,
    LETTER_FEATURES,
    OPEN,
    TABLE_SIZE,
    UNPLACED,
    Frame,
    Rating,
    Rules,
    Scratch,
)
from gridproof.pipeline.engines.packing_search.kernels.twins import least_r_to_come
from gridproof.pipeline.engines.packing_search.kernels.vectors import (
    add_scaled,
    count_cells,
    dot,
    load,
    rectified,
    store,
    up,
)
from gridproof.pipeline.jit.decorators import inline, step

# What the objective rewards. The network does not see these.
R, PROMISE, DEAD_REGION, REGION_BOUND, LOST = range(5)
REWARDS = 5
# Both sets together.
CELL_SLACK, LOG_CELL_SLACK, SHARED_CELLS, SHARED_EDGES, SHARED_BLOCKS = range(5, 10)
UNION_EDGES, UNION_BLOCKS, UNION_BORDER, UNION_TWICE, UNION_OFTEN = range(10, 15)
IS_CENTRAL, IS_LIMITED, UNSPENT, ROOT_UNSPENT, OWED = range(15, 20)
# Each set, the one with more pieces to go first.
FIRST_SET, SET_FEATURES = 20, 22
VERTEX_SLACK, LOG_VERTEX_SLACK, CELLS, EDGES, BLOCKS, LARGE_BLOCKS, BORDER = range(7)
THIN_CELLS, THIN_VERTICES, WEAK_CELLS, WEAK_VERTICES, OWN_EDGES, OWN_BORDER, OWN_WEAK = range(7, 14)
REMAINING, WAITING, LOG_PLACES, INVERSE_PLACES, LOG_FEWEST, LOG_TOUCHING, APART, BESIDE_TWINS = range(14, 22)
# Each letter.
BOTH_REMAIN, BOTH_LOG_PLACES, ONE_WAITS, ONE_LOG_PLACES = range(LETTER_FEATURES)

MOST_UNSPENT = 64  # more unspent r than this restricts little


@inline
def log_of(rating: Rating, count: int) -> Any:
    return rating.log_of[min(max(count, 0), TABLE_SIZE - 1)]


@inline
def describe_area(rules: Rules, rating: Rating, frame: Frame, set_index: int, features: Any, at: int) -> None:
    usable, other = load(frame.boards, set_index), load(frame.boards, 1 - set_index)
    across, downward = usable & usable >> 1, usable & up(usable)
    blocks = across & up(across)
    large = blocks & blocks >> 1
    cells, vertices = count_cells(usable), count_vertices(rules, usable)
    features[at + VERTEX_SLACK] = frame.vertex_slack[set_index]
    features[at + LOG_VERTEX_SLACK] = log_of(rating, frame.vertex_slack[set_index])
    features[at + CELLS] = cells
    features[at + EDGES] = 2 * cells - count_cells(across) - count_cells(downward)
    features[at + BLOCKS] = cells - count_cells(blocks)
    features[at + LARGE_BLOCKS] = cells - count_cells(large & up(large))
    features[at + BORDER] = count_cells(usable & load(rules.border, 0))
    twice = load(frame.well_covered, set_index * COVER_LEVELS)
    often = load(frame.well_covered, set_index * COVER_LEVELS + 2)
    features[at + THIN_CELLS] = cells - count_cells(twice)
    features[at + THIN_VERTICES] = vertices - count_vertices(rules, twice)
    features[at + WEAK_CELLS] = cells - count_cells(often)
    features[at + WEAK_VERTICES] = vertices - count_vertices(rules, often)
    own = usable & ~other
    features[at + OWN_EDGES] = count_cells(own & own >> 1) + count_cells(own & up(own))
    features[at + OWN_BORDER] = count_cells(own & load(rules.border, 0))
    features[at + OWN_WEAK] = count_cells(own & ~load(frame.well_covered, set_index * COVER_LEVELS + 1))


@inline
def describe_pieces(
    rules: Rules, rating: Rating, frame: Frame, set_index: int, features: Any, at: int
) -> None:
    remaining = waiting = apart = 0
    log_places = inverse_places = log_touching = np.float32(0)
    fewest, twins = TABLE_SIZE - 1, load(frame.boards, OPEN)
    twins ^= twins
    for letter in range(rules.letters):
        places = min(frame.places[set_index, letter], TABLE_SIZE - 1)
        if places == 0:
            continue
        remaining, fewest = remaining + 1, min(fewest, places)
        log_places += rating.log_of[places]
        inverse_places += rating.inverse_of[places]
        slot = GENERAL_FEATURES + LETTER_FEATURES * rating.feature_slot[letter]
        twin = frame.placed[1 - set_index, letter]
        if twin == UNPLACED:
            features[slot + BOTH_REMAIN] = 1
            features[slot + BOTH_LOG_PLACES] += rating.log_of[places]
            continue
        waiting += 1
        features[slot + ONE_WAITS] = 1
        features[slot + ONE_LOG_PLACES] = rating.log_of[places]
        if rules.has_twin_rules:
            log_touching += log_of(rating, frame.touching[letter])
            apart += frame.touching[letter] == 0
            twins |= cells_of(rules, twin)
    features[at + REMAINING], features[at + WAITING], features[at + APART] = remaining, waiting, apart
    features[at + LOG_PLACES], features[at + INVERSE_PLACES] = log_places, inverse_places
    features[at + LOG_FEWEST] = rating.log_of[fewest] if remaining else 0
    features[at + LOG_TOUCHING] = log_touching
    features[at + BESIDE_TWINS] = count_cells(grown(twins) & load(frame.boards, set_index))


@inline
def describe_both_sets(rules: Rules, rating: Rating, frame: Frame, features: Any) -> None:
    union = load(frame.boards, 0) | load(frame.boards, 1)
    shared = load(frame.boards, 0) & load(frame.boards, 1)
    cells, shared_cells = count_cells(union), count_cells(shared)
    across, shared_across = union & union >> 1, shared & shared >> 1
    features[CELL_SLACK] = frame.cell_slack
    features[LOG_CELL_SLACK] = log_of(rating, frame.cell_slack)
    features[SHARED_CELLS] = cells - shared_cells
    features[SHARED_EDGES] = 2 * shared_cells - count_cells(shared_across) - count_cells(shared & up(shared))
    features[SHARED_BLOCKS] = shared_cells - count_cells(shared_across & up(shared_across))
    features[UNION_EDGES] = 2 * cells - count_cells(across) - count_cells(union & up(union))
    features[UNION_BLOCKS] = cells - count_cells(across & up(across))
    features[UNION_BORDER] = count_cells(union & load(rules.border, 0))
    features[IS_CENTRAL] = rules.central
    if not rules.central:
        covered = frame.well_covered
        features[UNION_TWICE] = cells - count_cells(load(covered, 0) | load(covered, COVER_LEVELS))
        features[UNION_OFTEN] = cells - count_cells(load(covered, 2) | load(covered, COVER_LEVELS + 2))
    if rules.has_twin_rules:
        unspent = min(rules.r_high - frame.r - frame.owed, MOST_UNSPENT)
        features[IS_LIMITED], features[OWED] = 1, frame.owed
        features[UNSPENT], features[ROOT_UNSPENT] = log_of(rating, unspent), math.sqrt(unspent)


@inline
def promise_of(rules: Rules, frame: Frame) -> float:
    """The waiting pieces' halves of the d² that they get if their twins end up opposite them."""
    promise = 0.0
    for letter in range(rules.letters):
        first, second = frame.placed[0, letter], frame.placed[1, letter]
        if (first == UNPLACED) != (second == UNPLACED):
            shape, x, y = parts_of(max(first, second))
            nearest = 1 << 20
            for cell in range(rules.cells[letter]):
                offset = rules.offsets[shape, cell]
                across = abs(2 * (x + rules.offset_x[offset]) + 1 - rules.width)
                nearest = min(nearest, across + abs(2 * (y + rules.offset_y[offset]) + 1 - rules.height))
            promise += (nearest - 1) ** 2 / 2
    return promise


@inline
def describe_rewards(rules: Rules, rating: Rating, frame: Frame, features: Any) -> None:
    features[LOST] = frame.lost
    if rating.rates_promise:
        features[R], features[PROMISE] = frame.r, promise_of(rules, frame)
    if rating.rates_region:
        open_cells = load(frame.boards, OPEN)
        dead = open_cells & ~(load(frame.boards, 0) | load(frame.boards, 1))
        features[DEAD_REGION] = largest_region(dead)
        features[REGION_BOUND] = free_region_bound(rules, open_cells, dead)


@step
def rate(rules: Rules, rating: Rating, scratch: Scratch, frame: Frame) -> float:
    """Leaves the features and the hidden units in `scratch`."""
    if rules.has_twin_rules and not rules.limits_distance:  # pruning had no use for it
        frame.owed = least_r_to_come(rules, scratch, frame)
    features = scratch.features
    for feature in range(rating.features):
        features[feature] = 0
    describe_rewards(rules, rating, frame, features)
    describe_both_sets(rules, rating, frame, features)
    behind = int(frame.cells_needed[1] > frame.cells_needed[0])
    if frame.cells_needed[1] == frame.cells_needed[0] and not rules.central:
        behind = int(rules.sets == 2 and frame.vertex_slack[1] < frame.vertex_slack[0])
    for turn in range(1 if rules.central else rules.sets):
        describe_area(rules, rating, frame, behind ^ turn, features, FIRST_SET + turn * SET_FEATURES)
        describe_pieces(rules, rating, frame, behind ^ turn, features, FIRST_SET + turn * SET_FEATURES)

    total = np.float32(0)
    for feature in range(rating.features):
        total += features[feature] * rating.feature_weights[frame.depth, feature]
    if rating.uses_network:
        hidden = load(rating.bias, 0)
        for feature in range(REWARDS, GENERAL_FEATURES):
            hidden = add_scaled(hidden, load(rating.network, feature), features[feature])
        # Most of the letters' features are zero, in pairs.
        for feature in range(GENERAL_FEATURES, rating.features, 2):
            if features[feature]:
                hidden = add_scaled(hidden, load(rating.network, feature), features[feature])
                hidden = add_scaled(hidden, load(rating.network, feature + 1), features[feature + 1])
        hidden = rectified(hidden)
        store(scratch.hidden, 0, hidden)
        total += dot(hidden, load(rating.hidden_weights, frame.depth))
    return float(total)
