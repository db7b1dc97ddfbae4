"""Periodic growth. No example in the plane is known, so strips that wrap supply the positive cases."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import growth

from gridproof import InputError, solve, verify
from gridproof.encodings.crosses.rules import DIRECTIONS, is_playable
from gridproof.pipeline.config import load_config
from gridproof.pipeline.contest.judge import Judge
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.formats.export import export
from gridproof.pipeline.loop import runner
from gridproof.pipeline.verify import check
from gridproof.pipeline.workflow.merge import merge_parts

BLOCK = [[3, 0], [0, 0], [3, 1], [3, 2], [2, 1], [1, 2], [0, 2], [1, 3], [1, 4], [2, 3]]
WRAPPED = {"shift": [0, 4], "width": 4, "wraps": True}


def plays_plainly(block, shift, width):
    """Lay out many periods, side by side, on the plain grid, and play the middle ones by the rules."""

    def copies(cell, period):
        return [(cell[0] + period * shift[0] + n * width, cell[1] + period * shift[1]) for n in range(-6, 7)]

    crosses = {copy for cell in block for period in range(-8, 0) for copy in copies(cell, period)}
    for period, cell in product(range(3), block):
        row = copies(cell, period)
        if not is_playable(crosses | set(row) - {row[6]}, row[6]):
            return False
        crosses.update(row)
    return True


def grows_plainly(puzzle):
    """Try every pattern: with all rows above 0 given, play whatever of it has support."""
    spots = list(product(range(puzzle.width), range(puzzle.shift[1])))
    cells = [puzzle.cell_at(spot, period) for spot in spots for period in range(12)]

    def place(x, y):
        return puzzle.spot_of((x, y))[0], y

    lines = [
        {puzzle.spot_of((x + n * dx, y + n * dy)) for n in range(4)}
        for (x, y), (dx, dy) in product(map(puzzle.cell_at, spots), DIRECTIONS)
    ]
    for chosen in product((False, True), repeat=len(spots) - 1):
        pattern = {spots[0], *(spot for spot, is_in in zip(spots[1:], chosen, strict=True) if is_in)}
        if any(line <= pattern for line in lines):
            continue
        played = {(column, row - n * puzzle.shift[1]) for column, row in pattern for n in (1, 2)}
        while fresh := {
            place(x, y)
            for x, y in cells
            if puzzle.spot_of((x, y)) in pattern
            and place(x, y) not in played
            and any(
                all(place(x + n * dx, y + n * dy) in played for n in steps)
                for (dx, dy), steps in product(DIRECTIONS, ((1, 2), (-1, 1), (-1, -2)))
            )
        }:
            played |= fresh
        if all((column, row + 5 * puzzle.shift[1]) in played for column, row in pattern):
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shift", "width", "grows"),
    [([0, 2], 4, False), ([1, 2], 5, False), ([1, 2], 7, True), ([2, 2], 6, False), ([1, 3], 4, False)],
)
def test_sat_agrees_with_trying_every_pattern(shift, width, grows):
    instance = growth(shift=shift, width=width, wraps=True)
    result = solve(instance, engine="sat")
    assert grows_plainly(instance.puzzle) == grows
    assert result["status"] == ("optimal" if grows else "infeasible")
    assert not grows or plays_plainly(result["moves"], shift, width)


@st.composite
def altered_blocks(draw):
    block = [list(move) for move in BLOCK]
    one, other = draw(st.integers(0, 9)), draw(st.integers(0, 9))
    block[one], block[other] = block[other], block[one]
    block[one][1] += 4 * draw(st.integers(-1, 1))
    return block + draw(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5)).map(list), max_size=1))


@given(altered_blocks())
def test_the_verifier_agrees_with_a_plain_replay(block):
    verdict = check(growth(**WRAPPED).puzzle.describe(), {"moves": block})
    assert verdict.valid == plays_plainly(block, (0, 4), 4)


@pytest.mark.parametrize(
    ("keys", "moves", "error"),
    [
        (WRAPPED, BLOCK[::-1], "row of three: move 1 at (2, 3)"),
        (WRAPPED, [*BLOCK, [3, 4]], "occupied: move 11"),
        (WRAPPED, [*BLOCK, [4, 1]], "strip: move 11"),
        (WRAPPED, [], "form: "),
        (WRAPPED, [[0]], "form: "),
        ({"shift": [0, 1]}, [[0, 0]], "row of four: move 1"),
        ({"shift": [0, 4], "width": 4}, BLOCK, "row of three"),
    ],
)
def test_a_false_witness_is_rejected_by_name(keys, moves, error):
    verdict = verify(growth(**keys), {"moves": moves})
    assert not verdict.valid and any(line.startswith(error) for line in verdict.errors)


def test_a_witness_may_be_a_list_of_moves(tmp_path):
    (tmp_path / "block.txt").write_text("".join(f"({x}, {y})\r\n" for x, y in BLOCK))
    (tmp_path / "picture.txt").write_text("XX/XO")
    block, picture = Judge(growth(**WRAPPED)).standings([tmp_path / "block.txt", tmp_path / "picture.txt"])
    assert block.valid and "one `x y` on each line" in picture.errors[0]


@pytest.mark.parametrize(("shift", "every_width"), [([0, 3], True), ([0, 4], None), ([1, 2], None)])
def test_a_refutation_is_checked_and_says_how_far_it_reaches(shift, every_width, tmp_path):
    """Where a wrapped strip grows, its edge can be fed from the right, so no proof covers every width."""
    instance = growth(shift=shift, width=9)
    result = solve(instance, out=tmp_path)
    assert (result["status"], result["evidence"]["upper"]["kind"]) == ("infeasible", "checked-proof")
    assert result.get("every_width") == every_width
    assert Judge(instance).standings([tmp_path / "result.json"])[0].errors == []


def test_a_time_out_with_a_free_width_claims_nothing(time_runs_out_during_work):
    result = solve(growth(shift=[0, 4]), time_limit=200)
    assert time_runs_out_during_work
    assert (result["status"], result["stopped_by"]) == ("unknown", "time_limit")


@pytest.mark.parametrize(("keys", "status"), [(WRAPPED, "optimal"), ({"shift": [0, 3]}, "infeasible")])
def test_parts_settle_it_as_the_whole_does(keys, status, tmp_path):
    instance = growth(parts=2, **keys)
    for number in range(2):
        runner.solve(instance, runner.Options(tmp_path / f"parts/{number}", part=Part(number, 2)))
    assert merge_parts(instance, tmp_path)["status"] == status


def test_a_shift_is_turned_and_a_sweep_lists_each_once(tmp_path):
    assert growth(shift=[-4, 1]).puzzle == growth(shift=[1, 4]).puzzle
    (tmp_path / "c.yaml").write_text("instances: {g: {puzzle: growth, width: 9, sweep: {period: [1, 2]}}}")
    assert list(load_config(tmp_path / "c.yaml").instances) == ["g-0-1", "g-1-1", "g-0-2", "g-1-2", "g-2-2"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({}, "shift: missing"),
        ({"shift": [0, 0]}, "does not move"),
        ({"shift": 4}, "not a pair"),
        ({"shift": [0, 99]}, "from -32 to 32"),
        ({"shift": [0, 4], "wraps": True}, "needs a `width`"),
        ({"shift": [0, 4], "seed": "XX"}, "no such key"),
        ({"shift": [0, 4], "engine": "search"}, "no method for `puzzle: growth`"),
    ],
)
def test_bad_input_names_its_cause(keys, cause):
    with pytest.raises(InputError, match=cause):
        solve(growth(**keys))


def test_a_formula_that_allows_more_than_the_rules_is_not_exported():
    with pytest.raises(InputError, match="no formula"):
        export(growth(**WRAPPED), "cnf", None)
