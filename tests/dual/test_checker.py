import gzip
import json
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import tiny_packings

from gridproof.encodings.grid import normalised
from gridproof.encodings.packing import CONTACTS, Packing, PieceSet, twin_distance
from gridproof.encodings.packing.pieces import PENTOMINOES
from gridproof.pipeline.verify.dual import check_dual
from gridproof.pipeline.verify.dual_cuts import Core, capacity
from gridproof.pipeline.verify.dual_pairs import Twins
from gridproof.pipeline.verify.dual_places import Places

PUZZLE = Packing(
    "max-r",
    (7, 7),
    frozenset(product(range(7), repeat=2)),
    (PieceSet({n: PENTOMINOES[n] for n in "LPTU"}),) * 2,
)
OPTIMUM = 55
CELLS = st.frozensets(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=3)


@pytest.fixture(scope="module")
def certificate(prove):
    return prove(PUZZLE, steps=30)[1]


@pytest.fixture
def data(certificate):
    data = json.loads(gzip.decompress(certificate.read_bytes()))
    assert "at_most" in data["tree"]
    return data


@pytest.fixture
def check(tmp_path):
    def run(data):
        (tmp_path / "altered.json.gz").write_bytes(gzip.compress(json.dumps(data).encode()))
        return check_dual(PUZZLE.describe(), tmp_path / "altered.json.gz")

    return run


def leaves(node):
    return [*leaves(node["few"]), *leaves(node["many"])] if "at_most" in node else [node]


def numbers_in(node):
    """Each number as its container and its key."""
    for key, item in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(item, int):
            yield node, key
        elif isinstance(item, dict | list):
            yield from numbers_in(item)


@given(st.lists(st.builds(Core, st.integers(1, 9), CELLS), max_size=5), st.sampled_from(CONTACTS))
def test_a_capacity_is_the_heaviest_legal_colouring(cores, contact):
    def fit(one, other, is_one_set):
        gaps = {(abs(x - u), abs(y - v)) for x, y in one.cells for u, v in other.cells}
        banned = {"none": {(0, 1), (1, 0), (1, 1)}, "corners": {(0, 1), (1, 0)}, "any": set()}[contact]
        return gaps.isdisjoint({(0, 0)} | (banned if is_one_set else set()))

    colourings = product([None, "upper", "lower"], repeat=len(cores))
    groups = ([pair for pair in zip(cores, colours, strict=True) if pair[1]] for colours in colourings)
    legal = [g for g in groups if all(fit(a, b, i == j) for (a, i), (b, j) in combinations(g, 2))]
    assert capacity(cores, contact) == max(sum(core.weight for core, _ in group) for group in legal)


@given(tiny_packings(["max-r"]), st.integers(0, 999), st.integers(-90, 30))
def test_the_best_profit_is_the_maximum_over_all_pairs(puzzle, random_state, floor):
    places, random = Places(puzzle.describe()), Random(random_state)
    costs = [random.randint(-10, 40) for _ in places.cells]
    for letter in puzzle.shapes:
        assert {places.cells[n] for n in places.of_letter[letter]} == set(puzzle.places(letter))
        least, most = puzzle.distance_range(letter)
        profits = [floor]
        for first, second in product(places.open_to(letter), places.open_to(letter.lower())):
            one, other = places.cells[first], places.cells[second]
            if (
                twin_distance(one, other) >= least
                and (puzzle.symmetry == "none" or puzzle.half_turn(one) == other)
                and (not puzzle.same_orientation or normalised(one) == normalised(other))
            ):
                profits.append(10 * min(twin_distance(one, other), most) ** 2 - costs[first] - costs[second])
        assert Twins(puzzle.describe(), places, letter).best_profit(costs, 10, floor) == max(profits)


def test_no_altered_number_proves_too_much(data, check):
    random, outcomes = Random(0), []
    for container, key in random.sample(list(numbers_in(data["tree"])), 20) + random.sample(
        list(numbers_in(data)), 20
    ):
        before = container[key]
        container[key] = random.choice([0, before // 2, before + 1, 3 * before, -before])
        try:
            outcomes.append(check(data))
        except ValueError:
            outcomes.append(None)
        container[key] = before
    assert all(bound is None or bound >= OPTIMUM for bound in outcomes)
    assert any(bound and bound > check(data) for bound in outcomes)


def test_low_floors_change_nothing_and_lost_prices_weaken_the_bound(data, check):
    bound = check(data)
    for leaf in leaves(data["tree"]):
        leaf["floors"] = dict.fromkeys(leaf["floors"], -(10**20))
    assert OPTIMUM <= check(data) <= bound
    for leaf in leaves(data["tree"]):
        leaf["cut_prices"] = []
    assert check(data) > bound


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data["tree"].pop("many"), "not a dual certificate"),
        (lambda data: data.update(tree=data["tree"]["few"]), "one price for each split"),
        (lambda data: leaves(data["tree"])[0]["cut_prices"].append([0, -1]), "a price"),
        (lambda data: leaves(data["tree"])[0]["cut_prices"].append([0, 0.5]), "a price"),
        (lambda data: data["symmetries"].append([2, 0, 0, 2]), "not a turn"),
        (lambda data: data["cuts"].append([[1, []]]), "no cells"),
        (lambda data: data.update(scale=0), "the scale"),
        (lambda data: data.update(format=2), "format"),
    ],
)
def test_a_malformed_certificate_is_refused_with_the_cause(data, check, damage, cause):
    damage(data)
    with pytest.raises(ValueError, match=cause):
        check(data)


def test_a_cut_or_missing_file_is_refused(certificate, tmp_path):
    (tmp_path / "cut").write_bytes(certificate.read_bytes()[:-20])
    for name in ("cut", "missing"):
        with pytest.raises(ValueError, match="cannot be read"):
            check_dual(PUZZLE.describe(), tmp_path / name)


def test_a_certificate_does_not_carry_its_bound_to_another_question(certificate):
    bound = check_dual(PUZZLE.describe(), certificate)
    larger = replace(PUZZLE, size=(9, 9), board=frozenset(product(range(9), repeat=2)))
    assert check_dual(larger.describe(), certificate) > 2 * bound
    with pytest.raises(ValueError, match="not a dual certificate for this question"):
        check_dual(
            replace(PUZZLE, piece_sets=(PieceSet({"X": PENTOMINOES["X"]}),) * 2).describe(), certificate
        )
    with pytest.raises(ValueError, match="no twins"):
        check_dual(replace(PUZZLE, objective="any", piece_sets=PUZZLE.piece_sets[:1]).describe(), certificate)
