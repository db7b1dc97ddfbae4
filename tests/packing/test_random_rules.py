"""Random mixes of all the keys, on every lattice: each part of the model against plain enumeration."""

import json
from functools import cache
from itertools import islice

import pytest
from brute_force import PlainPacking, count_distinct_plainly, solve_plainly
from pysat.solvers import Solver
from random_packings import LATTICES, random_packing

from gridproof.encodings.model.cnf import Cnf
from gridproof.encodings.model.encoding import Query
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.puzzles import encode
from gridproof.pipeline.verify import check
from gridproof.pipeline.verify.counting import counted_range, is_ruled_out

QUICK_SEEDS, SEEDS = 8, 25
pytestmark = pytest.mark.parametrize(
    ("lattice", "seed"),
    [
        pytest.param(lattice, seed, marks=[pytest.mark.slow] * (seed >= QUICK_SEEDS))
        for lattice in LATTICES
        for seed in range(SEEDS)
    ],
)


@cache
def solved(lattice, seed):
    """The puzzle, and the value of each of its layouts."""
    puzzle = random_packing(seed, lattice=lattice)
    return puzzle, {frozenset(puzzle.placements_in(answer)): value for value, answer in solve_plainly(puzzle)}


def layouts_of_the_model(puzzle, query):
    encoding = encode(puzzle, query)
    places = [place for own in encoding.places.values() for place in own.values()]
    with Solver("minisat22") as solver:
        for clause in Cnf(encoding.model).new_clauses():
            solver.add_clause(clause)
        while solver.solve():
            true = set(solver.get_model())
            yield frozenset(puzzle.placements_in(encoding.decode(true)))
            solver.add_clause([-place if place in true else place for place in places])


def test_the_verifier_accepts_exactly_the_layouts(lattice, seed):
    puzzle, values = solved(lattice, seed)
    candidates = {*map(frozenset, islice(PlainPacking(puzzle.describe()).layouts(), 60)), *islice(values, 20)}
    for layout in candidates:
        answer = puzzle.answer_of(layout)
        verdict = check(puzzle.describe(), answer)
        assert (verdict.valid, verdict.value) == (layout in values, values.get(layout)), verdict.errors
        if answer["layout"]:
            assert check(puzzle.describe(), {"layout": answer["layout"]}).valid == verdict.valid


def test_the_description_loads_as_the_same_puzzle(lattice, seed):
    puzzle, _ = solved(lattice, seed)
    assert build_instance(json.loads(json.dumps(puzzle.describe()))).puzzle == puzzle


def test_counting_is_sound_and_the_verifier_can_repeat_it(lattice, seed):
    puzzle, values = solved(lattice, seed)
    is_impossible = is_ruled_out(puzzle.describe())
    assert not (is_impossible and values)
    assert is_impossible or puzzle.obstacle() is None
    if puzzle.criterion.sense and not is_impossible:
        (least, most), (own_least, own_most) = puzzle.value_range(), counted_range(puzzle.describe())
        assert least <= own_least and own_most <= most
        assert all(own_least <= value <= own_most for value in values.values())


def test_the_symmetries_are_those_of_the_question(lattice, seed):
    puzzle, values = solved(lattice, seed)
    answers = list(map(puzzle.answer_of, values))
    assert len(set(map(puzzle.identity, answers))) == len(values)
    distinct = set(map(puzzle.symmetries.representative, values))
    assert len(distinct) == count_distinct_plainly(puzzle, answers)
    for layout in distinct:
        for symmetry in puzzle.symmetries.group():
            assert values[frozenset(map(symmetry, layout))] == values[frozenset(layout)]


def test_the_model_has_exactly_the_layouts(lattice, seed):
    puzzle, values = solved(lattice, seed)
    assert set(layouts_of_the_model(puzzle, Query())) == values.keys()
    kept, representative = (
        layouts_of_the_model(puzzle, Query(symmetry_breaking=True)),
        puzzle.symmetries.representative,
    )
    assert set(map(representative, kept)) == set(map(representative, values))
    if (sense := puzzle.criterion.sense) and values:
        goal = sense * max(sense * value for value in values.values())
        best = {layout for layout, value in values.items() if value == goal}
        assert set(layouts_of_the_model(puzzle, Query(goal))) == best
        assert not list(layouts_of_the_model(puzzle, Query(goal + sense)))
