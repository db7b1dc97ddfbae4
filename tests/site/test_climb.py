"""The proof in docs/growth.md, step by step, and its plays before the verifier."""

from itertools import pairwise, product

import pytest

from gridproof.encodings.grid import picture_of
from gridproof.pipeline.verify import check
from gridproof.reports.site.climb import STEP_BY_CLASS, class_of, climb, supports_of

# The pattern repeats every seven cells along a row, and each row is a shift of the last.
ONE_OF_EACH_CLASS = [(x, 0) for x in range(7)]


def is_in_pattern(cell):
    return class_of(cell) in STEP_BY_CLASS


def test_the_pattern_has_no_row_of_four_and_holds_each_cells_supports():
    for (x, y), (dx, dy) in product(ONE_OF_EACH_CLASS, [(1, 0), (0, 1), (1, 1), (1, -1)]):
        assert not all(is_in_pattern((x + step * dx, y + step * dy)) for step in range(4))
    assert all(
        all(map(is_in_pattern, supports_of(cell))) for cell in filter(is_in_pattern, ONE_OF_EACH_CLASS)
    )


def test_a_chain_of_supports_returns_to_its_class_by_one_of_four_shifts():
    shifts, chains = set(), [[cell] for cell in ONE_OF_EACH_CLASS if is_in_pattern(cell)]
    for chain in chains:
        for x, y in supports_of(chain[-1]):
            if class_of((x, y)) == class_of(chain[0]):
                shifts.add((x - chain[0][0], y - chain[0][1]))
            elif class_of((x, y)) not in map(class_of, chain):
                chains.append([*chain, (x, y)])
    assert shifts == {(1, 2), (2, 4), (-1, 5), (-2, 3)}


def replayed(width):
    play = climb(width)
    question = {
        "puzzle": "crosses",
        "objective": "max-crosses",
        "seed": picture_of(dict.fromkeys(play.seed, "X")),
    }
    verdict = check(question, {"moves": play.moves})
    assert verdict.valid and verdict.value == len(play.seed) + len(play.moves)
    return play


@pytest.mark.parametrize(
    ("width", "seed", "moves", "height"), [(28, 32, 174, 21), (56, 64, 730, 45), (280, 320, 19_002, 237)]
)
def test_the_verifier_accepts_the_plays_that_the_manual_lists(width, seed, moves, height):
    play = replayed(width)
    assert (len(play.seed), len(play.moves), play.height) == (seed, moves, height)


@pytest.mark.parametrize("direction", [-1, 1])
def test_a_wider_seed_also_reaches_further_along_a_diagonal(direction):
    def reach(cells):
        return max(direction * x - y for x, y in cells)

    gains = [reach(play.moves) - reach(play.seed) for play in map(climb, (28, 56, 112))]
    assert all(0 < 1.5 * gain < later for gain, later in pairwise(gains))
