"""The settled parts of a split run, kept in records/parts/ and merged with parts solved elsewhere."""

import shutil
from pathlib import Path

import pytest
from commands import stored

from gridproof import InputError, load_instance
from gridproof.pipeline.cli import main
from gridproof.pipeline.config import with_settings
from gridproof.pipeline.records.kept_parts import load_parts
from gridproof.pipeline.workflow.merge import merge_parts

RELEASE = Path(__file__).parents[1] / "released/fe8895c"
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
    for field in ("status", "count", "count_distinct", "positions", "cover", "census"):
        assert merged.get(field) == whole.get(field)
    assert all(part["kept_on"] for part in merged["parts"])


def test_kept_parts_outlive_a_new_time_limit_but_not_a_new_division():
    path, instance = keep_only("split", 1), load_instance(CONFIG, "split")
    assert list(load_parts(path, with_settings(instance, {"time_limit": 999}))) == [1]
    assert load_parts(path, with_settings(instance, {"parts": 4})) == {}
    assert load_parts(path, with_settings(instance, {"scan_order": "rows"})) == {}


def test_parts_of_another_list_of_work_prove_nothing_and_say_so():
    instance = load_instance(CONFIG, "split")
    kept = load_parts(keep_only("split", 1), instance)
    kept[1]["cover"] = kept[1]["cover"] | {"fingerprint": "another"}
    shutil.copytree(RELEASE / "results/split", "results/split", ignore=shutil.ignore_patterns("1"))
    merged = merge_parts(instance, Path("results/split"), kept)
    assert merged["count"] is None and "same list of work" in merged["notes"][0]


def test_an_edited_file_is_caught():
    path = keep_only("split", 0)
    path.write_text(path.read_text().replace("2144", "2145"))
    with pytest.raises(InputError, match="changed since it was kept"):
        load_parts(path, load_instance(CONFIG, "split"))


def test_a_part_that_ran_out_of_time_is_not_kept():
    shutil.rmtree("results/split/parts/1")
    Path("results/split/result.json").unlink()
    part = Path("results/split/parts/2/result.json")
    part.write_text(part.read_text().replace('"optimal"', '"feasible"').replace('"settled"', '"time_limit"'))
    main(["keep", CONFIG, "split"])
    assert list(load_parts(Path("records/parts/split.json"), load_instance(CONFIG, "split"))) == [0]
