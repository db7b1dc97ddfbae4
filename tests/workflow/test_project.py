from pathlib import Path

import pytest

from gridproof import InputError
from gridproof.pipeline.workflow.project import Project

CHECKOUT = Path(__file__).parents[2]


def write_configs(folder, **names_by_file):
    (folder / "config").mkdir()
    for file, name in names_by_file.items():
        text = f"instances: {{{name}: {{puzzle: crosses, objective: count, seed: XX}}}}"
        (folder / f"config/{file}.yaml").write_text(text)


def test_the_shipped_configs_and_records_are_sound():
    project = Project(CHECKOUT)
    assert project.main
    assert list(project.unknown_names()) == []
    assert set(project.records) <= {instance.puzzle_hash for instance in project.instances.values()}


def test_the_cluster_config_is_sound():
    project = Project(CHECKOUT, [CHECKOUT / "config/cluster.yaml"])
    assert all(project.part_files(name) for name in project.main)


def test_a_chosen_config_replaces_both_usual_ones(tmp_path):
    write_configs(tmp_path, config="a", long="b", other="c")
    assert list(Project(tmp_path, [tmp_path / "config/other.yaml"]).instances) == ["c"]


def test_two_configs_may_not_share_a_folder_name(tmp_path):
    write_configs(tmp_path, config="same", long="Same")
    with pytest.raises(InputError, match="this name too"):
        Project(tmp_path)
