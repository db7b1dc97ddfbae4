"""Expand one layer of the beam."""

import math
from typing import Any

import numpy as np

from gridproof.pipeline.engines.packing_search.kernels.moves import (
    copy_position,
    find_next_cell,
    leave_cell_empty,
    moves_on_cell,
    play,
    sample_places,
)
from gridproof.pipeline.engines.packing_search.kernels.pruning import prune
from gridproof.pipeline.engines.packing_search.kernels.rating import rate
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    FIRST_SET_INDEX,
    HIDDEN,
    NO_CHILDREN,
    OPEN,
    SET_SHIFT,
    UNPLACED,
    Frame,
    Rating,
    Rules,
    Scratch,
    Structs,
)
from gridproof.pipeline.engines.packing_search.kernels.vectors import fingerprint, load
from gridproof.pipeline.jit.decorators import inline, kernel, step

# No noise is larger than this many times its scale, short of one draw in 10⁷.
LARGEST_NOISE = 16


@inline
def mixed(key: Any) -> Any:
    """The finaliser of SplitMix64."""
    key = (key ^ key >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ key >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return key ^ key >> np.uint64(31)


@step
def key_of(rules: Rules, rating: Rating, frame: Frame, whole_past: bool) -> Any:
    """Equal for positions with the same future, whichever set is which; or only for the same position."""
    twins_matter = rules.has_twin_rules or rating.rates_promise
    key = np.uint64(frame.r if rules.r_low else 0)
    if rating.rates_region:
        key = fingerprint(load(frame.boards, OPEN))
    for set_index in range(2):
        own = fingerprint(load(frame.boards, set_index)) + np.uint64(set_index if whole_past else 0)
        for letter in range(rules.letters):
            placement = frame.placed[set_index, letter]
            if not whole_past and not (twins_matter and frame.placed[1 - set_index, letter] == UNPLACED):
                placement = min(placement, 0)
            own = (own ^ own >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(placement + 2)
        key += mixed(own)
    return key


@inline
def uniform_of(options: Any, key: Any) -> float:
    """A random number drawn from the key, so that a pass does not depend on how its work is shared out."""
    return (float(mixed(key ^ options.salt) >> np.uint64(12)) + 0.5) / 2.0**52


@inline
def exponential_of(options: Any, key: Any) -> float:
    return -math.log(uniform_of(options, key))


@inline
def noise_of(options: Any, key: Any) -> float:
    """Gumbel noise keeps the beam varied. Exponential noise makes its cut a priority sample."""
    exponential = exponential_of(options, key)
    return exponential if options.samples_fairly else -float(options.noise) * math.log(exponential)


@inline
def copy_lesson(rating: Rating, scratch: Scratch, lesson: Structs) -> None:
    for unit in range(HIDDEN):
        lesson[unit] = scratch.hidden[0, unit]
    for feature in range(rating.features):
        lesson[HIDDEN + feature] = scratch.features[feature]


@kernel
def expand(
    all_rules: Structs,
    ratings: Structs,
    passes: Structs,
    scratches: Structs,
    frames: Structs,
    parents: Structs,
    threshold: float,
    children: Structs,
    lessons: Structs,
) -> tuple[int, int]:
    """Rate the parents' children, and store those that score above the threshold.

    A child has one more piece, on the first usable cell or on a later one with those before it left empty;
    with `by_piece`, it has the scarcest piece on one of a sample of its places.
    Returns how many parents are done and how many children are stored; it stops early when `children` is
    full. Each row of `lessons`, if it has any, gets a parent's hidden units and features and, last, the
    log of the sum of exp(rating) over its children.
    """
    rules, rating, options, scratch = all_rules[0], ratings[0], passes[0], scratches[0]
    start, frame, child = frames[0], frames[1], frames[2]
    stored = 0
    for index in range(len(parents)):
        parent, before = parents[index], (stored, scratch.rated, scratch.dead)
        copy_position(parent, frame)
        frame.scanned = skipped = 0
        alive = prune(rules, scratch, start, frame, FIRST_SET_INDEX)
        scratch.rated -= 1  # it was counted as a child
        if not alive:
            continue
        floor = max(options.skip_floor, rate(rules, rating, scratch, frame) - options.skip_loss)
        if len(lessons):
            copy_lesson(rating, scratch, lessons[index])
        log_total, weight = NO_CHILDREN, parent.weight
        sets = 1 if options.fixes_first_set and frame.depth == 0 else rules.sets
        while find_next_cell(rules, frame):
            if options.by_piece:
                moves, thinning = sample_places(
                    rules, frame, uniform_of(options, mixed(parent.key)), scratch.moves
                )
                weight += math.log(thinning)
            else:
                moves = moves_on_cell(rules, frame, sets, scratch.moves)
            for number in range(moves):
                move = scratch.moves[number]
                play(rules, frame, child, move)
                if not prune(rules, scratch, frame, child, move >> SET_SHIFT):
                    scratch.dead += 1
                    continue
                value = rate(rules, rating, scratch, child)
                if len(lessons):
                    log_total = max(log_total, value) + math.log1p(math.exp(-abs(log_total - value)))
                score = weight + options.sharpness * value
                if not options.samples_fairly and score + LARGEST_NOISE * options.noise <= threshold:
                    continue
                key = key_of(rules, rating, child, options.samples_fairly or child.depth == rules.pieces)
                noisy = score + noise_of(options, key)
                if noisy <= threshold:
                    continue
                if stored == len(children):
                    stored, scratch.rated, scratch.dead = before
                    return index, stored
                kept = children[stored]
                copy_position(child, kept)
                kept.key, kept.score, kept.plain_score, kept.weight = key, noisy, score, weight
                stored += 1
            if options.by_piece or skipped == options.skips:
                break
            skipped += 1
            leave_cell_empty(rules, frame)
            if not prune(rules, scratch, frame, frame, FIRST_SET_INDEX):
                scratch.dead += 1
                break
            shortfall = floor - rate(rules, rating, scratch, frame)
            if shortfall > 0 and not options.samples_fairly:
                break
            # A fair sample goes on by chance, and makes up in weight for the times that it does not.
            toll = options.sharpness * shortfall - (weight - parent.weight)
            if toll > 0 and exponential_of(options, mixed(parent.key + np.uint64(skipped))) < toll:
                break
            weight += max(toll, 0)
        if len(lessons):
            lessons[index, -1] = log_total
    return len(parents), stored
