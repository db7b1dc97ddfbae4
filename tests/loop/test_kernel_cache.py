"""The cache of compiled kernels, in real separate processes. A tiny kernel stands in for the slow ones."""

import os
import subprocess
import sys

import pytest

KERNEL = """
from gridproof.pipeline.jit.decorators import kernel, step

@step
def last_of(board):
    return board.rows[len(board.rows) - 1] + board.after

@kernel
def last(boards):
    return last_of(boards[0])
"""
SCRIPT = """
import sys
import numpy as np
from kernels.sizes import last

for size in map(int, sys.argv[1:]):
    boards = np.zeros(1, [("rows", np.int64, (size,)), ("after", np.int64)])
    boards["rows"], boards["after"] = np.arange(size), 100
    print(last(boards), "compiled" if last.stats.cache_misses else "loaded")
    last.stats.cache_misses.clear()
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "kernels").mkdir()
    (tmp_path / "kernels/sizes.py").write_text(KERNEL)
    (tmp_path / "script.py").write_text(SCRIPT)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}

    def run(*sizes):
        command = [sys.executable, tmp_path / "script.py", *map(str, sizes)]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    return run


def lines(process):
    return process.communicate()[0].splitlines()


@pytest.mark.slow
def test_sizes_compiled_apart_and_at_once_keep_their_own_code(start, tmp_path):
    racing = [start(size) for size in (3, 5, 3)]
    assert [lines(process)[0].split()[0] for process in racing] == ["102", "104", "102"]
    assert lines(start(3, 5)) == ["102 loaded", "104 loaded"]
    assert lines(start(5, 3)) == ["104 loaded", "102 loaded"]

    one, other = sorted((tmp_path / "cache/gridproof").iterdir())
    other.write_bytes(one.read_bytes())
    one.write_bytes(one.read_bytes()[:-1])
    assert lines(start(3, 5)) == ["102 compiled", "104 compiled"]

    (tmp_path / "kernels/sizes.py").write_text(KERNEL.replace("+ board.after", "- board.after"))
    assert lines(start(3)) == ["-98 compiled"]


def test_a_cache_that_cannot_be_written_costs_only_the_compilation(start, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert lines(start(3)) == ["102 compiled"]
