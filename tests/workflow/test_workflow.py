"""The real workflow, on a small config."""

import gzip
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from commands import (
    descendants,
    is_gone,
    posix_only,
    press_ctrl_c,
    run_command,
    solvers_of,
    started,
    stored,
    wait_for,
)

from gridproof.pipeline.cli import main

CHECKOUT = Path(__file__).parents[2]
CONFIG = """
defaults: {engine: sat, time_limit: 200}
instances:
  row: {title: "Twins' $HOME {row}", puzzle: packing, objective: max-r, board: 6x1, pieces: {A: X}}
  split: {puzzle: packing, objective: min-r, board: 4x3, pieces: {A: XX}, r_at_least: 2, parts: 2}
  tight: {puzzle: packing, objective: any, board: 3x3}
"""
LONG = "instances: {later: {title: Hours of work, puzzle: packing, objective: any, board: 4x4}}"
ENDLESS = """
instances:
  tight: {puzzle: packing, objective: any, board: 3x3}
  endless: {puzzle: packing, objective: count, board: 8x8, pieces: [L, P], engine: sat, time_limit: 600}
"""


def write_config(folder, text, name="config.yaml"):
    (folder / "config").mkdir(exist_ok=True)
    (folder / "config" / name).write_text(text)


def snakemake(folder, *arguments):
    command = [sys.executable, "-m", "snakemake", *arguments, "--directory", folder]
    return subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)


def planned_jobs(folder):
    run = run_command("run", "--dry-run", cwd=folder)
    assert run.returncode == 0, run.stderr
    return set(re.findall(r"^Job \d+: (.*)", run.stdout + run.stderr, re.MULTILINE))


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project's folder")
    write_config(folder, CONFIG)
    write_config(folder, LONG, "long.yaml")
    run = snakemake(folder, "all")
    assert run.returncode == 0, run.stderr
    return folder


@pytest.fixture
def solved(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "copy")


def test_all_solves_the_main_config_and_builds_the_site(first_run):
    results = {path.parent.name: stored(path) for path in first_run.glob("results/*/result.json")}
    figures = {name: (result["status"], result["value"]) for name, result in results.items()}
    assert figures == {"row": ("optimal", 16), "split": ("optimal", 4), "tight": ("infeasible", None)}
    assert "$HOME {row}" in (first_run / "results/site/index.html").read_text()


def test_every_stage_leaves_its_file(first_run):
    folder = first_run / "results/row"
    assert stored(folder / "verification.json")["verdict"] == "valid"
    assert b"p cnf " in gzip.decompress((folder / "model.cnf.gz").read_bytes())
    assert b"Subject To" in gzip.decompress((folder / "model.lp.gz").read_bytes())
    assert (folder / "answer.png").read_bytes().startswith(b"\x89PNG")
    assert "row: optimal, value 16" in (folder / "logs/solve.log").read_text()


def test_the_proofs_of_a_split_instance_check_again(first_run):
    assert stored(first_run / "results/split/result.json")["evidence"]["lower"]["kind"] == "checked-proof"
    run = run_command(
        "verify", "config/config.yaml", "--instance", "split", "results/split/result.json", cwd=first_run
    )
    assert run.returncode == 0, run.stdout


def test_a_second_run_does_nothing_but_show_the_table_and_the_site(solved):
    shutil.rmtree(solved / ".snakemake")
    run = run_command("run", cwd=solved)
    assert (run.returncode, run.stderr) == (0, "")
    lines = run.stdout.strip().splitlines()
    assert lines[1].split() == ["row", "16", "optimal", "valid", "-"]
    assert lines[3].split()[:3] == ["tight", "-", "impossible"]
    assert lines[-1] == str(solved / "results/site/index.html")


def test_an_edit_reruns_one_instance_even_with_snakemakes_memory_gone(solved):
    shutil.rmtree(solved / ".snakemake")
    write_config(solved, CONFIG.replace("6x1", "7x1").replace("tight: {", "tight: {published: 3, "))
    assert planned_jobs(solved) == {"Solving row", "Building the site"}


def test_a_new_title_solves_nothing(solved):
    write_config(solved, CONFIG.replace("Twins'", "Renamed"))
    assert planned_jobs(solved) == {"Building the site"}


def test_a_setting_on_the_command_line_replaces_the_configs(solved):
    run = run_command("run", "results/tight/result.json", "--config", "time_limit=7", cwd=solved)
    result = stored(solved / "results/tight/result.json")
    assert result["instance"]["time_limit"] == 7 and "time_limit=7" in result["command"]
    assert run.stdout.splitlines()[-1] == str(solved / "results/tight/result.json")
    assert len((run.stdout + run.stderr).splitlines()) < 10


@pytest.mark.slow
def test_damage_is_repaired_or_reported(solved):
    tight = solved / "results/tight/result.json"
    tight.write_text(tight.read_text().replace('"status"', '"statue"'))
    next(solved.glob("results/split/parts/0/*.drat.gz")).write_bytes(gzip.compress(b"junk"))
    run = run_command("run", cwd=solved)
    assert run.returncode == 0 and "Traceback" not in run.stderr
    assert stored(tight)["status"] == "infeasible"
    assert "The result of split is rejected" in run.stderr
    assert re.search("^split .* rejected", run.stdout, re.MULTILINE)


@pytest.mark.slow
def test_kept_parts_are_not_solved_again_in_another_clone(solved):
    (solved / "results/split/result.json").unlink()
    shutil.rmtree(solved / "results/split/parts/1")
    assert "kept 1 of 2 parts" in run_command("keep", "config/config.yaml", "split", cwd=solved).stdout
    shutil.rmtree(solved / "results")
    run_command("run", "results/split/verification.json", cwd=solved)
    assert [path.name for path in solved.glob("results/split/parts/*")] == ["1"]
    result = stored(solved / "results/split/result.json")
    assert (result["status"], result["value"]) == ("optimal", 4)
    assert result["evidence"]["lower"]["kind"] == "solver-claim"
    assert stored(solved / "results/split/verification.json")["verdict"] == "valid"


def test_results_of_the_released_version_are_not_solved_again(tmp_path):
    folder = shutil.copytree(
        CHECKOUT / "tests/released/40525f3", tmp_path / "copy", copy_function=shutil.copy
    )
    assert not any(job.startswith("Solving") for job in planned_jobs(folder))


def test_a_lost_part_is_solved_again_alone(solved):
    shutil.rmtree(solved / "results/split/parts/1")
    expected = {"Solving part 1 of split", "Merging the parts of split", "Building the site"}
    assert planned_jobs(solved) == expected


@pytest.mark.slow
def test_long_results_and_records_join_the_site(solved):
    (solved / "entry.txt").write_text("A...a.")
    run_command(
        "record", "config/config.yaml", "entry.txt", "--instance", "row", "--by", "entry-a", cwd=solved
    )
    assert run_command("run", "long", cwd=solved).returncode == 0
    pages = "".join(page.read_text() for page in solved.glob("results/site/**/*.html"))
    assert "Hours of work" in pages and "entry-a" in pages and "$HOME {row}" in pages


def test_a_bad_config_stops_bare_snakemake_before_any_job(solved):
    before = (solved / "results/row/result.json").read_bytes()
    write_config(solved, CONFIG.replace("board: 6x1", "borad: 7x1"))
    run = snakemake(solved, "all")
    assert run.returncode == 2
    assert "did you mean `board`" in run.stderr and "Traceback" not in run.stderr
    assert (solved / "results/row/result.json").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--config time_limt=3", "did you mean `time_limit`"),
        ("results/rwo/result.json", "no instance 'rwo'"),
        ("--no-such-option", "unrecognized arguments"),
    ],
)
def test_bad_arguments_end_with_status_2_and_touch_nothing(tmp_path, monkeypatch, capsys, arguments, message):
    write_config(tmp_path, CONFIG)
    monkeypatch.chdir(tmp_path)
    assert main(["run", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["config"]


def test_a_home_folder_that_cannot_be_written_does_not_matter(solved):
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(solved / "config/config.yaml"))
    run = run_command("run", cwd=solved, env=os.environ | homes)
    assert (run.returncode, run.stderr) == (0, "")


def test_a_target_that_no_rule_makes_is_named(solved):
    run = run_command("run", "results/row/answer.bmp", cwd=solved)
    assert run.returncode == 1 and "answer.bmp" in run.stderr


def test_an_interrupted_build_leaves_the_old_site(solved):
    log = solved / "results/.site.log"
    log.unlink()
    with started("run", "--forcerun", "site", cwd=solved) as run:
        wait_for(log.exists)
        run.terminate()
        run.communicate()
    assert "$HOME {row}" in (solved / "results/site/index.html").read_text()


def wait_for_an_answer(folder):
    return wait_for(lambda: stored(folder / "results/endless/checkpoint.json").get("layout"))


@pytest.mark.slow
def test_a_job_that_dies_leaves_a_failure_record_and_is_tried_again(tmp_path):
    write_config(tmp_path, ENDLESS)
    with started("run", cwd=tmp_path) as run:
        layout = wait_for_an_answer(tmp_path)
        solvers_of(run)[0].parent().kill()
        _, messages = run.communicate()
    failure = stored(tmp_path / "results/endless/result.json")
    assert (failure["layout"], failure["stopped_by"]) == (layout, "error")
    assert "endless failed" in messages and "its process ended" in failure["error"]
    assert (tmp_path / "results/site/index.html").exists()
    assert planned_jobs(tmp_path) == {"Solving endless", "Building the site"}


@pytest.mark.parametrize(
    "stop", [press_ctrl_c, pytest.param(subprocess.Popen.terminate, marks=posix_only), subprocess.Popen.kill]
)
@pytest.mark.slow
def test_stopping_snakemake_stops_its_jobs_and_keeps_their_work(tmp_path, stop):
    write_config(tmp_path, ENDLESS)
    with started("run", "results/endless/result.json", cwd=tmp_path) as run:
        layout = wait_for_an_answer(tmp_path)
        processes = descendants(run)
        stop(run)
        wait_for(lambda: all(map(is_gone, processes)))
        _, messages = run.communicate()
    assert "Traceback" not in messages and "failed" not in messages
    saved = stored(tmp_path / "results/endless/checkpoint.json")
    assert (saved["layout"], saved["stopped_by"]) == (layout, "interrupted")
    again = run_command("run", "--dry-run", cwd=tmp_path)
    assert "Solving endless" in again.stdout + again.stderr
    assert ("gridproof run --unlock" in again.stderr) == (stop is subprocess.Popen.kill)
