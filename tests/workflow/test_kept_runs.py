"""A long run is kept in records/runs/, and a checkout that never ran it shows it under its question."""

import shutil
from pathlib import Path

import pytest

from gridproof import InputError, load_instance, solve
from gridproof.pipeline.cli import main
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
