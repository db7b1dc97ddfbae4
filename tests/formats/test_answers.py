import json
import re

import pytest
from brute_force import solve_plainly
from hypothesis import given, settings
from pysat.formula import CNF
from pysat.solvers import Solver
from samples import LAYOUT_109, crosses, packing
from strategies import tiny_crosses, tiny_packings

from gridproof.encodings.crosses.rules import OBJECTIVES
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.answers import answer_text, parse_answer
from gridproof.pipeline.formats.export import export
from gridproof.pipeline.formats.models import read_model
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import check


def colours_text(answer):
    return re.sub("[a-z]", "2", re.sub("[A-Z]", "1", "\n".join(answer["layout"])))


def table_text(rows, delimiter=","):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def model_text(true_variables, variables):
    return "s SATISFIABLE\n" + "".join(f"v {v if v in true_variables else -v}\n" for v in variables) + "v 0"


COLOURS_109 = colours_text({"layout": LAYOUT_109})
DOMINO_AND_CORNER = {"board": "5x3", "pieces": {"D": "XX", "V": "XX/X."}}


def errors_of(instance, text):
    try:
        return "; ".join(check(instance.puzzle.describe(), parse_answer(instance, text)).errors)
    except InputError as error:
        return str(error)


@pytest.mark.parametrize(
    "text",
    [
        "/".join(LAYOUT_109),
        "# sent in by a reader\n\n" + "\n".join(" ".join(row) for row in LAYOUT_109).replace(".", "0"),
        "\n".join(LAYOUT_109).translate(str.maketrans("XTPxpy.", "ХТРхру_")),
        table_text([row + ".." for row in [*LAYOUT_109, "."]], ";").replace(".", ""),
        json.dumps(LAYOUT_109),
        COLOURS_109,
        *(COLOURS_109.translate(str.maketrans("12.", marks)) for marks in ("Xx.", "#o_", "AB0", "TW.")),
    ],
)
def test_one_layout_in_many_notations(text):
    assert parse_answer(packing(), text)["layout"] == LAYOUT_109


def test_given_pieces_tell_which_colour_is_which():
    swapped = [row.swapcase() for row in LAYOUT_109]
    assert parse_answer(packing(given="i/i/i/i/i"), COLOURS_109)["layout"] == swapped


@pytest.mark.parametrize(("objective", "r"), [("min-r", 0), ("max-r", 4)])
def test_an_ambiguous_grid_gets_its_best_cutting(objective, r):
    instance = packing(board="3x2", pieces={"D": "XX", "M": "X"}, contact="any", objective=objective)
    assert check(instance.puzzle.describe(), parse_answer(instance, "111/222")) == (True, r, [])


@pytest.mark.parametrize(
    ("grid", "keys", "error"),
    [
        ("11.22/1..2./11.22", {}, "contact: "),
        ("11.22/1..2./..122", {}, "shape: the patch of colour '1' at (2, 2) is none of the pieces"),
        ("11.11/22.../2..22", {}, "repeated piece: colour '1' has D again at (3, 0), (4, 0)"),
        ("11.../22.../2..22", {}, "missing piece: V"),
        ("11.11/22..1/2..22", {"turns": "fixed"}, "turns: V"),
        ("11111/22.../2..22", {"contact": "any"}, "cannot be cut into different pieces"),
    ],
)
def test_an_illegal_two_colour_grid_is_told_its_fault(grid, keys, error):
    assert error in errors_of(packing(**DOMINO_AND_CORNER | keys), grid)


def test_a_wrong_letter_is_not_taken_for_a_colour():
    assert "shape" in errors_of(packing(**DOMINO_AND_CORNER, objective="max-pieces"), "DD.../D..../.....")


@pytest.mark.parametrize(
    "text",
    [
        ". X X 1\n2 X X .",
        "0000\n.ХХ1\n2##",
        ". x x 5\n6 x x",
        ",X,X,1\n2,X,X,",
        "2 0\n-1 1",
        "(2, 0)\n(-1, 1)",
        "[[2, 0], [-1, 1]]",
    ],
)
def test_one_play_in_many_notations(text):
    assert parse_answer(crosses(), text) == {"moves": [[2, 0], [-1, 1]]}


def test_a_lone_1_is_a_move_only_where_the_seed_has_no_use_for_it():
    assert parse_answer(crosses(), "XX1/XX") == parse_answer(crosses(), "11O/11") == {"moves": [[2, 0]]}


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (".XX1/3XX", "numbering: 2 is missing"),
        (".XX1/2XX/.2", "numbering: 2 is used again"),
        (".XX1/2XX/.O", "number every move"),
        ("XXO/X", "seed: "),
        ("XXOO/XX", "row of four: the crosses at (2, 0), (3, 0)"),
        ("XX..OOO/XX", "row of three: in no order of moves do the crosses at (4, 0), (5, 0), (6, 0)"),
        ("", "empty"),
        ('{"moves": [], "moves": []}', "repeated"),
        ('{"layout": []}', "holds no `moves`"),
        ("s UNSATISFIABLE", "holds no model"),
        ("s SATISFIABLE\nv 1 -1 0", "both true and false"),
        ("s SATISFIABLE", "no literals"),
    ],
)
def test_bad_plays(text, error):
    assert error in errors_of(crosses(), text)


@pytest.mark.parametrize(
    "text",
    [
        "c a solver\ns SATISFIABLE\nv 1 -2\nv 3 -4 5 0\nc done",
        "SAT\n1 -2 3 -4 5 0\n",
        "v 1 -2 3 -4 5",
        "1\n-2\n3\n5",
        "1 3 5 0",
        model_text({1, 3, 5}, range(1, 30)),
    ],
)
def test_one_model_in_many_notations(text):
    assert read_model(text) == {1, 3, 5}


@pytest.mark.parametrize(
    ("instance", "bound"), [(crosses(seed="XX"), 3), (packing(**DOMINO_AND_CORNER, objective="max-r"), 5)]
)
def test_a_model_of_an_exported_cnf_is_an_answer(instance, bound):
    formula = CNF(from_string=export(instance, "cnf", bound))
    with Solver(bootstrap_with=formula) as solver:
        assert solver.solve()
        text = model_text(set(solver.get_model()), range(1, formula.nv + 1))
    valid, value, _ = check(instance.puzzle.describe(), parse_answer(instance, text))
    assert valid and value >= bound


@pytest.mark.parametrize("text", ["1 2 0\n2 2 0", "1120\n1020", "v v v\nv . .", "2 0\n-1 1"])
def test_grids_and_moves_are_not_models(text):
    assert read_model(text) is None


@settings(max_examples=60, derandomize=True, deadline=None)
@given(tiny_packings())
def test_layouts_round_trip(puzzle):
    instance, question = Instance("tiny", puzzle), puzzle.describe()
    for value, answer in solve_plainly(puzzle)[-5:]:
        for text in (answer_text(question, answer), table_text(answer["layout"]), json.dumps(answer)):
            assert parse_answer(instance, text)["layout"] == answer["layout"]
        recovered = check(question, parse_answer(instance, colours_text(answer)))
        assert recovered.valid
        assert puzzle.criterion.sense * (recovered.value or 0) >= puzzle.criterion.sense * (value or 0)


@settings(max_examples=12, derandomize=True, deadline=None)
@given(tiny_crosses(OBJECTIVES))
def test_plays_round_trip(puzzle):
    instance, question = Instance("tiny", puzzle), puzzle.describe()
    for value, answer in solve_plainly(puzzle)[-10:]:
        assert parse_answer(instance, answer_text(question, answer)) == answer
        restored = parse_answer(
            instance, re.sub("[0-9]+", "O", answer_text(question, answer)).replace(" ", "")
        )
        assert puzzle.identity(restored) == puzzle.identity(answer)
        assert check(question, restored) == (True, value, [])
