import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from commands import descendants, is_gone, posix_only, press_ctrl_c, run_command, started, stored, wait_for

from gridproof import __version__
from gridproof.pipeline.config import load_config
from gridproof.pipeline.workbench.opening import read_opening


def test_version(gridproof):
    assert gridproof("--version")[:2] == (0, f"gridproof {__version__}\n")


def test_solve_prints_what_it_stores_and_verify_accepts_it(gridproof):
    status, output, _ = gridproof("solve row.yaml --json --out out --random-seed 7 --start-from near.txt")
    result = json.loads(output)
    assert (status, result["status"], result["value"], result["random_seed"]) == (0, "optimal", 16, 7)
    assert result["command"] == "gridproof solve row.yaml --random-seed 7 --start-from near.txt"
    assert result == json.loads(Path("out/result.json").read_text())
    status, output, _ = gridproof("verify row.yaml out/result.json")
    assert (status, output) == (0, f"{Path('out/result.json')}: valid, value 16\n")


def test_a_result_whose_proof_was_not_kept_still_verifies(gridproof):
    before = set(Path().iterdir())
    output = gridproof("solve config.yaml --instance pair --json").output
    assert set(Path().iterdir()) == before
    Path("result.json").write_text(output)
    assert gridproof("verify config.yaml --instance pair result.json").status == 0


def test_solve_shows_the_moves_in_their_order(gridproof):
    output = gridproof("solve config.yaml --instance pair").output
    assert output.startswith("pair: optimal, value 3\n")
    assert output.splitlines()[-1] in ("X X 1", "1 X X")


def test_verify_names_what_is_wrong(gridproof):
    status, output, _ = gridproof("verify row.yaml illegal.txt --json")
    verdict = json.loads(output)
    assert (status, verdict["valid"], verdict["value"]) == (1, False, None)
    assert verdict["errors"]


def test_verify_ranks_a_contest_even_with_an_unreadable_entry(gridproof):
    status, output, _ = gridproof("verify row.yaml near.txt absent.txt far.txt --json")
    ranking = [(entry["file"], entry["rank"], entry["value"]) for entry in json.loads(output)]
    assert (status, ranking) == (1, [("far.txt", 1, 9), ("near.txt", 2, 1), ("absent.txt", None, None)])


@pytest.mark.parametrize(("kind", "mark"), [("cnf", "p cnf "), ("lp", "Subject To")])
def test_export_prints_the_file(gridproof, kind, mark):
    status, output, _ = gridproof(f"export row.yaml --format {kind} --bound 9")
    assert status == 0 and mark in output


def test_draw_shows_the_puzzle_or_its_answer(gridproof):
    assert gridproof("draw row.yaml --out pictures/puzzle.svg").status == 0
    assert gridproof("draw row.yaml far.txt --out pictures/answer.svg").status == 0
    assert Path("pictures/puzzle.svg").read_text() != Path("pictures/answer.svg").read_text()


def test_init_writes_a_config_that_loads_and_never_overwrites_one(gridproof):
    assert gridproof("init new").status == 0
    assert load_config("new/config/config.yaml").instances
    assert gridproof("init new").status == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve absent.yaml", "absent.yaml"),
        ("solve config.yaml --instance pear", "did you mean `pair`"),
        ("solve row.yaml --time-limit -1", "time_limit"),
        ("solve row.yaml --time-limit nan", "time_limit"),
        ("solve row.yaml --threads 0", "threads"),
        ("solve row.yaml --engine quick", "--engine"),
        ("solve row.yaml --start-from illegal.txt", "illegal.txt"),
        ("solve row.yaml --out near.txt", "output folder"),
        ("verify row.yaml absent.txt", "absent.txt"),
        ("draw row.yaml --out picture.gif", ".svg"),
        ("draw row.yaml illegal.txt --out picture.svg", "not legal"),
        ("export row.yaml --format cnf --out absent/row.cnf", "cannot be written"),
        ("init near.txt", "cannot be written"),
        ("run", "gridproof init"),
        ("run --configfile row.yaml", "row.yaml"),
    ],
)
def test_bad_input_exits_2_with_its_cause(gridproof, line, cause):
    status, output, messages = gridproof(line)
    assert (status, output) == (2, "")
    assert cause in messages


@posix_only
def test_a_file_name_cannot_steer_the_terminal(gridproof):
    Path("\x1b[2J.txt").write_text("A.a...")
    assert gridproof("verify row.yaml \x1b[2J.txt").output == "\\x1b[2J.txt: valid, value 1\n"


def test_no_heavy_library_loads_before_the_input_is_checked():
    script = (
        "import sys, gridproof; gridproof.solve\n"
        "from gridproof.pipeline.cli import draw, export, record, run, solve, unique, verify\n"
        "print(*{'numba', 'matplotlib', 'pysat', 'pulp', 'snakemake'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_solve_takes_a_whole_sweep(tmp_path):
    (tmp_path / "seeds.yaml").write_text("{puzzle: crosses, sweep: {cells: 4}, engine: search}")
    run = run_command("solve", tmp_path / "seeds.yaml", "--out", tmp_path / "out", "--threads", 1)
    rows = [line.split() for line in run.stdout.splitlines()[1:]]
    assert (run.returncode, len(rows)) == (0, 5)
    assert ["seeds-4O", "23", "optimal", "XX/XX"] in rows
    assert (tmp_path / "out/seeds-4O/result.json").exists()


def test_a_sweep_as_csv_has_plain_numbers_and_both_counts(gridproof):
    Path("007.yaml").write_text(
        "{puzzle: packing, objective: count, pieces: {A: XX}, sets: 1, engine: sat,"
        " sweep: {boards: [1x1, 3x3]}}"
    )
    rows = list(csv.DictReader(gridproof("solve 007.yaml --csv --threads 1").output.splitlines()))
    columns = ("instance", "width", "status", "value", "count", "count_distinct")
    assert [[row[column] for column in columns] for row in rows] == [
        ["007-1x1", "1", "impossible", "", "0", "0"],
        ["007-3x3", "3", "counted", "", "12", "2"],
    ]


def test_solve_says_solved_and_prints_a_command_that_opens_the_answer(gridproof, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "cache")
    Path("any.yaml").write_text(Path("row.yaml").read_text().replace("max-r", "any"))
    _, output, messages = gridproof("solve any.yaml")
    assert output.startswith("any: solved\n")
    opening = read_opening(Path(messages.split("gridproof edit ")[1].strip()), None, None)
    assert opening.answer["layout"] == output.splitlines()[-1:]


def test_redirected_output_is_utf_8_whatever_the_locale(tmp_path):
    (tmp_path / "row.yaml").write_text("{puzzle: packing, objective: any, board: 3x1, pieces: {A: X}}")
    (tmp_path / "Иван Петров.txt").write_text("A.a")
    script = "import sys; sys.stdout.reconfigure(encoding='cp1252'); import gridproof.__main__"
    command = [sys.executable, "-c", script, "verify", "row.yaml", "Иван Петров.txt"]
    assert subprocess.check_output(command, cwd=tmp_path, encoding="utf-8") == "Иван Петров.txt: valid\n"
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert subprocess.check_output(command, cwd=tmp_path, env=narrow).startswith(b"\\u0418")


def test_an_interrupted_sweep_saves_and_leaves_no_process(tmp_path):
    (tmp_path / "boards.yaml").write_text(
        "{puzzle: packing, objective: max-pieces, engine: sat, sweep: {boards: [12x12, 13x11, 14x10]}}"
    )
    with started("solve", tmp_path / "boards.yaml", "--threads", 2, "--out", tmp_path) as run:
        wait_for(lambda: stored(tmp_path / "boards-12x12/result.json"))
        processes = descendants(run)
        press_ctrl_c(run)
        assert run.wait() == 130
        assert "not finished" in run.stdout.read()
    assert stored(tmp_path / "boards-12x12/result.json")["stopped_by"] == "interrupted"
    wait_for(lambda: all(map(is_gone, processes)))
