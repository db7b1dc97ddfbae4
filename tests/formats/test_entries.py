"""Layouts as readers send them: in messages and spreadsheets, with any marks."""

import json

import openpyxl
import pytest
from openpyxl.styles import PatternFill
from samples import crosses, packing

from gridproof import InputError, verify
from gridproof.encodings.grid import cells_of
from gridproof.encodings.packing import Placement
from gridproof.pipeline.contest.judge import Judge
from gridproof.pipeline.formats.answers import answer_text, parse_answer, read_answer

PIECES = {"D": "XX", "V": "XX/X."}
CONTEST = packing(board="5x3", pieces=PIECES, objective="max-r")
LEGAL, OTHER, TOUCHING = "DD.VV/vv..V/v..dd", "VV.DD/V..vv/dd..v", "DDVV./vv.V./v..dd"


def table(rows, before="", after="", delimiter=","):
    return "".join(before + delimiter.join(row).replace(".", "") + after + "\n" for row in rows)


def recoloured(rows, first, second, blank):
    marks = (" ".join(blank if m == "." else first if m.isupper() else second for m in row) for row in rows)
    return "\n".join(marks)


WRAPPINGS = {
    "letter": lambda rows: "Hello, there!\nHere it is; r = 3/4 of 12:\n{}\nKindly\nAnna".format(
        "\n".join(rows)
    ),
    "score below": lambda rows: "\n".join([*rows, "r = 13"]),
    "score beside": lambda rows: "\n".join([rows[0] + "   r = 13", *rows[1:]]),
    "quoted twice": lambda rows: "She wrote:\n" + "".join(f">>{row}\n" for row in rows),
    "double-spaced": "\n\n".join,
    "dashes": lambda rows: "\n".join(rows).replace(".", "-"),
    "stars": lambda rows: "\n".join(rows).replace(".", "*"),
    "forum": lambda rows: "[code]{}[/code]".format("\n".join(rows)),
    "one line": lambda rows: f"My answer is {'/'.join(rows)} at last",
    "twice": lambda rows: "\n".join([*rows, "Or in colours:", recoloured(rows, "1", "2", ".")]),
    "numbered": lambda rows: "  abcde\n" + "".join(f"{9 + y} {row}\n" for y, row in enumerate(rows)),
    "framed": lambda rows: "".join(f"+-+-+-+-+-+\n|{'|'.join(row)}|\n" for row in rows),
    "markdown": lambda rows: table(rows, "| ", " |", " | ").replace("\n", "\n|---|---|---|---|---|\n", 1),
    "emoji": lambda rows: recoloured(rows, "🟥", "🟩", "⬛\ufe0f").replace(" ", ""),
    "words": lambda rows: recoloured(rows, "red", "blue", "-"),
    "from C3": lambda rows: "My entry,,,,,,\n,,,,,,\n" + table(rows, ",,"),
    "totals": lambda rows: table(rows, after=";4", delimiter=";") + "3;2;0;2;3;\n",
    "headings": lambda rows: ",A,B,C,D,E\n" + "".join(table([row], f"{y},") for y, row in enumerate(rows, 1)),
    "numbered sets": lambda rows: table(
        [[m.upper() + "12"[m.islower()] * (m != ".") for m in r] for r in rows]
    ),
    "lists": lambda rows: json.dumps(list(map(list, rows))),
}


@pytest.fixture
def judged(tmp_path):
    def judge_text(text, instance=CONTEST):
        (tmp_path / "entry").write_text(text)
        return Judge(instance).standings([tmp_path / "entry"])[0]

    return judge_text


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_the_wrapping_changes_no_verdict(judged, wrapping):
    legal, illegal = (judged(WRAPPINGS[wrapping](grid.split("/"))) for grid in (LEGAL, TOUCHING))
    assert (legal.verdict, legal.value) == ("valid", 13)
    assert "/".join(legal.answer["layout"]) in (LEGAL, LEGAL.swapcase())
    # With unknown marks, a patch of two touching pieces leaves too little to tell a drawing by.
    if wrapping == "emoji":
        assert not illegal.valid
    else:
        assert illegal.verdict == "rejected" and "contact" in illegal.errors[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{LEGAL}\n\n{OTHER}",
        f"First: {TOUCHING}\nNo, sorry, this one:\n{LEGAL}",
        "\n".join(f"{one}  {other}" for one, other in zip(LEGAL.split("/"), OTHER.split("/"), strict=True)),
        table(f"{LEGAL}/...../{OTHER}".split("/")),
    ],
)
def test_two_grids_are_not_chosen_between(judged, text):
    entry = judged(text)
    assert entry.verdict == "unreadable" and "two grids could be meant" in entry.errors[0]


@pytest.mark.parametrize(
    "text",
    [
        "Hello\nthere\nworld",
        "I attach it, see below.",
        "Regards, V",
        "D,D,,V,V\nv,v,,,V\n,,,,\nv,,,d,d",
        "DD.VV\nvv..V\nBest wishes",
        "DD VV\nvv  V\nv  dd",
        "{}",
        f'// mine\n{{"status": "optimal", "layout": "{LEGAL}"}}',
    ],
)
def test_what_cannot_be_read_is_not_illegal(judged, text):
    assert judged(text).verdict == "unreadable"


@pytest.mark.parametrize(
    "text",
    [
        "DD./.../..V/.VV",
        "Hi\nDD./.../..V/.VV",
        "DD./.../.../...",
        "D,D,,V\n,,,V\n,,,V",
        "V,V,\nV,,\n,,\n,,\n,,\nD,D,",
    ],
)
def test_a_grid_that_is_too_large_is_not_cropped(judged, text):
    assert not judged(text, packing(board="3x3", pieces=PIECES, objective="max-pieces")).valid


def test_a_sheet_that_does_not_show_the_edges_of_the_board(judged):
    instance = packing(board="3x3", pieces={"I": "XXX"}, sets=1, objective="max-free-region")
    assert "in two ways" in judged("title,,\n,,\n,,\nI,I,I\n,,\n,,\n", instance).errors[0]
    assert judged("title,,\n,,\n.,.,.\nI,I,I\n.,.,.\n", instance).value == 3


def test_the_quoted_puzzle_is_no_second_grid(judged):
    instance = packing(board="5x3", pieces=PIECES, given="DD")
    assert judged(f"> DD.../...../.....\n\nSolved:\n{LEGAL}", instance).valid


@pytest.mark.parametrize(
    ("text", "fills"),
    [
        (str, {}),
        (lambda _: None, {True: "FFFF00", False: "0070C0", None: "FFFFFF"}),
        (str.upper, {True: "FF0000", False: "00FF00"}),
    ],
)
def test_a_workbook_is_read_by_its_letters_or_its_fills(tmp_path, text, fills):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = "see the next sheet"
    page = workbook.create_sheet("answer")
    page["B1"] = "r = 13"
    for y, row in enumerate(LEGAL.split("/")):
        for x, mark in enumerate(row):
            cell = page.cell(y + 3, x + 2, None if mark == "." else text(mark))
            if fill := fills.get(None if mark == "." else mark.isupper()):
                cell.fill = PatternFill("solid", fgColor=fill)
    workbook.save(tmp_path / "entry.xlsx")
    assert "/".join(read_answer(CONTEST, tmp_path / "entry.xlsx")["layout"]) in (LEGAL, LEGAL.swapcase())
    (tmp_path / "entry.xlsx").write_bytes((tmp_path / "entry.xlsx").read_bytes()[:-99])
    assert Judge(CONTEST).standings([tmp_path / "entry.xlsx"])[0].verdict == "unreadable"


COPIES = {"board": "4x2", "pieces": {"D": "XX"}, "copies": "any", "sets": 1, "contact": "any", "cover": "all"}
THREE_SETS = {"board": "3x2", "pieces": {"D": "XX"}, "sets": 3}
UNLIKE = {"board": "3x2", "sets": [{"V": "XX/X."}, {"D": "XX", "M": "X"}], "contact": "any"}


@pytest.mark.parametrize(
    ("keys", "text", "error"),
    [
        (COPIES, "AABC/DDBC", None),
        (COPIES, "1 1 12 3\n7 7 12 3", None),
        (COPIES, "0012/3312", None),
        ({"board": "3x2", "pieces": PIECES, "sets": 1, "contact": "any"}, "vvd/v.d", None),
        (COPIES, "aabb/bbaa", None),
        (COPIES, "DDDD/DDDD", None),
        (COPIES, "AABB/CCEF", "shape: the cells marked 'E'"),
        (THREE_SETS, "123/123", None),
        (THREE_SETS, "D3 D1 D2\nD3 D1 D2", None),
        (THREE_SETS | {"board": "4x3", "copies": 2}, "aabb/ccee/ffgg", "sets: however"),
        (THREE_SETS | {"board": "4x3", "copies": 2, "contact": "corners"}, "aabb/ccee/ffgg", None),
        (THREE_SETS | {"copies": [0, 2]}, "D1#1 D1#2 .\nD1#1 D1#2 .", "contact"),
        (UNLIKE, "112/122", None),
        (UNLIKE, "abb/ccb", None),
        ({"board": "5x3", "pieces": PIECES}, LEGAL.upper(), None),
        ({"board": "5x3", "pieces": PIECES}, "aa.bb/cc..b/c..ee", None),
        ({"board": "XX/X.", "pieces": {"V": "XX/X."}, "sets": 1}, "VV/V#", None),
    ],
)
def test_any_label_may_mark_a_piece(keys, text, error):
    verdict = verify(packing(**keys), text)
    assert error in verdict.errors[0] if error else verdict.valid


@pytest.mark.parametrize(
    ("keys", "pieces"),
    [
        (COPIES, [("D", 0, "XX"), ("D", 0, "/XX"), ("D", 0, "..X/..X"), ("D", 0, "...X/...X")]),
        (THREE_SETS, [("D", 2, "X/X"), ("D", 0, ".X/.X"), ("D", 1, "..X/..X")]),
        (UNLIKE, [("V", 0, "XX/X"), ("D", 1, "/.XX"), ("M", 1, "..X")]),
        (
            {"board": "4x1", "pieces": {"0": "X", "Big1": "X.X"}, "sets": 1, "contact": "any"},
            [("0", 0, ".X"), ("Big1", 0, "X.X")],
        ),
    ],
)
def test_any_answer_is_printed_so_that_it_reads_back(keys, pieces):
    instance = packing(**keys)
    answer = instance.puzzle.answer_of(
        Placement(name, colour, cells_of(rows)) for name, colour, rows in pieces
    )
    assert verify(instance, answer).valid
    text = answer_text(instance.puzzle.describe(), answer)
    assert parse_answer(instance, text)["placements"] == answer["placements"]


@pytest.mark.parametrize(
    "text",
    [
        "Hello,\nI reached 6:\n> - X X 1\n> 2 X X -\nBye",
        ". X X 1\n\n2 X X .",
        "From\nXX\nXX\nI play\n2 0\n-1 1",
    ],
)
def test_a_play_in_a_message(text):
    assert parse_answer(crosses(), text) == {"moves": [[2, 0], [-1, 1]]}


def test_a_part_of_a_picture_is_not_taken_for_the_play(judged):
    assert judged("XXO\nXX\n\nOOO", crosses()).verdict == "rejected"
    for text in ("2 0\n-1 l", "XX1\nXX?2", "42"):
        assert judged(text, crosses()).verdict == "unreadable"
    assert "two plays" in judged("Either\nXXO\nXX\nor\nXX\nXXO", crosses()).errors[0]


def test_the_api_takes_rows_and_text(tmp_path):
    rows = LEGAL.split("/")
    placements = CONTEST.puzzle.canonical({"layout": rows})["placements"]
    for answer in (rows, tuple(rows), LEGAL, "\n".join(rows), list(map(list, rows)), placements):
        assert verify(CONTEST, answer) == (True, 13, [])
    assert verify(crosses(), [(2, 0)]) == verify(crosses(), "XXO/XX") == (True, 5, [])
    assert "shape" in verify(CONTEST, "11111/22.../2..22").errors[0]
    with pytest.raises(InputError, match="no such file"):
        verify(CONTEST, str(tmp_path / "absent.txt"))
