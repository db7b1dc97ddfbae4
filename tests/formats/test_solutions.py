"""What outside solvers write for an exported LP. The files are the real output of CBC and glpsol."""

from pathlib import Path

import highspy
import pytest
from samples import packing

from gridproof import InputError, verify
from gridproof.pipeline.formats.export import export

FILES = Path(__file__).with_name("solutions")
DOMINOES = packing(board="3x2", pieces={"D": "XX"}, objective="max-r")


@pytest.mark.parametrize("name", ["cbc.txt", "glpsol-o.txt", "glpsol-w.txt"])
def test_a_solution_is_an_answer(name):
    assert verify(DOMINOES, FILES / name) == (True, 1, [])


def test_a_solution_of_highs(tmp_path):
    (tmp_path / "model.lp").write_text(export(DOMINOES, "lp", None))
    highs = highspy.Highs()
    highs.setOptionValue("threads", 1)  # as the engines do, since a process must keep to one number
    highs.silent()
    highs.readModel(str(tmp_path / "model.lp"))
    highs.run()
    highs.writeSolution(str(tmp_path / "solution"), 0)
    assert verify(DOMINOES, tmp_path / "solution") == (True, 1, [])


@pytest.mark.parametrize("name", ["cbc-infeasible.txt", "glpsol-empty.txt", "glpsol-relaxed.txt"])
def test_a_file_without_a_solution_is_no_bad_layout(name):
    with pytest.raises(InputError, match="holds no whole-number solution"):
        verify(DOMINOES, FILES / name)


def test_columns_without_names_are_never_called_illegal():
    text = (FILES / "glpsol-w.txt").read_text().replace("j 8 1", "j 8 0")
    with pytest.raises(InputError, match="glpsol -o"):
        verify(DOMINOES, text)


@pytest.mark.parametrize("text", ["c --- [ result ] ---\nc\nc UNKNOWN\n", "c a solver\ns UNKNOWN\n"])
def test_a_sat_solver_that_gave_up(text):
    with pytest.raises(InputError, match="says UNKNOWN"):
        verify(DOMINOES, text)
