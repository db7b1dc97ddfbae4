"""Every kind of file that fe8895c stored."""

import shutil
from pathlib import Path

import pytest
from commands import stored

from gridproof import solve
from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.config import load_config
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.loop import runner
from gridproof.pipeline.records import load_records
from gridproof.pipeline.records.kept_runs import load_runs
from gridproof.pipeline.workflow.merge import merge_parts

RELEASE = Path(__file__).parent / "fe8895c"
INSTANCES = load_config(RELEASE / "config/config.yaml").instances


@pytest.mark.parametrize("name", INSTANCES)
def test_a_result_is_current_and_verifies(name):
    folder = RELEASE / "results" / name
    result = stored(folder / "result.json")
    assert result["puzzle_hash"] == INSTANCES[name].puzzle_hash
    audit = audit_result(INSTANCES[name], result, folder)
    assert (audit.verdict, audit.errors) == ("valid", ())


@pytest.mark.parametrize("name", ["checkpoint", "census", "proof", "count-proof", "crosses-proof", "dual"])
def test_a_checkpoint_is_taken_over_whole(name, tmp_path):
    folder = shutil.copytree(RELEASE / "results" / name, tmp_path / name)
    before = stored(folder / "checkpoint.json")
    after = runner.record_failure(INSTANCES[name], runner.Options(folder), "no work is done here")
    for field in ("status", "value", "lower", "upper", "evidence", "layout", "count", "history", "census"):
        assert after.get(field) == before.get(field)


def test_a_quick_refutation_is_found_again(tmp_path):
    folder = shutil.copytree(RELEASE / "results/no-layout", tmp_path / "run")
    result = solve(INSTANCES["no-layout"], out=folder)
    assert result["status"] == "infeasible"
    assert result["positions"] > 0


@pytest.mark.parametrize(("name", "count"), [("split", 7264), ("split-crosses", 309)])
def test_stored_parts_merge_with_a_new_one(name, count, tmp_path):
    instance, folder = INSTANCES[name], shutil.copytree(RELEASE / "results" / name, tmp_path / name)
    before = stored(folder / "result.json")
    shutil.rmtree(folder / "parts/1")
    runner.solve(instance, runner.Options(folder / "parts/1", part=Part(1, instance.settings.parts)))
    result = merge_parts(instance, folder)
    assert result["count"] == count
    assert (result["count_distinct"], result.get("census")) == (
        before["count_distinct"],
        before.get("census"),
    )


def test_a_record_and_a_kept_run_open():
    assert [record["value"] for record in load_records(RELEASE / "records").values()] == [42]
    assert [run.result["status"] for run in load_runs(RELEASE / "records").values()] == ["infeasible"]
