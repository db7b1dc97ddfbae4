import pytest

TETRAD, L_TROMINO, TWO_TETRADS = "XX/XX", "XX/X.", "XX..XX/XX..XX"


@pytest.mark.parametrize(
    ("seed", "most", "fewest", "complete"),
    [(TETRAD, 23, 9, 348), (L_TROMINO, 18, 7, 309), (TWO_TETRADS, 55, 18, 38_748)],
)
def test_most_fewest_and_count(search, seed, most, fewest, complete):
    for objective, value in (("max-crosses", most), ("min-crosses", fewest)):
        result = search(seed, objective, max_positions=7_400_000)
        assert (result["status"], result["lower"], result["upper"]) == ("optimal", value, value)
    assert search(seed, "count")["count"] == complete


@pytest.mark.parametrize(
    ("seed", "positions", "complete"),
    [
        (TETRAD, 25_931, 348),
        (L_TROMINO, 5_842, 309),
        pytest.param(TWO_TETRADS, 74_513_471, 38_748, marks=pytest.mark.slow),
    ],
)
def test_plain_enumeration_visits_each_position_once(search, seed, positions, complete):
    parts = [search(seed, "count", part=(number, 3)) for number in range(3)]
    assert sum(part["positions"] for part in parts) == positions
    assert sum(part["count"] for part in parts) == complete


@pytest.mark.parametrize(("symmetry", "count"), [("mirror", 36), ("central", 20), ("quarter", 4)])
def test_symmetric_positions_of_the_tetrad(search, symmetry, count):
    assert search(TETRAD, "count", symmetry)["count"] == count
    assert sum(row[symmetry] for row in search(TETRAD, "count")["census"]) == count


def test_the_tetrad_has_32_shapes(search):
    result = search(TETRAD, "count")
    assert result["count_distinct"] == len(result["gallery"]) == 32
    assert sum(row["distinct"] for row in result["census"]) == 32
    assert sum(entry["count"] for entry in result["gallery"]) == 348


def test_the_parts_of_a_split_count_share_one_cover_and_all_shapes(search):
    parts = [search(TETRAD, "count", part=(number, 4)) for number in range(4)]
    assert all(part["cover"] == parts[0]["cover"] for part in parts)
    assert len({key for part in parts for key in part["shape_keys"]}) == 32
