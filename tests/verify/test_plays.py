import pytest
from brute_force import positions, solve_plainly
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import crosses, packing
from strategies import tiny_crosses

from gridproof.encodings.crosses.rules import OBJECTIVES, answer_of
from gridproof.encodings.grid import cells_of
from gridproof.pipeline.verify import check

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=12) | st.dictionaries(st.sampled_from(["layout", "moves"]), inner),
)


def verdict(moves, **keys):
    return check(crosses(**keys).puzzle.describe(), {"moves": moves})


def test_an_unfinished_play_counts_for_most_crosses():
    assert verdict([[2, 0], [-1, 1]]) == (True, 6, [])


@pytest.mark.parametrize(
    ("moves", "keys", "error"),
    [
        ([[1, 1]], {}, "occupied: move 1 at (1, 1)"),
        ([[3, 0]], {}, "row of three: move 1 at (3, 0)"),
        (
            [[2, 0], [3, 0]],
            {},
            "row of four: move 2 at (3, 0) makes a row of 4: (0, 0), (1, 0), (2, 0), (3, 0)",
        ),
        ([[4, 0]], {"seed": "XXXX/....X/....X"}, "row of four: move 1 at (4, 0) makes a row of 5"),
        ([[2, 0.0]], {}, "form: move 1"),
        ([[True, 2]], {}, "form: move 1"),
        ([], {"seed": "XX", "objective": "min-crosses"}, "complete: "),
        ([], {"seed": "XX", "objective": "count"}, "complete: "),
        ([], {"seed": "XX", "symmetry": "mirror"}, "complete: "),
        ([[2, 0]], {"seed": "XX", "symmetry": "quarter"}, "symmetry: "),
        ([], {"final": "XXO", "objective": "order"}, "final: the play leaves out the crosses at (2, 0)"),
        (
            [[-1, 0]],
            {"final": "XX", "objective": "order"},
            "final: the final position has no cross at (-1, 0)",
        ),
    ],
)
def test_each_mistake_gives_one_error_with_its_rule_and_cells(moves, keys, error):
    valid, value, errors = verdict(moves, **keys)
    assert (valid, value, len(errors)) == (False, None, 1)
    assert errors[0].startswith(error)


def test_a_long_row_inside_the_seed_is_allowed():
    assert verdict([], seed="XXXXX", objective="min-crosses") == (True, 5, [])


def test_a_mirror_may_be_diagonal():
    assert verdict([], seed="X..X/..../..../X...", symmetry="mirror").valid


@pytest.mark.slow
def test_the_tetrad_has_the_known_symmetric_positions():
    plays = [play for _, play, is_complete in positions(cells_of("XX/XX")) if is_complete]
    counts = {
        symmetry: sum(verdict(play, objective="count", symmetry=symmetry).valid for play in plays)
        for symmetry in ("none", "mirror", "central", "quarter")
    }
    assert counts == {"none": 348, "mirror": 36, "central": 20, "quarter": 4}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(tiny_crosses(OBJECTIVES))
def test_it_accepts_exactly_what_plain_enumeration_finds(puzzle):
    values = {puzzle.identity(answer): value for value, answer in solve_plainly(puzzle)}
    may_stop_early = puzzle.objective == "max-crosses" and puzzle.symmetry == "none"
    for position, play, _ in positions(puzzle.seed):
        valid, value, _ = check(puzzle.describe(), answer_of(play))
        identity = puzzle.identity(answer_of(play))
        assert valid == (may_stop_early or identity in values)
        assert value == (len(position) if may_stop_early else values.get(identity))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(JSON)
def test_an_answer_of_any_shape_gets_a_verdict(junk):
    for instance in (packing(), crosses(objective="min-crosses")):
        for answer in (junk, {"layout": junk, "moves": junk}):
            valid, _, errors = check(instance.puzzle.describe(), answer)
            assert not valid and errors
