"""A wrong value is worse than "unreadable": whatever could change the score is explained, or pointed at."""

import csv
import zipfile

import openpyxl
import pytest
from commands import posix_only
from openpyxl.styles import GradientFill, PatternFill
from openpyxl.styles.colors import Color
from samples import crosses, packing

from gridproof.pipeline.contest.judge import Judge
from gridproof.pipeline.contest.standings import standings_csv, standings_text

POINTS = ["3 1 4 1 5", "9 2 6 5 3", "5 8 0 7 9", "3 2 3 8 4"]
PIECES = {"D": "XX", "V": "XX/X.", "O": "XX/XX"}
KEYS = {"board": "5x4", "pieces": PIECES, "sets": 1}
SCORED = packing(**KEYS, copies=[0, 1], objective="max-score", score={"points": 1}, points=POINTS)
COMPLETE = packing(**KEYS, objective="any")
BEST, BEST_VALUE = ["DD.VV", "....V", "OO...", "OO..."], 31
OLD = "\n\n> Earlier I wrote:\n> DD.VV\n> ....V\n> .....\n> ....."
RED, BLUE, GREY = (PatternFill("solid", fgColor=colour) for colour in ("FF0000", "0000FF", "CCCCCC"))


@pytest.fixture
def judged(tmp_path):
    def judge(entry, instance=SCORED):
        path = tmp_path / "entry"
        if isinstance(entry, str):
            path.write_text(entry.replace("/", "\n"), encoding="utf-8")
        else:
            entry.save(path)
        [judged] = Judge(instance).standings([path])
        return judged.value if judged.valid else f"{judged.verdict}: {judged.errors[0]}"

    return judge


def over_the_points(delimiter):
    rows = [zip(row, points.split(), strict=True) for row, points in zip(BEST, POINTS, strict=True)]
    return "/".join(delimiter.join(point if mark == "." else mark for mark, point in row) for row in rows)


def workbook_of(rows=BEST, left=1, top=1, typed="DVO", fills=None):
    workbook = openpyxl.Workbook()
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            cell = workbook.active.cell(top + y, left + x, mark if mark in typed else None)
            if mark in (fills or {}):
                cell.fill = fills[mark]
    return workbook


@pytest.mark.parametrize(
    "text",
    [
        "00.11/....1/22.../22...",
        "0,0,,1,1/,,,,1/2,2,,,/2,2,,,",
        "1,1,,0,0/,,,,0/2,2,,,/2,2,,,",
        ",a,b,c,d,e,sum/1,#,#,,#,#,4/2,,,,,#,1/3,#,#,,,,2/4,#,#,,,,2/sum,3,3,0,1,2",
        "Mine:/--.++/....+/**.../**...",
        "11022/00002/33000/33000",
        "##e##/eeee#/##eee/##eee",
        "DD*VV/****V/OO***/OO***",
        "DD0VV/.00.V/OO__./OO...",
        *(over_the_points(delimiter) for delimiter in ("", " ", ";")),
        "Hello,/" + over_the_points(" ") + "/Anna",
        "Entry;;;;/" + over_the_points(";") + "/Total;31;;;",
        "The points were/" + "/".join(POINTS) + "/and my answer is/" + "/".join(BEST),
        "/".join(BEST) + "/Piece D: 4 points/Piece V: 9 points/Piece O: 18 points/*****/*****/Anna",
        "/".join(BEST) + "//The row DD.VV was hard.",
    ],
)
def test_every_piece_is_counted(judged, text):
    assert judged(text) == BEST_VALUE


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("Use this:/DD.VV/....V/OO/OO" + OLD, "line 2 looks like part of a layout"),
        ("Use this:/DD.VV/...V/OO.../OO..." + OLD, "line 2 looks"),
        ("Use this:/aa.bb/....b/cc.?./cc.." + OLD, "line"),
        ("Use this:/D D . V V/. . . V/O O . . ./O O . . ." + OLD, "line 2 looks"),
        ("Use this:/D,D,,V,V/,,,,V/O,O/O,O" + OLD, "at line"),
        ("Use this:/a,a,,,,b,b/,,,,,,b/c,c/c,c" + OLD, "line"),
        ("Use this:/DD.../...../...../....." + OLD, "two grids"),
        ("The second row should be ...VV instead." + OLD, "line 1 looks"),
        ("DD.VV   DD.VV/....V   ...V/.....   OO.../.....   OO...", "line 1"),
        ("x,,,,/D,D,,V,V/,,,,V/,,,,/,,,,/,,,,/O,O,,,/O,O,,,", "line"),
        ("x,,,,/1,1,,2,2/.,.,.,.,2/.,.,.,.,./.,.,.,.,./3,3,,,/3,3,,,", "line"),
        ("000.1/...11/22.../22...", "whether '0' is a piece"),
        ("x,,,,/,,,,/,,,,/D,D,,V,V/,,,,V", "in two ways"),
    ],
)
def test_what_could_change_the_score_is_pointed_at(judged, text, where):
    verdict = judged(text)
    assert verdict.startswith("unreadable") and where in verdict


def test_a_label_is_not_taken_for_an_empty_cell(judged):
    dominoes = packing(
        board="4x2", pieces={"D": "XX"}, copies="any", sets=1, contact="any", objective="max-pieces"
    )
    assert "not clear" in judged("0012/3312", dominoes)
    assert "not clear" in judged("**ab/ccab", dominoes)
    assert "shape" in judged("AABB/CEEC", dominoes)
    assert judged("AABB/CCEE", dominoes) == 4


def test_a_legend_is_harmless_where_every_piece_is_placed_anyway(judged):
    text = "D,D,,V,V,,,D,D/,,,,V/O,O/O,O"
    assert judged(text, COMPLETE) is None
    assert judged(text).startswith("unreadable")
    assert "line 2 looks" in judged("New:/VV.DD/V.../...OO/...OO/Old:/" + "/".join(BEST), COMPLETE)


def test_headings_show_where_the_board_lies(judged):
    assert judged(",a,b,c,d,e/1,,,,,/2,,D,D,,/3,,,,,/4,,,,,") == 8


@pytest.mark.parametrize(
    "fill",
    [
        GradientFill(stop=("FF0000", "FF8888")),
        PatternFill("darkGrid", fgColor="FFFFFF", bgColor="00FF00"),
        PatternFill("solid", fgColor=Color(theme=0, tint=-0.25)),
        PatternFill("solid", fgColor=Color(indexed=9)),
    ],
)
def test_every_kind_of_fill_is_a_colour(judged, fill):
    workbook = workbook_of(typed="", fills={"D": RED, "V": BLUE, "O": fill})
    workbook._colors = ["00000000"] * 9 + ["0000FF00"] * 55
    assert judged(workbook) == BEST_VALUE


def test_white_is_no_colour_however_it_is_written(judged):
    for white in ("FFFFFF", Color(theme=0), Color(indexed=9)):
        fills = dict.fromkeys("DVO", RED) | {".": PatternFill("solid", fgColor=white)}
        assert judged(workbook_of(typed="", fills=fills)) == BEST_VALUE


def test_a_merged_cell_stands_for_all_its_cells(judged):
    workbook = workbook_of(top=2)
    workbook.active["A1"] = "My entry"
    for cells in ("A1:E1", "A2:B2", "A4:B5"):
        workbook.active.merge_cells(cells)
    assert judged(workbook) == BEST_VALUE


def test_pieces_may_be_painted_over_the_points(judged):
    workbook = workbook_of([".....", "DD...", ".....", "....."], left=3, top=3, typed="", fills={"D": RED})
    for y, row in enumerate(POINTS):
        for x, point in enumerate(row.split()):
            workbook.active.cell(3 + y, 3 + x, int(point))
    assert judged(workbook) == 11


def test_letters_and_fills_must_tell_of_the_same_pieces(judged):
    assert judged(workbook_of(fills={"D": RED, ".": GREY})) == BEST_VALUE
    assert "two grids" in judged(workbook_of(typed="DV", fills={"O": RED}))
    beyond = workbook_of(
        [row + rest for row, rest in zip(BEST, ["..aa", "..a.", "", ""], strict=True)],
        typed="",
        fills={"D": RED, "V": RED, "O": RED, "a": BLUE},
    )
    assert judged(beyond).startswith("unreadable")


def test_a_formula_without_a_value_is_not_an_empty_cell(judged):
    workbook = workbook_of(typed="VO")
    workbook.active["A1"] = workbook.active["B1"] = '="D"'
    assert "the formula in 'A1' has no value" in judged(workbook)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("</row>", "<c/>" * 500_000 + "</row>", "XML tags"),
        ("</sheetData>", "</sheetData>" + '<mergeCell ref="A1:XFD1048576"/>' * 2, "merged cells"),
        ("<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "entities"),
    ],
    ids=["cells", "merges", "entities"],
)
def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path, old, new, cause):
    workbook_of().save(tmp_path / "sound")
    with zipfile.ZipFile(tmp_path / "sound") as sound, zipfile.ZipFile(tmp_path / "entry", "w") as entry:
        for name in sound.namelist():
            entry.writestr(name, sound.read(name).decode().replace(old, new, 1))
    assert cause in Judge(SCORED).standings([tmp_path / "entry"])[0].errors[0]


@pytest.mark.parametrize(
    "text",
    [
        "Use this:/. X X 1/2 X X ?/Earlier:/> X X 1/> X X .",
        "Use this:/. X X 1/3 X X ./Earlier:/> X X 1/> X X .",
        "I play/2 0/-1 1 and that is all",
        "I play/. . 2 is my second move/X X 1/X X .",
    ],
)
def test_a_play_is_not_scored_by_a_part_or_by_an_older_one(judged, text):
    assert judged(text, crosses()).startswith("unreadable")


@posix_only
def test_an_entry_writes_neither_a_line_nor_a_formula_into_the_standings(tmp_path):
    names = ["a;=1+1;.txt", 'b;" @c', "c: valid, value 99", "d\n  1  e"]
    for name in names:
        (tmp_path / name).write_text('{"moves": [], "x\\n  1  y: valid;+1": 1}')
    entries = Judge(crosses()).standings([tmp_path / name for name in names])
    lines = standings_text(entries, is_contest=True).splitlines()
    assert sum(not line.startswith(" " * 5) for line in lines) == len(names)
    assert "value 99': " in "".join(lines)
    for delimiter in ",;":
        rows = list(csv.reader(standings_csv(entries).splitlines(), delimiter=delimiter))
        assert len(rows) == 1 + len(names)
        assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for row in rows for cell in row)
