from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest
from brute_force import positions, solve_plainly
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import tiny_crosses

from gridproof.encodings.crosses.rules import SYMMETRIES, Crosses
from gridproof.encodings.grid import ALL_TURNS, normalised, shifted
from gridproof.encodings.lattice import SQUARE

OBJECTIVES = st.sampled_from(["max-crosses", "min-crosses", "count"])
FIELDS = ("status", "value", "lower", "upper", "count", "count_distinct", "census")


def seeds(width, height, fewest, most):
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    return st.frozensets(cells, min_size=fewest, max_size=most).map(normalised)


@st.composite
def scattered_puzzles(draw):
    """Two small seeds, from overlapping to far enough apart to be islands."""
    one, other = draw(tiny_crosses()).seed, draw(seeds(3, 2, 1, 3))
    seed = one | shifted(other, draw(st.integers(0, 9)), draw(st.integers(0, 4)))
    assume(next(islice(positions(seed), 500, None), None) is None)
    return Crosses(draw(OBJECTIVES), seed)


def shape_of(puzzle, answer):
    return min(sorted(shape) for shape in SQUARE.orientations(puzzle.seed | set(map(tuple, answer["moves"]))))


@settings(max_examples=50)
@given(tiny_crosses() | scattered_puzzles(), st.integers(1, 5), st.booleans())
def test_the_search_agrees_with_plain_enumeration(search, puzzle, keep, symmetry_breaking):
    expected = solve_plainly(puzzle)
    result = search(puzzle, keep=keep, symmetry_breaking=symmetry_breaking, search_mode="exhaustive")
    assert result["status"] == ("optimal" if expected else "infeasible")
    if puzzle.objective == "count":
        shapes = Counter(str(shape_of(puzzle, answer)) for _, answer in expected)
        assert (result["count"], result["count_distinct"]) == (len(expected), len(shapes))
        assert {str(shape_of(puzzle, entry)): entry["count"] for entry in result["gallery"]} == shapes
    else:
        best_first = sorted(
            (value for value, _ in expected), key=lambda value: -puzzle.criterion.sense * value
        )
        assert [answer["value"] for answer in result["answers"]] == best_first[:keep]


@pytest.mark.slow
@settings(max_examples=40)
@given(seeds(4, 4, 3, 9))
def test_the_walk_and_the_tree_find_the_same_positions(search, seed):
    parts = [search(seed, "count", part=(number, 2), max_positions=100_000) for number in range(2)]
    assume(all(part["count"] is not None for part in parts))
    whole = search(seed, "count")
    assert whole["count"] == sum(part["count"] for part in parts)
    assert whole["count_distinct"] == len({key for part in parts for key in part["shape_keys"]})


@settings(max_examples=40)
@given(seeds(3, 3, 2, 4), OBJECTIVES, st.sampled_from(SYMMETRIES), st.sampled_from(ALL_TURNS))
def test_neither_a_turn_nor_symmetry_breaking_changes_an_answer(search, seed, objective, symmetry, turn):
    puzzle = Crosses(objective, seed, symmetry)
    result = search(puzzle, max_positions=100_000)
    assume(result["stopped_by"] == "settled")
    turned = search(replace(puzzle, seed=normalised(map(turn, seed))), symmetry_breaking=False)
    assert [turned.get(field) for field in FIELDS] == [result.get(field) for field in FIELDS]


@settings(max_examples=50)
@given(tiny_crosses(["order"]), st.sampled_from(SYMMETRIES))
def test_an_order_is_found_exactly_when_there_is_one(search, puzzle, symmetry):
    has_order = bool(solve_plainly(puzzle))
    result = search(puzzle)
    assert result["status"] == ("optimal" if has_order else "infeasible")
    assert bool(result.get("unplayable")) == bool(result.get("reason")) == (not has_order)

    complete = solve_plainly(Crosses("count", puzzle.seed, symmetry))
    is_listed = any(set(map(tuple, answer["moves"])) == puzzle.added for _, answer in complete)
    if symmetry != "none":
        assert (search(replace(puzzle, symmetry=symmetry))["status"] == "optimal") == is_listed
