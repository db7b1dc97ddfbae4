"""A cached kernel is used only while all that went into it is unchanged."""

import subprocess
import sys
from collections import namedtuple
from types import ModuleType

import numba
import numpy as np
import pytest
from llvmlite import ir
from searching import packing, search

from gridproof.pipeline.jit.seal import digest_of

SOURCE = """
from gridproof.pipeline.jit.decorators import inline, step

def adding(amount):
    return inline(lambda number: number + amount)

add = adding(1)

@inline
def innermost(number, factor=2):
    return add(number) * factor * TABLE[0] * elsewhere.USED

@step
def inner(number):
    return sum([innermost(each) for each in range(number)])

def outer(number):
    return inner(number)
"""
ELSEWHERE = {"USED": 3, "UNUSED": 4}
# The rows U and X change places before the kernels' module reads them.
WITH_ROWS_EXCHANGED = """
import sys
from gridproof.encodings.packing import pieces

if sys.argv[1] == "exchanged":
    order = [{"U": "X", "X": "U"}.get(letter, letter) for letter in pieces.PENTOMINOES]
    pieces.PENTOMINOES = {letter: pieces.PENTOMINOES[letter] for letter in order}

import gridproof
from gridproof.pipeline.jit.watching import Watcher, watched_by

class Refusing(Watcher):
    def is_missing(self):
        sys.exit("not in the cache")

from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.walker import Walker

keys = {"board": "7x7", "pieces": list("LPTU"), "same_orientation": True, "objective": "count"}
problem = Problem(gridproof.build_instance(puzzle="packing", **keys).puzzle, "rows")
walker = Walker(problem, problem.start)
with watched_by(Refusing() if sys.argv[2] == "load" else Watcher()):
    walker.advance(10**9, 0)
print(walker.state["count"])
"""


def seal(source=SOURCE, table=(1, 2), signature=(), **values):
    elsewhere = ModuleType("elsewhere")
    vars(elsewhere).update(ELSEWHERE | values)
    names = {"__name__": "made_up", "TABLE": np.array(table), "elsewhere": elsewhere}
    exec(source, names)
    return digest_of(names["outer"], signature)


@pytest.mark.parametrize(
    "change",
    [
        {"table": (2, 1)},
        {"table": (1.0, 2.0)},
        {"USED": 5},
        {"source": SOURCE.replace("* factor", "+ factor")},
        {"source": SOURCE.replace("factor=2", "factor=3")},
        {"source": SOURCE.replace("adding(1)", "adding(2)")},
        {"source": SOURCE.replace("@step", "@inline")},
    ],
)
def test_the_seal_covers_called_code_and_its_values(change):
    assert seal(**change) != seal()


def test_the_seal_leaves_out_what_is_not_compiled():
    assert seal("# A remark.\nOTHER = 1\n" + SOURCE.replace("number", "n"), UNUSED=5) == seal()


def test_the_seal_covers_the_order_of_an_arguments_fields():
    one, other = (numba.typeof(namedtuple("Pair", fields)(1, 2)) for fields in ("a b", "b a"))
    assert seal(signature=(one,)) != seal(signature=(other,))


def test_what_the_compiler_remembers_leaves_the_seal_as_it_was():
    """Or a kernel would be saved under a name that no later run looks for."""
    llvm_type = ir.VectorType(ir.IntType(8), 3)
    before = seal(USED=llvm_type)
    assert str(llvm_type) == "<3 x i8>"
    assert seal(USED=llvm_type) == before


def count(rows, mode):
    command = [sys.executable, "-c", WITH_ROWS_EXCHANGED, rows, mode]
    process = subprocess.run(command, capture_output=True, text=True)
    return (process.stdout + process.stderr).strip()


@pytest.mark.slow  # the first time, it compiles the walk once more
def test_a_real_kernel_is_not_loaded_for_another_table_of_pentominoes():
    puzzle = packing(board="7x7", pieces=list("LPTU"), same_orientation=True, objective="count")
    assert search(puzzle, search_mode="exhaustive", scan_order="rows")["count"] == 32
    assert count("as they are", "load") == "32"
    assert count("exchanged", "compile") == "32"
