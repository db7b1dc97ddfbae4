"""Confirming a result: verdicts, resuming, keeping, and the workflow's target."""

import json
from pathlib import Path

import pytest
from commands import run_command, stored
from samples import crosses, growth, packing

from gridproof import InputError, load_instance
from gridproof.pipeline.audit.deep import confirm_result
from gridproof.pipeline.records.confirmations import keep_confirmation, kept_confirmations, load_confirmations
from gridproof.pipeline.second.contract import Finding
from gridproof.pipeline.second.packing import search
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
    assert check(instance.puzzle.describe(), contradiction.answer).valid


def test_a_board_that_is_too_small_is_confirmed(tmp_path):
    instance = packing(objective="any", board="7x6", pieces="tetrominoes")
    confirmation = confirm_result(instance, result(status="infeasible"), tmp_path)
    assert confirmation.message == "confirmed by a second program: there is no answer"


@pytest.mark.parametrize(
    ("instance", "cause"),
    [
        (packing(objective="any", empty="connected", **SQUARE), "the key `empty`"),
        (packing(objective="any", sets=3, **SQUARE), "`sets: 3`"),
        (packing(objective="any", board="40x40"), "at most 1,024 cells"),
        (growth(shift=[0, 1], width=4), "the puzzle `growth`"),
    ],
)
def test_what_it_cannot_take_is_named(instance, cause, tmp_path):
    confirmation = confirm_result(instance, result(status="infeasible"), tmp_path)
    assert confirmation.verdict == "unchecked" and cause in confirmation.message


def test_an_illegal_layout_contradicts_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(search.PackingSearch, "run", lambda *_: Finding(1, 0, 0, {"layout": ["L....."] * 6}))
    confirmation = confirm_result(CENTRAL, result(status="infeasible"), tmp_path)
    assert confirmation.verdict == "unchecked" and "the verifier rejects" in confirmation.message


def test_an_unfinished_search_is_kept_and_resumed_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "MANY_MOVES", 0)
    monkeypatch.setattr(search, "PARTS", 6)
    records, claimed, reports = tmp_path / "records", result(count=200), []
    for first in (0, 1):
        confirm_result(CENTRAL, claimed, tmp_path / "here", share=slice(first, None, 3))
    keep_confirmation(records, CENTRAL, tmp_path / "here")
    kept = load_confirmations(records)[CENTRAL.puzzle_hash]
    assert (kept["verdict"], kept["parts_done"], kept["parts"]) == ("unchecked", 4, 6)

    confirm_result(CENTRAL, claimed, tmp_path / "there", reports.append, kept=kept_confirmations(records))
    assert reports == ["the second program has finished 5 of its 6 parts"]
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
    damaged = stored(tmp_path / "share-2.json") | {"finished": {"part": [0, 1]}}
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
