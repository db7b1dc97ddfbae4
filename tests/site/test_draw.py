from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from samples import LAYOUT_109, crosses, packing

from gridproof.encodings.grid import cells_of
from gridproof.pipeline.errors import InputError
from gridproof.reports.draw import draw
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.outline import inner_lines, outline
from gridproof.reports.pictures.packing import twins_of

MIN_R = packing(objective="min-r").puzzle.describe()
ANSWER = {"layout": LAYOUT_109}
SHAPES = st.frozensets(st.tuples(st.integers(0, 4), st.integers(0, 4)))


def texts(path):
    return [element.text for element in ElementTree.parse(path).iterfind(".//{*}text")]


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<?xml"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_each_format_is_written_the_same_every_time(tmp_path, hostile, name, start):
    for folder in ("one", "two"):
        draw(MIN_R, ANSWER, tmp_path / folder / name, title=hostile + " 五")
    first, second = ((tmp_path / folder / name).read_bytes() for folder in ("one", "two"))
    assert first.startswith(start)
    assert first == second


def test_a_title_stays_text(tmp_path):
    draw(MIN_R, ANSWER, tmp_path / "a.svg", title="<script> $x^$ &\x07Тетрада")
    assert "<script> $x^$ & Тетрада" in texts(tmp_path / "a.svg")


def test_a_solution_has_its_letters_and_its_distances(tmp_path):
    draw(MIN_R, ANSWER, tmp_path / "a.svg")
    written = texts(tmp_path / "a.svg")
    assert all(written.count(letter) == 3 for letter in "FILNPTUVWXYZ")
    assert written[written.index("d²") :][7:10] == ["L", "7", "49"]
    assert "r = 109" in written


def test_an_unsolved_puzzle_shows_its_given_pieces_and_states_its_rules(tmp_path):
    puzzle = packing(board="6x6", pieces=["L", "P"], given="PP/PP/P.", r_at_most=3).puzzle
    draw(puzzle.describe(), None, tmp_path / "a.svg")
    written = texts(tmp_path / "a.svg")
    assert (written.count("P"), written.count("L")) == (2, 1)
    assert "r must be at most 3." in written
    assert palette.GIVEN[0].fill in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_a_hole_is_not_painted_as_board(tmp_path):
    puzzle = packing(board="XXX/X.X/XXX", pieces={"A": "X"}, sets=1).puzzle
    draw(puzzle.describe(), {"layout": ["A..", "...", "..."]}, tmp_path / "a.png")
    image = imread(tmp_path / "a.png")
    assert image[len(image) // 2, image.shape[1] // 2, :3] == pytest.approx(to_rgb(palette.HOLE), abs=0.01)


def test_moves_are_numbered(tmp_path):
    question = crosses(objective="max-crosses").puzzle.describe()
    draw(question, {"moves": [[2, 0], [-1, 1]]}, tmp_path / "a.svg")
    assert texts(tmp_path / "a.svg") == ["1", "2", "Crosses: 6"]


def test_what_cannot_be_drawn_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(InputError, match=r"\.svg, \.png or \.pdf"):
        draw(MIN_R, ANSWER, tmp_path / "a.gif")
    with pytest.raises(InputError, match="not legal"):
        draw(MIN_R, {"layout": ["." * 12, *LAYOUT_109[1:]]}, tmp_path / "a.svg")
    assert not list(tmp_path.iterdir())
    (tmp_path / "folder.svg").mkdir()
    with pytest.raises(InputError, match="cannot write"):
        draw(MIN_R, None, tmp_path / "folder.svg")


def test_the_four_fills_differ_in_grey():
    fills = [paint.fill for pair in zip(palette.SEARCHED, palette.GIVEN, strict=True) for paint in pair]
    greys = [0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue in map(to_rgb, fills)]
    assert all(lighter - darker > 0.1 for darker, lighter in pairwise(greys))


def test_each_walk_between_twins_passes_as_many_cells_as_their_distance():
    for twins in twins_of(MIN_R, ANSWER):
        first, *passed, last = twins.walk()
        assert (first in twins.one, len(passed), last in twins.other) == (True, twins.distance, True)


@given(SHAPES)
def test_an_outline_encloses_exactly_the_cells(cells):
    edges = [(a, b) for loop in outline(cells) for a, b in zip(loop, [*loop[1:], loop[0]], strict=True)]
    assert sum(x * v - u * y for (x, y), (u, v) in edges) == 2 * len(cells)
    border, inner = (
        sum(abs(x - u) + abs(y - v) for (x, y), (u, v) in part) for part in (edges, inner_lines(cells))
    )
    assert border + 2 * inner == 4 * len(cells)


def test_cells_that_meet_at_a_corner_have_separate_outlines():
    assert len(outline(cells_of("X./.X"))) == 2
