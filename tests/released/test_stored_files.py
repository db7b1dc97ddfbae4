"""Files that a released version wrote. Each folder here is named after that version's commit."""

import shutil
from pathlib import Path

import pytest

from gridproof.pipeline.config import load_config
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.loop import runner
from gridproof.pipeline.records import load_records
from gridproof.pipeline.workflow.merge import merge_parts
from gridproof.reports.site import Entry, build_site

RELEASE = Path(__file__).parent / "a3248b3"
INSTANCES = load_config(RELEASE / "config.yaml").instances


# The narrow board needs a kernel that no quick test compiles.
@pytest.mark.parametrize(
    ("name", "count"), [("square", 7264), pytest.param("narrow", 7936, marks=pytest.mark.slow)]
)
def test_a_stored_part_merges_with_a_new_one(name, count, tmp_path):
    folder = shutil.copytree(RELEASE / name, tmp_path / name)
    runner.solve(INSTANCES[name], runner.Options(folder / "parts/1", part=Part(1, 2)))
    result = merge_parts(INSTANCES[name], folder)
    assert (result["status"], result["count"]) == ("optimal", count)


def test_a_stored_checkpoint_is_carried_on_from_and_shown(tmp_path):
    folder = shutil.copytree(RELEASE / "square/parts/0", tmp_path / "part")
    result = runner.solve(INSTANCES["square"], runner.Options(folder, part=Part(0, 2)))
    assert (result["count"], result["positions"]) == (3440, 0)
    build_site([Entry("square", result, folder)], tmp_path / "site")
    assert "3440" in (tmp_path / "site/instances/square.html").read_text()


def test_a_stored_record_opens():
    assert [record["value"] for record in load_records(RELEASE).values()] == [9]
