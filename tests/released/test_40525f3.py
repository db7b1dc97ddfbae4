"""Every kind of file that the release 40525f3 stored opens, verifies and carries on. All are of format 1."""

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
from gridproof.pipeline.records.confirmations import load_confirmations
from gridproof.pipeline.records.kept_parts import load_parts
from gridproof.pipeline.records.kept_runs import load_runs
from gridproof.pipeline.store.results import read_any_result, read_current_result
from gridproof.pipeline.workflow.merge import merge_parts

RELEASE = Path(__file__).parent / "40525f3"
INSTANCES = load_config(RELEASE / "config/config.yaml").instances
HALF_FINISHED = load_config(RELEASE / "half-finished.yaml").instances


def copy(name, tmp_path):
    return shutil.copytree(RELEASE / "results" / name, tmp_path / name)


@pytest.mark.parametrize("name", INSTANCES)
def test_a_result_is_current_and_verifies(name):
    instance, folder = INSTANCES[name], RELEASE / "results" / name
    result = read_current_result(instance, folder / "result.json")
    assert (result["format"], result["versions"]["encoding"], result["instance_hash"]) == (
        2,
        1,
        instance.hash,
    )
    audit = audit_result(instance, stored(folder / "result.json"), folder)
    assert (audit.verdict, audit.errors) == ("valid", ())


@pytest.mark.parametrize("name", [name for name, one in INSTANCES.items() if one.settings.parts == 1])
def test_a_checkpoint_is_taken_over_whole(name, tmp_path):
    folder = copy(name, tmp_path)
    (folder / "result.json").unlink()
    before = stored(folder / "checkpoint.json")
    after = runner.record_failure(INSTANCES[name], runner.Options(folder), "no work is done here")
    for field in ("status", "value", "lower", "upper", "evidence", "answers", "count", "history", "census"):
        assert after.get(field) == before.get(field)


def test_a_proof_of_the_old_encoding_is_made_again_on_request(tmp_path):
    instance, folder = INSTANCES["proof"], copy("proof", tmp_path)
    result = solve(instance, out=folder, engine="sat")
    assert "upper" in audit_result(instance, result, folder).checked


@pytest.mark.parametrize(
    ("name", "counts"), [("half-packing", (7264, 477)), ("half-crosses", (348, 32)), ("half-cover", (8, 2))]
)
def test_a_half_finished_search_carries_on_with_more_memory(name, counts, tmp_path):
    instance, folder = HALF_FINISHED[name], copy(name, tmp_path)
    result = solve(instance, out=folder, memory_limit_mb=2000)
    assert (result["count"], result["count_distinct"]) == counts
    assert result["positions"] < solve(instance)["positions"]
    assert not (folder / "set-aside").exists()


def test_a_half_finished_split_run_carries_on(tmp_path):
    """Part 0 is kept, part 1 was stopped half way, and part 2 was never begun."""
    instance, folder = HALF_FINISHED["half-split"], copy("half-split", tmp_path)
    kept = RELEASE / "records/parts/half-split.json"
    for number in (2, 1):
        runner.solve(
            instance, runner.Options(folder / f"parts/{number}", part=Part(number, 3), kept_parts=kept)
        )
    result = merge_parts(instance, folder, load_parts(kept, instance))
    assert (result["count"], result["count_distinct"]) == (7264, 477)


@pytest.mark.parametrize("name", ["split", "split-crosses", "split-cover"])
def test_stored_parts_merge_with_a_new_one(name, tmp_path):
    instance, folder = INSTANCES[name], copy(name, tmp_path)
    before = stored(folder / "result.json")
    shutil.rmtree(folder / "parts/1")
    runner.solve(instance, runner.Options(folder / "parts/1", part=Part(1, instance.settings.parts)))
    after = merge_parts(instance, folder)
    for field in ("status", "count", "count_distinct", "census"):
        assert after.get(field) == before.get(field)


def test_records_open():
    records = RELEASE / "records"
    assert [record["value"] for record in load_records(records).values()] == [42]
    assert [run.result["status"] for run in load_runs(records).values()] == ["optimal", "infeasible"]
    assert [one["verdict"] for one in load_confirmations(records).values()] == ["confirmed"]


def test_the_earliest_results_gain_the_fields_that_they_lack():
    path = RELEASE.with_name("earliest.json")
    assert not {"placements", "processor_seconds"} & stored(path).keys()
    result = read_any_result(path)
    assert len(result["placements"]) == 6 and result["answers"][0]["placements"] == result["placements"]
