"""A long run is kept in records/runs/, and a checkout that never ran it shows it under its question."""

import json
import shutil
from pathlib import Path

import pytest

from gridproof import InputError, load_instance, solve
from gridproof.pipeline.cli import main
from gridproof.pipeline.records.kept_runs import load_runs
from gridproof.pipeline.workflow.project import Project
from gridproof.pipeline.workflow.publish import publish

CONFIG = """
site:
  questions:
    finite: {title: Is every seed finite?, instances: [strips, mistyped]}
instances: {pair: {puzzle: crosses, objective: count, seed: XX}}
"""
LONG = "instances: {strips: {puzzle: growth, width: 5, engine: sat, sweep: {period: 1}}}"
KEPT = Path("records/runs/strips-0-1.json")


@pytest.fixture(autouse=True)
def solved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("config").mkdir()
    Path("config/config.yaml").write_text(CONFIG)
    Path("config/long.yaml").write_text(LONG)
    solve(load_instance("config/long.yaml", "strips-0-1"), out="results/strips-0-1")


def keep(name="strips-0-1"):
    return main(["keep", "config/long.yaml", name])


def test_a_kept_run_is_shown_but_never_counts_as_solved():
    assert keep() == 0
    shutil.rmtree("results")
    project = Project(Path())
    publish(project)
    assert "was not repeated" in Path("results/site/instances/strips-0-1.html").read_text()
    assert 'strips-0-1.html">any<' in Path("results/site/questions.html").read_text()
    assert not project.is_solved("strips-0-1")
    assert list(project.unknown_names()) == [
        "The question finite names mistyped, which this run does not have."
    ]


@pytest.mark.parametrize("change", [('"infeasible"', '"optimal"'), ('"result"', '"other"'), ("{", "")])
def test_an_altered_run_is_caught(change):
    keep()
    KEPT.write_text(KEPT.read_text().replace(*change))
    with pytest.raises(InputError, match=r"strips-0-1\.json"):
        Project(Path())


def test_only_a_finished_result_whose_proof_holds_is_kept(capsys):
    assert keep("strips") == keep("strip") == 2
    assert "strips-1-1: there is no finished result" in capsys.readouterr().err
    KEPT.unlink(missing_ok=True)
    next(Path("results/strips-0-1").glob("*.drat.gz")).unlink()
    assert keep() == 2 and not KEPT.exists()


ROW = {"puzzle": "packing", "objective": "max-r", "board": "XXXXX./......", "pieces": {"A": "X"}}


def keep_row(status, start=None, **keys):
    """Keep a fresh run that has done no work, or has settled the question."""
    Path("config/long.yaml").write_text(json.dumps({"instances": {"row": ROW | {"engine": "sat"} | keys}}))
    instance = load_instance("config/long.yaml", "row")
    shutil.rmtree("results")
    assert solve(instance, out="results/row", start_from=start)["status"] == status
    assert keep("row") == 0
    return Project(Path()).kept_runs["row"].result


def test_a_weaker_run_never_replaces_a_kept_one(capsys):
    assert keep_row("unknown", time_limit=1e-6)["status"] == "unknown"
    settled = keep_row("optimal")
    assert (settled["status"], settled["value"]) == ("optimal", 9)
    assert keep_row("unknown", time_limit=1e-6) == settled
    assert keep_row("feasible", {"layout": ["A.a...", "......"]}, time_limit=1e-6) == settled
    assert "stays as it is" in capsys.readouterr().out


def test_another_puzzles_run_is_set_aside_until_that_puzzle_is_back():
    settled = keep_row("optimal")
    config = Path("config/long.yaml").read_text()
    assert keep_row("optimal", objective="min-r")["value"] == 0
    Path("config/long.yaml").write_text(config)
    assert Project(Path()).kept_runs["row"].result == settled
    assert keep_row("unknown", time_limit=1e-6) == settled
    assert sorted(run.result["value"] for run in load_runs(Path("records")).values()) == [0, 9]
