"""The settled parts of a split run, kept in records/parts/ and merged with parts solved elsewhere."""

import shutil
from pathlib import Path

import pytest
from commands import stored

from gridproof import InputError, load_instance
from gridproof.pipeline.cli import main
from gridproof.pipeline.config import with_settings
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.loop import runner
from gridproof.pipeline.records.kept_parts import keep_parts, load_parts
from gridproof.pipeline.workflow.merge import merge_parts

RELEASE = Path(__file__).parents[1] / "released/40525f3"
CONFIG = "config/config.yaml"


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "copy"))


def keep_only(name, number):
    """As on a machine that has solved just this part."""
    shutil.rmtree("results")
    shutil.copytree(RELEASE / f"results/{name}/parts/{number}", f"results/{name}/parts/{number}")
    assert main(["keep", CONFIG, name]) == 0
    shutil.rmtree(f"results/{name}")
    return Path(f"records/parts/{name}.json")


@pytest.mark.parametrize("name", ["split", "split-crosses"])
def test_parts_kept_one_by_one_merge_as_the_whole_run_did(name):
    instance, whole = load_instance(CONFIG, name), stored(RELEASE / f"results/{name}/result.json")
    for number in range(instance.settings.parts):
        path = keep_only(name, number)
    merged = merge_parts(instance, Path("nowhere"), load_parts(path, instance))
    for field in ("status", "count", "count_distinct", "positions", "census"):
        assert merged.get(field) == whole.get(field)
    assert all(part["kept_on"] for part in merged["parts"])


def test_kept_parts_outlive_an_edit_that_leaves_them_as_they_are():
    path, instance = keep_only("split", 1), load_instance(CONFIG, "split")
    edits = {"time_limit": 999, "memory_limit_mb": 4000, "random_seed": 3, "engine": "auto"}
    assert list(load_parts(path, with_settings(instance, edits))) == [1]
    assert load_parts(path, with_settings(instance, {"parts": 4})) == {}
    assert load_parts(path, with_settings(instance, {"scan_order": "rows"})) == {}


def test_the_parts_of_another_division_are_set_aside():
    path, instance = keep_only("split-crosses", 1), load_instance(CONFIG, "split-crosses")
    other = with_settings(instance, {"parts": 3})
    runner.solve(other, runner.Options(Path("other/parts/2"), part=Part(2, 3)))
    keep_parts(path, other, Path("other"), print)
    assert (list(load_parts(path, instance)), list(load_parts(path, other))) == ([1], [2])
    path = keep_only("split-crosses", 0)
    assert (list(load_parts(path, instance)), list(load_parts(path, other))) == ([0, 1], [2])


def test_parts_of_another_list_of_work_prove_nothing_and_say_so():
    instance = load_instance(CONFIG, "split")
    kept = load_parts(keep_only("split", 1), instance)
    kept[1]["cover"] = kept[1]["cover"] | {"fingerprint": "another"}
    shutil.copytree(RELEASE / "results/split", "results/split", ignore=shutil.ignore_patterns("1"))
    merged = merge_parts(instance, Path("results/split"), kept)
    assert merged["count"] is None and "same list of work" in merged["notes"][0]


def test_an_edited_file_is_caught():
    path = keep_only("split", 0)
    path.write_text(path.read_text().replace('"count": ', '"count": 1'))
    with pytest.raises(InputError, match="changed since it was kept"):
        load_parts(path, load_instance(CONFIG, "split"))


def test_a_part_that_ran_out_of_time_is_not_kept():
    shutil.rmtree("results/split/parts/1")
    Path("results/split/result.json").unlink()
    part = Path("results/split/parts/2/result.json")
    part.write_text(part.read_text().replace('"optimal"', '"feasible"').replace('"settled"', '"time_limit"'))
    main(["keep", CONFIG, "split"])
    assert list(load_parts(Path("records/parts/split.json"), load_instance(CONFIG, "split"))) == [0]
