"""Every field of a stored result is checked, or listed as taken on trust."""

import csv
import json
from pathlib import Path

import pytest

from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.cli import main
from gridproof.pipeline.config import build_instance

RELEASED = Path(__file__).parents[1] / "released" / "40525f3"


def stored(name):
    folder = RELEASED / "results" / name
    result = json.loads((folder / "result.json").read_text())
    return build_instance(result["instance"]), result, folder


@pytest.mark.parametrize("name", ["proof", "count-proof", "crosses-proof", "dual"])
def test_released_certificates_are_checked_as_far_as_they_can_be(name):
    instance, result, folder = stored(name)
    audit = audit_result(instance, result, folder)
    assert audit.verdict == "valid" and ("status" in audit.checked) == (name == "dual")
    assert name == "dual" or "could not be rebuilt" in audit.notes[1]
    assert sorted([*audit.checked, *audit.trusted]) == sorted(result)
    assert "was checked" in audit.notes[0]


def test_an_exhaustive_search_and_an_unknown_field_are_taken_on_trust():
    instance, result, folder = stored("census")
    audit = audit_result(instance, result | {"prize": "gold"}, folder)
    assert {"status", "count", "census", "prize"} <= set(audit.trusted) and "gallery" in audit.checked
    assert "census" in audit.notes[-1] and "prize" in audit.notes[-1]


def test_an_unfinished_count_is_trusted_beyond_the_answers_that_it_holds():
    instance, result, folder = stored("split")
    result |= {"status": "feasible", "evidence": {"lower": {"kind": "witness"}}}
    result |= dict.fromkeys(["count", "count_distinct", "upper"])
    assert "found" in audit_result(instance, result | {"lower": 1, "found": 1}, folder).checked
    audit = audit_result(instance, result | {"lower": 10**9, "found": 10**9}, folder)
    assert {"lower", "found"} <= set(audit.trusted) and "1000000000 answers" in audit.notes[0]


def test_an_unknown_result_is_said_to_settle_nothing():
    instance, _, folder = stored("result")
    audit = audit_result(instance, {"status": "unknown"}, folder)
    assert audit.verdict == "valid" and "settles nothing" in audit.notes[0]


def test_the_audit_does_its_own_counting(monkeypatch):
    instance, result, folder = stored("checkpoint")
    assert "upper" in audit_result(instance, result, folder).checked
    monkeypatch.setattr(type(instance.puzzle), "value_range", lambda _: (0, 40))
    monkeypatch.setattr(type(instance.puzzle), "obstacle", lambda _: "A false reason.")
    assert "counting does not give it" in audit_result(instance, result | {"upper": 40}, folder).errors[0]
    nothing = {"status": "infeasible", "evidence": {"upper": {"kind": "trivial"}}}
    assert "no evidence that holds" in audit_result(instance, nothing, folder).errors[0]


def move_a_count(result):
    result["census"][0]["count"] += 1
    result["census"][3]["count"] -= 1


@pytest.mark.parametrize(
    ("falsify", "error"),
    [
        (lambda result: result["census"][0].update(count=9), "adds up to 316"),
        (move_a_count, "`count` 3 for size 7, and the gallery shows 2"),
        (lambda result: result["census"][2].update(mirror=4), "`mirror` 4 for size 11"),
        (lambda result: result["gallery"][1]["moves"].reverse(), "gallery entry 2: row of three"),
        (lambda result: result["gallery"][0].update(count=19), "its `count` is 18"),
        (lambda result: result["gallery"][0].update(symmetry=["mirror"]), "its `symmetry`"),
        (lambda result: result["gallery"].append(result["gallery"][0]), "repeats the shape"),
        (lambda result: result.update(unplayable=[[0, 0]]), "unplayable"),
        (lambda result: result.pop("status"), "no `status`"),
    ],
)
def test_a_false_statement_about_positions(falsify, error):
    instance, result, folder = stored("census")
    falsify(result)
    assert error in " ".join(audit_result(instance, result, folder).errors)


def test_the_command_says_what_it_did(capsys):
    command = [
        "verify",
        str(RELEASED / "config/config.yaml"),
        str(RELEASED / "results/proof"),
        "--instance=proof",
    ]
    assert main(command) == 0
    output, messages = capsys.readouterr()
    assert (
        "was checked by dratify" in output and "Checking proof-" in messages and "on trust: name" in messages
    )
    assert main([*command, "--checker=no-such-checker"]) == 3
    assert "could not be checked" in capsys.readouterr().out


CORNER = {"puzzle": "crosses", "objective": "count", "seed": "XX/X."}


@pytest.mark.parametrize(
    ("question", "count", "status", "words"),
    [
        (CORNER, 309, 0, "confirmed by a second program"),
        (CORNER, 310, 1, "the count is 309"),
        ({"puzzle": "growth", "shift": [0, 1], "width": 2}, None, 0, "confirmed by a checked SAT proof"),
    ],
)
def test_a_second_program_repeats_the_search(tmp_path, monkeypatch, capsys, question, count, status, words):
    monkeypatch.chdir(tmp_path)
    result = dict.fromkeys(["count", "lower", "upper"], count)
    result |= {"status": "optimal" if count else "infeasible", "evidence": {"upper": {"kind": "exhaustive"}}}
    Path("puzzle.yaml").write_text(json.dumps(question))
    Path("result.json").write_text(json.dumps(result))
    assert main(["verify", "puzzle.yaml", "result.json"]) == 0
    assert main(["verify", "puzzle.yaml", "result.json", "--deep"]) == status
    assert words in capsys.readouterr().out


def test_the_standings_of_a_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"=1+1": "M.m.", "007": ".M.m", "far.txt": "M..m", "note": "Sorry!", ".hidden": ""}
    for name, text in (
        files | {"row.yaml": "{puzzle: packing, board: 4x1, pieces: {M: X}, objective: max-r}"}
    ).items():
        Path(name).write_text(text)
    assert main(["verify", "row.yaml", ".", "--csv"]) == 1
    assert [row[:5] for row in csv.reader(capsys.readouterr().out.splitlines())] == [
        ["rank", "file", "verdict", "value", "same_as"],
        ["1", "far.txt", "valid", "4", ""],
        ["2", "'007", "valid", "1", ""],
        ["2", "'=1+1", "valid", "1", "'007"],
        ["", "note", "unreadable", "", ""],
    ]
    Path("short").write_text("M...")
    assert main(["verify", "row.yaml", "."]) == 1
