"""Exported files, read back by solvers that know nothing else about the puzzle."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace

import highspy
import pulp
import pytest
from brute_force import solve_plainly
from pysat.formula import CNF
from pysat.solvers import Glucose4

from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import cells_of
from gridproof.encodings.packing import Packing, PieceSet
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.export import answer_from_model, export
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import check

BOARD = Packing(
    "any", (4, 3), cells_of(["XXXX"] * 3), (PieceSet({"D": cells_of("XX"), "V": cells_of("XX/X.")}),) * 2
)
PUZZLES = [
    *(replace(BOARD, objective=name) for name in ("min-r", "max-r", "max-free-region", "max-pieces")),
    Crosses("max-crosses", cells_of("XX")),
    Crosses("min-crosses", cells_of("XX/X.")),
]


def model_of_cnf(text, folder):
    with Glucose4(bootstrap_with=CNF(from_string=text)) as solver:
        return {literal for literal in solver.get_model() if literal > 0} if solver.solve() else None


def model_of_lp(text, folder):
    (folder / "model.lp").write_text(text)
    solver = highspy.Highs()
    solver.setOptionValue("threads", 1)  # as the engines do, since a process must keep to one number
    solver.silent()
    assert solver.readModel(str(folder / "model.lp")) == highspy.HighsStatus.kOk
    solver.run()
    if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return None
    values = zip(solver.getLp().col_names_, solver.getSolution().col_value, strict=True)
    return {int(name[1:]) for name, value in values if name[0] == "x" and value > 0.5}


def best_value(puzzle):
    return puzzle.criterion.sense * max(puzzle.criterion.sense * value for value, _ in solve_plainly(puzzle))


@pytest.mark.parametrize(("format", "model_of"), [("cnf", model_of_cnf), ("lp", model_of_lp)])
@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.objective)
def test_the_bound_separates_the_optimum_from_one_better(puzzle, format, model_of, tmp_path):
    instance, best = Instance("a\nname", puzzle), best_value(puzzle)
    answer = answer_from_model(instance, model_of(export(instance, format, best), tmp_path))
    assert check(puzzle.describe(), answer).value == best
    assert model_of(export(instance, format, best + puzzle.criterion.sense), tmp_path) is None


@pytest.mark.parametrize(("format", "model_of"), [("cnf", model_of_cnf), ("lp", model_of_lp)])
@pytest.mark.parametrize("symmetry", ["none", "central"])
def test_the_comments_alone_turn_a_solution_into_a_layout(format, model_of, symmetry, tmp_path):
    puzzle = replace(BOARD, symmetry=symmetry)
    text = export(Instance("test", puzzle), format, None)
    true = model_of(text, tmp_path)
    legend = re.findall(r"(?m)^[c\\] place x?(\d+) (\{.*)$", text)
    placements = [json.loads(place) for variable, place in legend if int(variable) in true]
    assert check(puzzle.describe(), {"placements": placements}).valid


def test_cbc_reads_the_lp_file(tmp_path):
    puzzle = replace(BOARD, objective="max-r")
    (tmp_path / "model.lp").write_text(export(Instance("test", puzzle), "lp", None))
    command = [pulp.PULP_CBC_CMD.pulp_cbc_path, "model.lp", "solve", "solution", "model.sol"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    verdict = (tmp_path / "model.sol").read_text().splitlines()[0].split()
    assert (verdict[0], float(verdict[-1])) == ("Optimal", -best_value(puzzle))


@pytest.mark.parametrize("puzzle", [BOARD, PUZZLES[-1]], ids=lambda puzzle: puzzle.kind)
def test_an_illegal_model_is_not_repaired(puzzle, tmp_path):
    instance = Instance("test", puzzle)
    true = model_of_cnf(export(instance, "cnf", None if puzzle is BOARD else 7), tmp_path)
    extra = 1 + max(variable for variable in range(30) if variable + 1 not in true)
    assert check(puzzle.describe(), answer_from_model(instance, true)).valid
    assert not check(puzzle.describe(), answer_from_model(instance, true | {extra})).valid


def test_a_crosses_export_says_that_it_holds_in_a_window():
    assert "window only" in export(Instance("test", PUZZLES[-1]), "cnf", 7)


def test_a_bound_needs_a_value():
    with pytest.raises(InputError, match="no value to bound"):
        export(Instance("test", BOARD), "cnf", 3)


def test_the_formula_does_not_depend_on_the_process():
    script = (
        "from gridproof.pipeline.config import build_instance\n"
        "from gridproof.pipeline.formats.export import export\n"
        "keys = {'puzzle': 'packing', 'objective': 'max-r', 'board': '5x5', 'pieces': ['L', 'P']}\n"
        "print(export(build_instance(keys), 'cnf', 9))"
    )
    texts = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert texts[0] == texts[1]
