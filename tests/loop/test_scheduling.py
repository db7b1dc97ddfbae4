import itertools
from collections import Counter

import psutil
import pytest
from commands import descendants
from loop.examples import LAYOUTS, row

from gridproof import InputError, build_instance, solve
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.loop import policy
from gridproof.pipeline.results.evidence import Evidence

TWELVE = {"puzzle": "packing", "objective": "max-r", "board": "12x12"}


@pytest.fixture
def seconds(monkeypatch):
    """A clock that moves only when an engine says it has worked. Counts each engine's seconds."""
    worked = Counter()
    monkeypatch.setattr(Clock, "elapsed", property(lambda _: worked.total()))
    return worked


def busy(seconds, name):
    def steps(run):
        while True:
            seconds[name + " restricted" * run.is_restricted] += 0.05
            yield

    return steps


def test_an_obstacle_settles_the_instance_with_no_engine(engines):
    engines()
    result = solve(build_instance(TWELVE | {"board": "10x10"}), engine="sat")
    assert (result["status"], result["evidence"]["upper"]["kind"]) == ("infeasible", "trivial")
    assert "120 cells" in result["reason"]


@pytest.mark.parametrize("engine", ["sat", "auto"])
def test_a_refusal_is_bad_input(engines, engine):
    engines()
    with pytest.raises(InputError, match="switched off"):
        solve(row(), engine=engine)


def test_the_search_keeps_most_of_the_time_on_a_large_board(engines, seconds):
    engines(**{name: busy(seconds, name) for name in ("search", "sat", "ilp")})
    result = solve(build_instance(TWELVE | {"objective": "min-r"}), time_limit=100)
    assert result["stopped_by"] == "time_limit"
    assert 85 <= seconds["search"] <= 95
    assert seconds["sat"] > 0 and seconds["ilp"] > 0


def test_no_solver_starts_during_the_head_start(engines, seconds, monkeypatch):
    engines(search=busy(seconds, "search"), sat=busy(seconds, "sat"))
    monkeypatch.setattr(policy, "HEAD_START", 1)
    solve(row(), time_limit=0.9)
    assert set(seconds) == {"search"}


def test_max_r_tries_the_symmetric_case_and_drops_its_proofs(engines):
    def search(run):
        if run.puzzle.symmetry == "central":
            run.scoreboard.offer({"layout": [".A..a."]}, "search")
            run.scoreboard.refute(5, Evidence("exhaustive", "search"))
        yield

    engines(search=search)
    result = solve(row())
    assert (result["status"], result["value"], result["upper"]) == ("feasible", 4, 16)


@pytest.mark.parametrize(("given", "is_tried"), [("A.....", True), ("A....a", True), ("A...a.", False)])
def test_the_symmetric_case_is_tried_only_where_the_givens_allow_it(engines, given, is_tried):
    tried = set()

    def search(run):
        tried.add(run.puzzle.symmetry)
        yield

    engines(search=search)
    solve(row(given=given))
    assert ("central" in tried) == is_tried


def test_an_engine_gets_time_while_it_closes_the_gap_and_loses_it_afterwards(engines, seconds):
    searched = {}

    def ilp(run):
        run.scoreboard.offer(LAYOUTS[0], "ilp")
        run.scoreboard.refute(3, Evidence("solver-claim", "ilp"))
        for _ in busy(seconds, "ilp")(run):
            searched.setdefault(int(seconds["ilp"]), seconds["search"])
            yield

    engines(search=busy(seconds, "search"), ilp=ilp)
    solve(row(), time_limit=600)
    assert searched[3] - searched[1] < 3
    assert searched[60] - searched[58] > 12


@pytest.mark.parametrize("engine", ["sat", "ilp"])
def test_neighbourhoods_lead_a_named_solver_on_a_large_model_until_they_seem_fruitless(
    engines, seconds, engine
):
    engines(**{name: busy(seconds, name) for name in (engine, "neighbourhoods")})
    instance = build_instance(TWELVE | {"objective": "min-r"})
    solve(instance, engine=engine, time_limit=30)
    assert seconds["neighbourhoods"] > 10 * seconds[engine] > 0
    seconds.clear()
    solve(instance, engine=engine, time_limit=1000)
    assert seconds[engine] > 250


def test_a_named_engine_gets_one_dual_bound_after_its_head_start(engines, seconds):
    def dual(run):
        for goal in itertools.count(1539, -1):
            run.scoreboard.refute(goal, Evidence("checked-dual", "dual"))
            yield

    engines(ilp=busy(seconds, "ilp"), dual=dual)
    result = solve(build_instance(TWELVE), engine="ilp", time_limit=600)
    assert result["upper"] == 1538
    assert 5 < result["history"][-1]["seconds"] < 30


def test_max_positions_replaces_the_clock(engines, seconds):
    def search(run):
        while run.scoreboard.positions < run.settings.max_positions:
            assert run.scoreboard.bound == 16, "the dual bound came early"
            seconds["search"] += 10
            run.scoreboard.add_positions(1)
            yield

    def dual(run):
        run.scoreboard.refute(16, Evidence("checked-dual", "dual"))
        yield

    engines(search=search, dual=dual)
    result = solve(row(), engine="search", max_positions=50, time_limit=1)
    assert (result["positions"], result["stopped_by"], result["upper"]) == (50, "max_positions", 15)


@pytest.mark.parametrize("completes", [True, False])
def test_only_a_certifying_engine_runs_and_the_run_waits_for_it(engines, seconds, completes):
    def sat(run):
        run.scoreboard.offer(LAYOUTS[3], "sat")
        run.scoreboard.refute(10, Evidence("solver-claim", "sat"), certifying=True)
        searched = seconds["search"]
        yield from itertools.islice(busy(seconds, "sat")(run), 100)
        assert seconds["search"] == searched
        if completes:
            run.scoreboard.refute(10, Evidence("checked-proof", "sat"))

    engines(search=busy(seconds, "search"), sat=sat)
    result = solve(row())
    assert result["evidence"]["upper"]["kind"] == ("checked-proof" if completes else "solver-claim")
    assert result["stopped_by"] == "settled"
    assert "crashes" not in result


def test_limits_from_several_engines_add_up(engines):
    def noting(sentence):
        def steps(run):
            yield run.scoreboard.note("limits", [sentence])
            yield run.scoreboard.note("limits", [sentence])

        return steps

    engines(search=noting("One."), sat=noting("Two."))
    assert sorted(solve(row())["limits"]) == ["One.", "Two."]


def test_the_others_go_on_after_a_crash(engines):
    def search(run):
        while len(run.scoreboard.notes.get("crashes", [])) < 2:
            yield
        run.scoreboard.offer(LAYOUTS[0], "search")

    def ilp(run):
        yield run.scoreboard.offer({"layout": ["AA...a"]}, "ilp")

    engines(search=search, sat="dying", ilp=ilp)
    result = solve(row(objective="min-r"), time_limit=200)
    assert result["status"] == "optimal"
    assert "error" not in result
    assert "process ended" in " ".join(result["crashes"])
    assert "verifier rejects" in " ".join(result["crashes"])


def test_a_named_engine_that_dies_fails_the_run_and_keeps_its_answer(engines):
    engines(sat="dying")
    result = solve(row(), engine="sat", time_limit=200)
    assert (result["status"], result["value"], result["stopped_by"]) == ("feasible", 1, "error")
    assert "process ended" in result["error"]


def test_a_stuck_engine_is_killed_at_the_limit(engines, monkeypatch):
    engines(sat="stuck")
    # The time runs out when the answer is in, however slowly the child started.
    monkeypatch.setattr(
        "gridproof.pipeline.loop.progress.Progress.show", lambda _, ledger: expire_once_answered(ledger)
    )
    before = descendants(psutil.Process())
    result = solve(row(), engine="sat", time_limit=200)
    assert (result["value"], result["stopped_by"]) == (4, "time_limit")
    assert descendants(psutil.Process()) == before


def expire_once_answered(ledger):
    if ledger.kept:
        ledger.clock.limit = min(ledger.clock.limit, ledger.clock.elapsed + 0.3)
