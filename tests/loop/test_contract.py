"""What every real engine must do when the loop runs it."""

import pytest
from brute_force import solve_plainly

from gridproof import build_instance, solve, verify
from gridproof.pipeline.contest.judge import Judge
from gridproof.pipeline.settings import ENGINES

SMALL = {"puzzle": "packing", "board": "4x3", "pieces": {"A": "XX", "B": "XX/X."}}
QUESTIONS = {
    "most": SMALL | {"objective": "max-r"},
    "count": SMALL | {"objective": "count", "given": "AA../..../...."},
    "none": SMALL | {"objective": "any", "pieces": {"A": "XX/XX", "B": "XX"}, "board": "XXXXX/XXXXX/X.X.X"},
    "crosses": {"puzzle": "crosses", "objective": "min-crosses", "seed": "XX"},
}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("engine", ENGINES)
def test_an_engine_settles_a_tiny_instance_as_plain_enumeration_does(engine, question, tmp_path):
    instance = build_instance(QUESTIONS[question])
    values = [value for value, _ in solve_plainly(instance.puzzle)]
    assert bool(values) == (question != "none") and instance.puzzle.obstacle() is None

    result = solve(instance, engine=engine, time_limit=200, threads=1, out=tmp_path)

    assert (result["status"], result["stopped_by"]) == ("optimal" if values else "infeasible", "settled")
    assert "crashes" not in result
    if question == "count":
        assert result["count"] == len(values)
    elif values:
        best = max(values) if question == "most" else min(values)
        assert result["value"] == result["lower"] == result["upper"] == verify(instance, result).value == best
    assert Judge(instance).standings([tmp_path / "result.json"])[0].errors == []


@pytest.mark.parametrize("engine", ENGINES)
def test_a_time_out_claims_nothing(engine, time_runs_out_during_work):
    open_question = build_instance(
        puzzle="packing", objective="count", board="8x7", pieces="L P U", scan_order="rows"
    )
    result = solve(open_question, engine=engine, time_limit=200, threads=1)
    assert time_runs_out_during_work
    assert result["status"] in ("unknown", "feasible")
    assert (result["count"], result["upper"], result["stopped_by"]) == (None, None, "time_limit")
