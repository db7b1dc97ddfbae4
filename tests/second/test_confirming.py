"""Confirming a result: verdicts, resuming, keeping, and the workflow's target."""

import json
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest
from brute_force import count_distinct_plainly, solve_plainly
from commands import run_command, stored
from random_packings import LATTICES, random_packing
from samples import crosses, packing

from gridproof import InputError, load_instance
from gridproof.pipeline.audit import deep, proving
from gridproof.pipeline.audit.deep import confirm_result
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.records.confirmations import keep_confirmation, kept_confirmations, load_confirmations
from gridproof.pipeline.second.contract import Finding, UnsupportedError
from gridproof.pipeline.second.packing import search
from gridproof.pipeline.second.searches import searches_for
from gridproof.pipeline.verify import check

SQUARE = {"board": "6x6", "pieces": "L P U"}
CENTRAL = packing(objective="count", symmetry="central", **SQUARE)


def result(**claimed):
    evidence = {"kind": "exhaustive", "engine": "search"}
    return {"status": "optimal", "evidence": {"lower": evidence, "upper": evidence}} | claimed


@pytest.mark.parametrize(
    ("instance", "true", "forged"),
    [
        (CENTRAL, {"count": 200, "count_distinct": 25}, {"count": 208, "count_distinct": 25}),
        (CENTRAL, {"count": 200, "count_distinct": None}, {"count": 200, "count_distinct": 26}),
        (packing(objective="max-r", **SQUARE), {"upper": 42}, {"upper": 41}),
        (packing(objective="min-r", board="7x7", pieces="L P T U"), {"lower": 1}, {"lower": 2}),
        (packing(objective="max-free-region", **SQUARE), {"upper": 6}, {"upper": 5}),
        (packing(objective="max-r", **SQUARE), {"upper": 50}, {"status": "infeasible"}),
        (crosses(objective="max-crosses"), {"upper": 23}, {"upper": 22}),
        (crosses(objective="min-crosses"), {"lower": 9}, {"lower": 10}),
        (crosses(objective="count"), {"count": 348, "count_distinct": 32}, {"count": 347}),
    ],
)
def test_a_true_claim_is_confirmed_and_a_forged_one_contradicted(instance, true, forged, tmp_path):
    assert confirm_result(instance, result(**true), tmp_path).verdict == "confirmed"
    contradiction = confirm_result(instance, result(**forged), tmp_path)
    assert contradiction.verdict == "contradicted"
    assert check(instance.puzzle.describe(), contradiction.answers[0]).valid


def test_a_board_that_is_too_small_is_confirmed(tmp_path):
    instance = packing(objective="any", board="7x6", pieces="tetrominoes")
    confirmation = confirm_result(instance, result(status="infeasible"), tmp_path)
    assert confirmation.message == "confirmed by a second program: there is no answer"


SMALL = {"board": "4x3", "pieces": {"D": "XX", "V": "XX/X."}, "sets": 1}
TILINGS = packing(objective="count", board="4x4", pieces={"D": "XX"}, copies=8, sets=1, contact="any")


@pytest.mark.parametrize(
    ("instance", "true", "forged", "by"),
    [
        (TILINGS, {"count": 36, "count_distinct": 9}, {"count": 36, "count_distinct": 8}, "a second program"),
        (TILINGS, {"count": 36}, {"status": "infeasible"}, "a second program"),
        (
            packing(objective="count", row_counts=[2, 1, 2], **SMALL),
            {"count": 4},
            {"count": 1},
            "a checked SAT proof",
        ),
        (
            packing(objective="max-pieces", copies="any", **SMALL),
            {"upper": 3},
            {"upper": 1},
            "a checked SAT proof",
        ),
    ],
)
def test_other_rules_go_to_the_count_or_to_a_proof(instance, true, forged, by, tmp_path):
    assert confirm_result(instance, result(**true), tmp_path).message.startswith(f"confirmed by {by}: ")
    assert confirm_result(instance, result(**forged), tmp_path).verdict == "contradicted"


@pytest.mark.parametrize(
    ("lattice", "seeds"),
    [("hexagonal", [0]), *(pytest.param(one, range(1, 9), marks=pytest.mark.slow) for one in LATTICES)],
)
def test_every_packing_is_taken(lattice, seeds, tmp_path):
    for seed in seeds:
        puzzle = random_packing(seed, lattice=lattice)
        instance, answers = build_instance(puzzle.describe()), solve_plainly(puzzle)
        sense, side = puzzle.criterion.sense, puzzle.criterion.bound_side
        if answers and puzzle.criterion.counts:
            distinct = count_distinct_plainly(puzzle, [answer for _, answer in answers])
            claims = {"confirmed": {"count": len(answers), "count_distinct": distinct}}
        elif answers and sense:
            best = sense * max(sense * value for value, _ in answers)
            claims = {"confirmed": {side: best}, "contradicted": {side: best - sense}}
        else:
            claims = {"contradicted" if answers else "confirmed": {"status": "infeasible"}}
        for verdict, claim in claims.items():
            confirmation = confirm_result(instance, result(**claim), tmp_path)
            assert confirmation.verdict == verdict, (seed, confirmation.message)


@pytest.mark.parametrize(("upper", "verdict"), [(42, "confirmed"), (41, "contradicted")])
def test_a_kept_count_of_the_best_layouts_settles_the_largest_r(upper, verdict, tmp_path, monkeypatch):
    best = packing(objective="count", r_at_least=42, **SQUARE)
    found = search.PackingSearch(best.puzzle.describe(), {"count": 1}).run(0)
    count = confirm_result(best, result(count=found.count), tmp_path)
    monkeypatch.delattr(search.PackingSearch, "run")
    largest = packing(objective="max-r", **SQUARE)
    assert confirm_result(largest, result(upper=upper), tmp_path, kept=[count]).verdict == verdict

    question = largest.puzzle.describe()
    assert count.as_bound_on_r(question, {"upper": 40}) is None
    assert count.as_bound_on_r(question | {"contact": "any"}, {"upper": 42}) is None
    assert replace(count, answers=count.answers[1:]).as_bound_on_r(question, {"upper": 42}) is None
    assert replace(count, parts=2).as_bound_on_r(question, {"upper": 42}) is None


def test_a_proof_that_is_gone_is_repeated(tmp_path):
    gone = {"kind": "checked-proof", "engine": "sat", "discarded": True}
    edited = result(count=7, evidence={"lower": gone, "upper": gone})
    assert "found that the count is 36, not" in confirm_result(TILINGS, edited, tmp_path).message


def test_what_no_way_can_finish_is_not_confirmed(tmp_path):
    instance = packing(objective="count", empty="connected", **SQUARE)
    confirmation = confirm_result(instance, result(count=10**6), tmp_path)
    assert confirmation.verdict == "unchecked"
    assert "the key `empty`" in confirmation.message and "at most 20,000 answers" in confirmation.message


def test_an_unfinished_proof_confirms_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(proving, "LEAST_SECONDS", 0)
    instance = packing(
        objective="any", board="12x12", pieces="pentominoes", empty="connected", time_limit=0.01
    )
    confirmation = confirm_result(instance, result(status="infeasible"), tmp_path)
    assert confirmation.verdict == "unchecked" and "it did not finish" in confirmation.message


@pytest.mark.parametrize(
    "made_up",
    [
        {"glue": True},
        {"contact": "glued"},
        {"objective": "max-glue"},
        {"symmetry": "glide"},
        {"puzzle": "glue"},
    ],
)
@pytest.mark.parametrize("instance", [CENTRAL, TILINGS, crosses(objective="count")])
def test_every_search_refuses_a_rule_that_it_does_not_know(instance, made_up):
    question, claim = instance.puzzle.describe(), {"count": 1}
    make = next(iter(searches_for(question, claim).values()))
    make(question, claim)
    with pytest.raises(UnsupportedError, match=next(iter(made_up))):
        make(question | made_up, claim)


def test_it_says_at_once_what_it_repeats_and_then_how_far_it_is(tmp_path, monkeypatch):
    reports, was_heard = [], Event()

    def report(line):
        reports.append(line)
        if "is searched" in line:
            was_heard.set()

    def run(self, _):
        self.done = 0.25
        assert was_heard.wait(60)
        return Finding(1, 200, 25, [])

    monkeypatch.setattr(deep, "SHORTEST_SILENCE", 0.05)
    monkeypatch.setattr(search.PackingSearch, "run", run)
    confirm_result(CENTRAL, result(count=200, seconds=600), tmp_path, report)
    assert reports[0].startswith(
        "Repeating the claim that the count is 200. Its own run took about 10 minutes on one core"
    )
    assert any("about 25% is searched, with about" in line for line in reports)


def test_an_illegal_layout_contradicts_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(
        search.PackingSearch, "run", lambda *_: Finding(1, 0, 0, [{"layout": ["L....."] * 6}])
    )
    confirmation = confirm_result(CENTRAL, result(status="infeasible"), tmp_path)
    assert confirmation.verdict == "unchecked" and "the verifier rejects" in confirmation.message


def test_an_unfinished_search_is_kept_and_resumed_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "MANY_MOVES", 0)
    monkeypatch.setattr(search, "PARTS", 6)
    records, claimed = tmp_path / "records", result(count=200)
    for first in (0, 1):
        confirm_result(CENTRAL, claimed, tmp_path / "here", share=slice(first, None, 3))
    keep_confirmation(records, CENTRAL, tmp_path / "here")
    kept = load_confirmations(records)[CENTRAL.puzzle_hash]
    assert (kept["verdict"], kept["parts_done"], kept["parts"]) == ("unchecked", 4, 6)

    searched, run = [], search.PackingSearch.run
    monkeypatch.setattr(
        search.PackingSearch, "run", lambda self, part: searched.append(part) or run(self, part)
    )
    confirm_result(CENTRAL, claimed, tmp_path / "there", kept=kept_confirmations(records))
    assert searched == [2, 5]
    keep_confirmation(records, CENTRAL, tmp_path / "there")
    path, _ = keep_confirmation(records, CENTRAL, tmp_path / "here")
    assert load_confirmations(records)[CENTRAL.puzzle_hash]["verdict"] == "confirmed"

    path.write_text(path.read_text().replace('"count": 200', '"count": 201'))
    with pytest.raises(InputError, match="changed since it was kept"):
        load_confirmations(records)


def test_parts_of_another_division_or_a_damaged_file_are_searched_again(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "MANY_MOVES", 0)
    for parts, share in ((4, slice(1, 2)), (3, slice(2, 3))):
        monkeypatch.setattr(search, "PARTS", parts)
        confirm_result(CENTRAL, result(count=200), tmp_path, share=share)
    damaged = stored(next(tmp_path.glob("share-2-*.json"))) | {"finished": {"part": [0, 1]}}
    (tmp_path / "share-9.json").write_text(json.dumps(damaged))
    assert confirm_result(CENTRAL, result(count=200), tmp_path).verdict == "confirmed"


@pytest.mark.slow
def test_the_workflow_confirms_in_shares(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("config").mkdir()
    instance = "{puzzle: packing, objective: max-r, board: 4x3, pieces: {A: XX}, engine: search, parts: 2}"
    Path("config/config.yaml").write_text(f"instances: {{far: {instance}}}")
    run = run_command("run", "results/far/confirmation.json")
    assert run.returncode == 0, run.stderr
    confirmation = stored(Path("results/far/confirmation.json"))
    assert (confirmation["verdict"], confirmation["claim"]) == ("confirmed", {"upper": 4})
    assert confirmation["puzzle_hash"] == load_instance("config/config.yaml").puzzle_hash
