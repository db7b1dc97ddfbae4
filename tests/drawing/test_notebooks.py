import copy
import io
import json
import pickle
import subprocess
import sys

import pytest
import yaml
from matplotlib.figure import Figure
from samples import crosses, growth, packing

import gridproof
from gridproof.pipeline.api.notebook import Displayed

ROW = packing(board="6x1", pieces={"A": "X"}, objective="max-r", engine="sat", title="<b>Row</b>")


@pytest.fixture(scope="module")
def result():
    return gridproof.solve(ROW)


def test_a_result_shows_its_status_and_its_answer(result):
    html = result._repr_html_()
    assert "optimal, value 16" in html
    assert html.count('class="piece"') == 2
    assert "r = 16" in result["answers"][0]._repr_html_()


def test_a_result_is_saved_as_a_plain_dict(result):
    plain = json.loads(json.dumps(result))
    assert isinstance(result, dict)
    assert repr(result) == repr(plain)
    assert b"gridproof.pipeline" not in pickle.dumps(result)
    assert pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == plain
    for dump in (yaml.safe_dump, yaml.dump):
        assert yaml.safe_load(dump(result)) == plain


@pytest.mark.parametrize("instance", [ROW, crosses(), growth(shift=[0, 4], width=4)])
def test_an_instance_shows_its_board_and_its_rules(instance):
    html = instance._repr_html_()
    assert "<svg" in html
    assert "must" in html
    assert "<b>Row" not in html


def test_an_answer_that_was_spoilt_shows_why():
    answer = Displayed({"layout": ["A....a"]}, ROW)
    assert "r = 16" in answer._repr_html_()
    answer["layout"] = ["A....."]
    assert "missing piece" in answer._repr_html_()


def test_draw_returns_the_figure_or_fills_an_open_file(result, tmp_path):
    figure = gridproof.draw(ROW, result)
    assert isinstance(figure, Figure)
    assert gridproof.draw(ROW, result, out=(stream := io.BytesIO())) is None
    assert stream.getvalue()[:24] == figure._repr_png_()[:24]  # a PNG of the same size
    with (tmp_path / "a.pdf").open("wb") as file:
        gridproof.draw(ROW, out=file)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_solving_and_showing_do_not_load_matplotlib():
    script = (
        "import sys, gridproof\n"
        "row = gridproof.build_instance(puzzle='packing', board='3x1', pieces={'A': 'X'}, engine='sat')\n"
        "row._repr_html_(), gridproof.solve(row)._repr_html_()\n"
        "print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
