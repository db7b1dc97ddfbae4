"""What Windows or a Mac lacks or forbids, tried on every system."""

import os
import sys
import threading

import pulp
import pytest
from commands import run_command, stored

from gridproof.pipeline.cli import main
from gridproof.pipeline.engines import ilp
from gridproof.pipeline.launcher.system import command_line, command_words
from gridproof.pipeline.storage import write_atomically

PAIRS = "{puzzle: packing, objective: max-r, board: 4x3, pieces: {A: XX}}"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "pairs.yaml").write_text(PAIRS)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_without_cbc_asking_for_it_is_bad_input(folder, monkeypatch, capsys):
    monkeypatch.setattr(pulp.PULP_CBC_CMD, "pulp_cbc_path", str(folder / "absent"))
    monkeypatch.setattr(ilp, "_has_cbc", ilp._has_cbc.__wrapped__)
    (folder / "cbc.yaml").write_text(PAIRS.replace("board", "ilp_solver: cbc, board"))
    assert main(["solve", "cbc.yaml", "--engine", "ilp"]) == 2
    assert "CBC is missing on this machine; use `ilp_solver: highs`" in capsys.readouterr().err


def test_without_the_compiled_checker_a_proof_is_checked_in_python_and_solve_says_so(folder):
    (folder / "sitecustomize.py").write_text("import sys; sys.modules['cdclkit_native'] = None")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}
    output = run_command("solve", "pairs.yaml", "--engine", "sat", "--out", "out", env=environment).stdout
    assert "pairs: optimal, value 4\n" in output and "proofs are checked in Python" in output
    proof = stored(folder / "out/result.json")["evidence"]["upper"]
    assert proof["kind"] == "checked-proof" and "in Python" in proof["details"]["checker"]


def test_a_command_line_reads_back_as_its_words():
    words = [r"C:\Program Files\drat-trim.exe", r"\\server\мои задачи", r"C:\proofs", "-w"]
    assert command_words(command_line(words)) == words


def test_a_file_is_replaced_although_another_program_is_reading_it(tmp_path):
    file = tmp_path / "result.json"
    write_atomically(file, "old")
    threading.Timer(0.05, file.open().close).start()
    write_atomically(file, "new")
    assert file.read_text() == "new"
