"""The neighbourhoods by themselves, with no engine beside them that could prove anything."""

from random import Random

import pytest
from brute_force import solve_plainly
from random_packings import random_packing

from gridproof import build_instance
from gridproof.encodings.model.encoding import Query
from gridproof.encodings.packing import OBJECTIVES
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.ilp.finding import improve
from gridproof.pipeline.engines.neighbourhoods import steps, tuning
from gridproof.pipeline.engines.neighbourhoods.neighbourhood import Neighbourhood
from gridproof.pipeline.engines.sat.finding import any_solution
from gridproof.pipeline.instance import Instance, Settings
from gridproof.pipeline.loop.shared_ledger import SharedLedger
from gridproof.pipeline.verify import check

NO_COUNT = tuple(name for name in OBJECTIVES if name != "count")
ONE_SET = {"puzzle": "packing", "sets": 1, "contact": "any"}
DOMINOES = ONE_SET | {"objective": "min-pieces", "pieces": {"D": "XX"}, "copies": "any", "blocks": "rest"}


def walked(puzzle, engine, target=None):
    instance, clock = Instance("test", puzzle, Settings(engine=engine, target=target)), Clock(600)
    ledger = SharedLedger(instance, clock)
    counted_bound = ledger.bound
    for _ in steps(Run(puzzle, instance.settings, ledger, clock, None)):
        pass
    assert (ledger.bound, ledger.is_infeasible) == (counted_bound, False)
    return ledger


@pytest.fixture
def small_zones(monkeypatch):
    monkeypatch.setattr(tuning, "FIRST_CELLS", 2)
    monkeypatch.setattr(tuning, "GROWTH", 2)
    monkeypatch.setattr(tuning, "TRIES_BEFORE_DETOUR", 2)


@pytest.mark.parametrize("seed", range(24))
def test_the_zones_grow_until_the_best_answer_is_found_and_nothing_is_claimed(seed, small_zones):
    puzzle = random_packing(seed, NO_COUNT)
    values = [value for value, _ in solve_plainly(puzzle)]
    ledger = walked(puzzle, ("sat", "ilp", "auto")[seed % 3])
    assert bool(ledger.kept) == bool(values)
    if values and ledger.sense:
        assert ledger.best == (max if ledger.sense > 0 else min)(values)


@pytest.mark.parametrize(
    "keys",
    [
        DOMINOES | {"board": "4x4"},
        DOMINOES | {"board": "4x4", "symmetry": "half-turn", "given": "DD"},
        DOMINOES | {"board": "4x3", "require": [{"row": 0, "covered": 4}], "covered": "connected"},
        DOMINOES | {"board": "3x3", "lattice": "hexagonal"},
        DOMINOES | {"board": "6x2", "lattice": "triangular"},
        DOMINOES | {"board": "3x2x2", "pieces": {"D": [["XX"]]}},
    ],
    ids=["blocking", "symmetric", "conditions", "hexagonal", "triangular", "cubic"],
)
def test_every_lattice_and_rule_is_served(keys, small_zones):
    puzzle = build_instance(keys).puzzle
    assert walked(puzzle, "sat").best == min(value for value, _ in solve_plainly(puzzle))


def test_a_brief_ilp_call_that_is_cut_off_settles_nothing(monkeypatch):
    instance, clock = build_instance(DOMINOES, board="4x4", engine="ilp"), Clock(600)
    run = Run(instance.puzzle, instance.settings, SharedLedger(instance, clock), clock, None)

    def is_settled():
        whole = Neighbourhood(instance.puzzle, (), instance.puzzle.board, may_shift=False)
        return improve(whole.encode(Query(6), 1000, is_linear=True), lambda true: None, run, 600)

    assert is_settled()
    monkeypatch.setattr("gridproof.pipeline.engines.ilp.tuning.BRIEF_OVERRUN", 1e-12)
    assert not is_settled()


def test_a_whole_side_of_a_fence_moves_out_only_if_held_groups_may_shift():
    pieces = {"A": "XXXX", "B": "XX", "C": "XX", "D": "X", "E": "XXX", "F": "X", "G": "X"}
    keys = ONE_SET | {"objective": "max-enclosed", "board": "6x4", "pieces": pieces}
    puzzle = build_instance(keys).puzzle
    fence = puzzle.placements_in({"layout": ["AAAA.F", "B..C..", "B..C..", "DEEE.G"]})
    assert check(puzzle.describe(), puzzle.answer_of(fence)).value == 4
    zone = frozenset((x, y) for x in range(1, 6) for y in (0, 3))

    def widened(may_shift):
        encoding = Neighbourhood(puzzle, fence, zone, may_shift=may_shift).encode(
            Query(6), 100, is_linear=False
        )
        _, true = any_solution(encoding, 100_000, Random(0))
        return true and check(puzzle.describe(), encoding.decode(true)).value

    assert (widened(False), widened(True)) == (None, 6)


@pytest.mark.parametrize("grows", [True, False])
def test_a_first_layout_comes_from_growing_or_from_kissat(grows, monkeypatch):
    monkeypatch.setattr(tuning, "GROWING_ALONE", 600 if grows else -1)
    ledger = walked(build_instance(puzzle="packing", board="8x8", pieces="L P T U").puzzle, "sat")
    assert ledger.kept and bool(ledger.work["neighbourhoods"]) == grows


@pytest.mark.slow
def test_both_pentomino_sets_are_laid_out_and_improved_on_a_large_board():
    puzzle = build_instance(puzzle="packing", objective="min-r", board="14x14").puzzle
    assert walked(puzzle, "sat", target=60).best <= 60
