import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from PIL import Image
from samples import LAYOUT_109, crosses, growth, packing

import gridproof
from gridproof import InputError, draw
from gridproof.pipeline.cli import main
from gridproof.reports.pictures import page, palette
from gridproof.reports.pictures.scene import Label, Lines
from gridproof.reports.sheet import Position, Sheet
from gridproof.reports.words import LANGUAGES, Words

ANSWER = {"layout": LAYOUT_109}
PLAY = {"moves": [[2, 0], [-1, 1]]}
HOSTILE = "<script> $x^$ & Тетрада"
ROW = {"board": "6x1", "pieces": {"A": "X"}, "objective": "max-r"}


def texts_in(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def texts(*arguments, **options):
    draw(*arguments, out=(stream := io.StringIO()), **options)
    return texts_in(stream.getvalue())


def prose(*arguments, **options):
    return " ".join(filter(None, texts(*arguments, **options))).replace("\u00a0", " ")


def content(file_format, *arguments, **options):
    draw(*arguments, out=(stream := io.BytesIO()), format=file_format, **options)
    return stream.getvalue()


def page_sizes(pdf):
    boxes = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", pdf)
    return [(round(float(width)), round(float(height))) for width, height in boxes]


@pytest.mark.parametrize(
    ("name", "start"), [("a.svg", b"<?xml"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.gif", b"GIF89a")]
)
def test_each_format_is_written_the_same_every_time(tmp_path, name, start):
    for folder in ("one", "two"):
        draw(crosses(title=HOSTILE), PLAY, out=tmp_path / folder / name)
    first, second = ((tmp_path / folder / name).read_bytes() for folder in ("one", "two"))
    assert first.startswith(start)
    assert first == second


def test_a_title_and_a_text_stay_text():
    written = texts(packing(**ROW, title=HOSTILE), text="Name:\x07___\n\\frac{$a$}{b} 五")
    assert written[:3] == ["<script> $x^$ & Тетрада", "Name: ___", "\\frac{$a$}{b} 五"]


def test_a_character_that_no_font_has_is_reported(caplog):
    content("png", packing(**ROW, title="a\U0010fffd"))
    assert "no installed font has \U0010fffd" in caplog.text


def test_settings_have_no_bearing_on_whether_an_answer_is_legal():
    instance = packing(**ROW | {"objective": "max-score"}, score="covered", engine="sat", time_limit=5)
    assert {"Score: 2", "cells covered: 2"} <= set(texts(instance, {"layout": ["A...a."]}))


def test_a_solution_explains_its_distances():
    written = texts(packing(objective="min-r"), ANSWER)
    assert all(written.count(letter) == 3 for letter in "FILNPTUVWXYZ")
    assert written[written.index("d²") :][7:10] == ["L", "7", "49"]
    assert {"r = 109", "r is the sum of d² over all pairs of twins."} <= set(written)


def test_the_sheet_from_unique_asks_for_the_layout_and_its_solution_is_bare(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("row.yaml").write_text(
        "{puzzle: packing, board: 3x1, pieces: {A: X, B: XX}, sets: 1, contact: any,"
        " engine: sat, text: Good luck}"
    )
    Path("answer.txt").write_text("ABB")
    assert main(["unique", "row.yaml", "answer.txt"]) == 0
    Path("set.yaml").write_text(capsys.readouterr().out)
    written = texts(gridproof.load_instance("set.yaml"))
    assert {"Good luck", "Complete the layout, keeping all the rules.", "Pieces to place:"} <= set(written)
    assert (written.count("A"), written.count("B")) == (1, 1)  # one is given, and the other is in the tray
    assert "How many layouts are there?" in texts(packing(objective="count"))

    solution = content("svg", packing(objective="count", stop_after=2), ANSWER).decode()
    assert palette.FREE_MARK not in solution
    assert "d²" not in solution


def test_each_set_has_its_own_tray_once_they_differ():
    written = texts(packing(board="6x6", pieces=["L", "P"], given="PP/PP/P.", r_at_most=3))
    assert written[written.index("Pieces to place, set 1:") :][:5] == [
        "Pieces to place, set 1:", "L", "Pieces to place, set 2:", "L", "P",
    ]  # fmt: skip
    assert "r must be at most 3." in written


def test_given_copies_are_taken_off_the_tray():
    written = texts(
        packing(board="6x6", sets=1, pieces={"A": "X", "B": "XX"}, copies={"A": 3, "B": "any"}, given="A")
    )
    assert written[-4:] == ["A", "×2", "B", "×0–∞"]


@pytest.mark.parametrize(
    ("keys", "terms"),
    [
        ({}, []),
        ({"objective": "min-r"}, ["twins", "distance", "r"]),
        ({"r_at_least": 1}, ["twins", "distance", "r"]),
        ({"distances": {"A": 1}}, ["twins", "distance"]),
        ({"symmetry": "central"}, ["twins"]),
        ({"symmetry": "half-turn"}, []),
        ({"same_orientation": True}, ["twins", "same_orientation"]),
        ({"objective": "max-enclosed"}, ["enclosed"]),
        ({"objective": "max-score", "score": "shared_edges"}, ["twins"]),
        ({"objective": "max-free-region"}, ["free_region"]),
    ],
)
def test_a_sheet_defines_the_terms_that_it_uses_and_no_others(keys, terms):
    written, words = prose(packing(**ROW | {"objective": "any"} | keys)), Words("en")
    defined = [key for key, text in words.sections("definition").items() if text in written]
    assert defined == [f"definition.{term}" for term in terms]


def test_a_score_is_stated_and_then_taken_apart():
    instance = packing(**ROW | {"objective": "max-score"}, score={"distance": -2, "covered": 1, "pieces": 3})
    assert "Score = cells covered + 3 × pieces placed − 2 × sum of the twins’ distances." in prose(instance)
    written = texts(instance, {"layout": ["A...a."]})
    assert {"Score: 2", "cells covered: 2", "sum of the twins’ distances: 3, which adds −6"} <= set(written)


def test_the_command_takes_its_arguments_in_any_order_and_the_configs_language(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    row = "{puzzle: packing, board: 6x1, pieces: {A: X}, title: {uk: Рядок, en: Row}}"
    Path("config.yaml").write_text(f"languages: [uk, en]\ninstances: {{row: {row}, other: {row}}}", "utf-8")
    Path("far.txt").write_text("A...a.")
    line = ["draw", "config.yaml", "--instance", "row", "far.txt", "--out", "a.svg"]
    assert main(line) == 0
    assert texts_in(Path("a.svg").read_bytes()) == ["Рядок", "A", "A", "Набір 1", "Набір 2"]
    assert main([*line, "--language", "en", "far.txt", "--hide", "labels,key"]) == 0
    assert texts_in(Path("a.svg").read_bytes()) == ["Row", "far.txt", "far.txt"]


def test_a_pdf_has_the_size_of_its_paper_and_as_many_pages_as_it_needs():
    instance, answers = packing(**ROW), [{"layout": ["A...a."]}] * 7
    assert page_sizes(content("pdf", instance)) == [(595, 842)]
    assert page_sizes(content("pdf", instance, *answers, paper="Letter")) == [(612, 792)] * 2
    assert page_sizes(content("pdf", packing(**ROW | {"board": "60x2"}))) == [(842, 595)]
    with pytest.raises(InputError, match="takes 4 pages"):
        draw(instance, *answers, per_page=2)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("instance", "answers", "text"),
    [
        (packing(objective="min-r"), [None], "long " * 2000 + "五" * 200),
        (packing(objective="min-r"), [ANSWER] * 5, None),
        (packing(board="64x64", sets=["hexominoes", "pentominoes"] * 4), [None], None),
        (growth(shift=[1, 3], width=5), [None], None),
    ],
    ids=["long text", "five answers", "188 pieces", "growth"],
)
def test_nothing_runs_off_a_page(instance, answers, text, language):
    sheet = Sheet(instance.describe(), list(map(Position, answers)), Words(language), "Title " * 20, text)
    for scene in page.pages(sheet.content(), "a4", 6):
        points = [mark.centre for mark in scene.marks if isinstance(mark, Label)]
        points += [p for mark in scene.marks if isinstance(mark, Lines) for line in mark.lines for p in line]
        assert points
        assert all(-1 < x < 506.3 and -1 < y < 752.9 for x, y in points)


def test_every_answer_of_a_result_can_be_drawn():
    kept = [{"layout": ["A....a"], "value": 16}, {"layout": ["A...a."], "value": 9}]
    result = kept[0] | {"answers": kept}
    assert "r = 9" not in texts(packing(**ROW), result)
    assert {"r = 16", "r = 9"} <= set(texts(packing(**ROW), result, all_answers=True))


def test_an_answer_may_be_typed_or_given_as_rows():
    written = texts(packing(**ROW), "A....a", ["A...a."], hide="key,labels")
    assert written == ["1", "r = 16", "2", "r = 9"]


def test_markings_are_switched_on_and_off():
    assert texts(crosses(), PLAY, hide="key") == ["1", "2", "Crosses: 6"]
    assert texts(crosses(), PLAY, hide=["key", "labels", "value"]) == []
    assert "−2" in texts(crosses(), PLAY, show="coordinates")
    assert "Free region" in texts(packing(), ANSWER, show="free-region")
    with pytest.raises(InputError, match="choose from title, rules"):
        texts(crosses(), show="dots")


def test_a_hole_is_not_painted_as_board():
    instance = packing(board="XXX/X.X/XXX", pieces={"A": "X"}, sets=1)
    image = imread(io.BytesIO(content("png", instance, {"layout": ["A..", "...", "..."]}, hide="key")))
    assert image[len(image) // 2, image.shape[1] // 2, :3] == pytest.approx(to_rgb(palette.HOLE), abs=0.01)


def test_a_rejected_entry_has_its_mistakes_framed_and_listed():
    instance, entry = packing(board="4x2", pieces={"A": "X", "B": "X"}, sets=1), {"layout": [".AB.", "...."]}
    with pytest.raises(InputError, match=r"(?s)not legal.*--mistakes"):
        draw(instance, entry)
    assert "Not legal Mistakes 1. Pieces touch: A at (1, 0) and B" in prose(instance, entry, mistakes=True)
    [panel] = Sheet(instance.describe(), [Position(entry)], Words("en")).content().panels
    [frame] = (m for m in panel.board.marks if isinstance(m, Lines) and m.stroke == palette.MISTAKE)
    assert set(frame.lines[0]) == {(1, 0), (3, 0), (3, 1), (1, 1)}


@pytest.mark.parametrize(
    "entry",
    [
        {"layout": ["A\x07<a.."]},
        {"layout": ["A", "", "..a......"]},
        {"placements": [{"piece": "$Z^$", "set": 9, "cells": [[-3, 2]]}]},
        {"placements": [{"piece": "A", "set": number, "cells": [[0, 0]]} for number in (1, 2)]},
    ],
)
def test_an_entry_far_from_legal_is_still_drawn(entry):
    assert "Not legal" in texts(packing(**ROW), entry, mistakes=True)


def test_a_gif_has_a_frame_for_each_move():
    with Image.open(io.BytesIO(content("gif", crosses(), PLAY))) as image:
        seen = set()
        for frame in range(image.n_frames):
            image.seek(frame)
            seen.add(image.convert("RGB").tobytes())
    assert len(seen) == 4  # the seed, two moves, and the end with no move lit


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ([packing(), ANSWER], {"out": "a.jpg"}, r"\.svg, \.png, \.pdf, \.gif"),
        ([packing(), ANSWER], {"out": "a.gif"}, "one legal play"),
        ([crosses()], {"out": "a.gif"}, "one legal play"),
        ([crosses()], {"out": "a.pdf", "paper": "a3"}, "choose from a4, letter"),
        ([crosses()], {"out": "a.pdf", "per_page": 0}, "at least one"),
        ([crosses(), *[PLAY] * 120], {"out": "a.pdf", "per_page": 120}, "put fewer"),
        ([crosses()], {"out": "a.pdf", "language": "de"}, "no translation"),
        ([crosses()], {"out": io.StringIO(), "format": "png"}, "'wb'"),
        ([crosses(), {"moves": [[10**9, 0]]}], {"out": "a.svg", "mistakes": True}, "too large"),
        ([crosses(), {"moves": "none"}], {"out": "a.svg", "mistakes": True}, "not legal"),
        ([crosses()], {"out": "folder.svg"}, "cannot be written"),
    ],
)
def test_what_cannot_be_drawn_is_refused_and_nothing_is_written(
    tmp_path, monkeypatch, arguments, options, cause
):
    monkeypatch.chdir(tmp_path)
    Path("folder.svg").mkdir()
    with pytest.raises(InputError, match=cause):
        draw(*arguments, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["folder.svg"]
