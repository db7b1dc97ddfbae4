import pytest
from searching import packing, search

SMALL_BOARDS = [
    # board, pieces, layouts, min r, max r, free region, same orientation, central
    ("6x6", list("LPU"), 7264, 0, 42, 6, 0, 200),
    ("7x7", "tetrominoes", 19160, 0, 133, 9, 0, 136),
    ("7x7", list("LPTU"), 4000, 1, 55, 7, 32, 0),
]
SQUARE_WITH_A_HOLE = "/".join(["XXXXXXXX"] * 3 + ["XXX..XXX"] * 2 + ["XXXXXXXX"] * 3)


@pytest.mark.parametrize("row", SMALL_BOARDS, ids=lambda row: f"{row[0]}-{''.join(row[1])}")
def test_small_boards(row):
    board, pieces, *expected = row
    questions = [
        {"objective": "count"},
        {"objective": "min-r"},
        {"objective": "max-r"},
        {"objective": "max-free-region"},
        {"objective": "count", "same_orientation": True},
        {"objective": "count", "symmetry": "central"},
    ]
    results = [search(packing(board=board, pieces=pieces, **keys), threads=2) for keys in questions]
    assert [result["count"] if result["value"] is None else result["value"] for result in results] == expected
    assert all(result["stopped_by"] == "settled" for result in results)


def test_the_tetrominoes_do_not_fit_7x6():
    result = search(packing(board="7x6", pieces="tetrominoes", objective="count"))
    assert (result["status"], result["count"]) == ("infeasible", 0)


@pytest.mark.parametrize(
    ("board", "tilings"), [("10x6", 2339), ("15x4", 368), ("20x3", 2), (SQUARE_WITH_A_HOLE, 65)]
)
def test_tilings(board, tilings):
    result = search(packing(board=board, sets=1, contact="any", objective="count"), search_mode="exhaustive")
    assert result["count_distinct"] == tilings


def test_both_pentomino_sets_go_into_12x12():
    result = search(packing(board="12x12"), max_positions=10**7)
    assert result["status"] == "optimal"
    assert sum(row.count(".") for row in result["layout"]) == 24
