"""Real solvers in real processes, stopped in every rude way."""

import json
import os
import signal
import subprocess
import sys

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

from gridproof.pipeline.launcher.family import Family

# SAT finds answers at once here, and could never finish.
ENDLESS = "{puzzle: packing, objective: count, board: 8x8, pieces: [L, P], keep: 3, engine: sat}"
HARD = "{puzzle: packing, objective: any, board: 8x8, pieces: [F, L, T, U, X], r_at_most: 0, ilp_solver: cbc}"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "endless.yaml").write_text(ENDLESS)
    (tmp_path / "hard.yaml").write_text(HARD)
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def solving(file="endless.yaml", *flags):
    return started("solve", file, "--out", "out", "--time-limit", 600, "--json", *flags)


def assert_nothing_is_left(processes, folder):
    assert processes
    wait_for(lambda: all(map(is_gone, processes)))
    wait_for(lambda: not any((folder / "temporary").iterdir()))


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (press_ctrl_c, 130),
        pytest.param(subprocess.Popen.terminate, 128 + signal.SIGTERM, marks=posix_only),
        (subprocess.Popen.kill, None),
    ],
)
def test_a_signal_loses_no_answer_and_the_same_command_carries_on(folder, stop, status):
    with solving() as run:
        layout = wait_for(lambda: stored(folder / "out/result.json").get("layout"))
        processes = descendants(run)
        stop(run)
        output, messages = run.communicate()
    assert_nothing_is_left(processes, folder)
    assert "Traceback" not in messages
    if status:
        assert (run.returncode, json.loads(output)["stopped_by"]) == (status, "interrupted")
    again = run_command("solve", "endless.yaml", "--out", "out", "--time-limit", 0.001, "--json")
    assert json.loads(again.stdout)["layout"] == layout


def test_kill_9_leaves_no_paused_solver_and_no_cbc(folder):
    with solving("hard.yaml", "--engine", "ilp", "--threads", 2) as run:
        wait_for(lambda: solvers_of(run) and descendants(run, "solverdir"))
        solver, processes = solvers_of(run)[0], descendants(run)
        Family(solver.pid).set_paused(True)
        run.kill()
        run.wait()
    assert_nothing_is_left(processes, folder)


def test_a_killed_solver_fails_the_run_in_words(folder):
    with solving() as run:
        wait_for(lambda: stored(folder / "out/result.json").get("layout"))
        processes = descendants(run)
        solvers_of(run)[0].kill()
        output, messages = run.communicate()
    assert_nothing_is_left(processes, folder)
    assert (run.returncode, json.loads(output)["status"]) == (3, "feasible")
    assert "sat engine failed" in messages and "Traceback" not in messages


@posix_only
def test_writes_that_fail_midway_leave_no_half_written_file(folder):
    import resource

    def with_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    (folder / "one.yaml").write_text(ENDLESS.replace("keep: 3", "stop_after: 1"))
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    run = run_command("solve", "one.yaml", "--out", "out", "--json", preexec_fn=with_no_room, env=environment)
    assert (run.returncode, json.loads(run.stdout)["status"]) == (3, "feasible")
    assert "Cannot save" in run.stderr
    assert {file.name for file in (folder / "out").iterdir()} <= {".lock"}


def test_a_script_needs_no_main_guard(folder):
    (folder / "script.py").write_text(
        "import gridproof\n"
        "print('started')\n"
        "print(gridproof.solve(gridproof.load_instance('endless.yaml'), stop_after=2)['stopped_by'])\n"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "started\nstop_after\n"
