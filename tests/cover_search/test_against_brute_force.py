"""Seeded mixes of all the packing keys, against plain enumeration."""

from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import count

import pytest
from brute_force import count_distinct_plainly, solve_plainly
from random_packings import LATTICES, random_packing
from searching import search

import gridproof
from gridproof.pipeline.engines import cover_search
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.engines.cover_search import tuning
from gridproof.pipeline.engines.cover_search.matrix import ExactCover
from gridproof.pipeline.engines.cover_search.moves import plain_moves
from gridproof.pipeline.engines.cover_search.tight_walk import TightWalk, divide_tightly
from gridproof.pipeline.engines.cover_search.traits import suits_tight_walk
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.instance import Instance, Settings
from gridproof.pipeline.loop import runner
from gridproof.pipeline.workflow.merge import merge_parts

pytestmark = pytest.mark.usefixtures("only_cover_search")


@cache
def case(seed):
    """Squares for even seeds and the other lattices in turn, redrawn until the search takes the puzzle."""
    lattice = LATTICES[seed % 2 * (1 + seed // 2 % 3)]
    puzzles = (random_packing(1000 * draw + seed, lattice=lattice) for draw in count())
    puzzle = next(puzzle for puzzle in puzzles if cover_search.refusal(puzzle, Settings()) is None)
    return puzzle, solve_plainly(puzzle)


def assert_agrees(result, seed, keep):
    puzzle, answers = case(seed)
    assert result["stopped_by"] == "settled"
    best_first = sorted(
        (value for value, _ in answers), key=lambda value: -puzzle.criterion.sense * (value or 0)
    )
    assert [answer["value"] for answer in result["answers"]] == best_first[:keep]
    if puzzle.criterion.counts:
        assert result["count"] == len(answers)
        assert result["count_distinct"] == count_distinct_plainly(puzzle, [answer for _, answer in answers])


@pytest.mark.parametrize("seed", [seed for seed in range(40) if seed != 33])  # its plain enumeration is slow
def test_counts_and_optima(seed):
    keep, breaks_symmetry = [(1, True), (1, True), (5, True), (2, False)][seed // 2 % 4]
    assert_agrees(search(case(seed)[0], keep=keep, symmetry_breaking=breaks_symmetry), seed, keep)


@pytest.mark.parametrize("seed", range(10))
def test_threads_that_hand_over_work_at_every_turn(seed, monkeypatch):
    monkeypatch.setattr(tuning, "FIRST_STEP", 2)
    monkeypatch.setattr(tuning, "LONGEST_STEP", 10)
    assert_agrees(search(case(seed)[0], threads=3, max_positions=None, time_limit=10**4), seed, 1)


@pytest.mark.parametrize("seed", range(8))
def test_parts_add_up(seed, tmp_path):
    instance = Instance("test", case(seed)[0], Settings(engine="search", max_positions=10**9, parts=3))
    for number in range(3):
        runner.solve(instance, runner.Options(tmp_path / f"parts/{number}", part=Part(number, 3)))
    assert_agrees(merge_parts(instance, tmp_path), seed, 1)


@pytest.mark.parametrize("seed", range(20))
def test_a_beam_that_drops_nothing_finds_the_best(seed):
    puzzle, answers = case(seed)
    settings = {"stop_after": 1} if puzzle.criterion.counts else {}
    result = search(puzzle, search_mode="heuristic", beam_width=10**4, **settings)
    best = sorted((value for value, _ in answers), key=lambda value: -puzzle.criterion.sense * (value or 0))
    assert [answer["value"] for answer in result["answers"]] == best[:1]


@pytest.mark.parametrize("seed", range(20))
def test_lists(seed):
    puzzle, answers = case(seed)
    instance = Instance("test", puzzle, Settings(max_positions=10**9))
    listed = [(puzzle.identity(answer), answer.get("value")) for answer in gridproof.solutions(instance)]
    assert sorted(listed) == sorted((puzzle.identity(answer), value) for value, answer in answers)
    distinct = list(gridproof.solutions(instance, distinct=True))
    classes = count_distinct_plainly(puzzle, [answer for _, answer in answers])
    assert len(distinct) == count_distinct_plainly(puzzle, distinct) == classes


@cache
def tiling(seed):
    """An exact cover off the square lattice, with copies and cells that stay empty."""
    puzzles = (random_packing(1000 * draw + seed, lattice=LATTICES[1 + seed % 3]) for draw in count())
    plain = (replace(puzzle, objective="count", contact="any") for puzzle in puzzles if not puzzle.weights)
    taken = (one for one in plain if suits_tight_walk(one) and not cover_search.refusal(one, Settings()))
    solved = ((puzzle, [answer for _, answer in solve_plainly(puzzle)]) for puzzle in taken)
    return next((puzzle, answers) for puzzle, answers in solved if answers)


@pytest.mark.parametrize("seed", range(18))
def test_the_tight_walk_counts_in_parts_on_threads_and_across_breaks(seed, monkeypatch):
    monkeypatch.setattr(tuning, "FIRST_STEP", 2)
    monkeypatch.setattr(tuning, "LONGEST_STEP", 10)
    monkeypatch.setattr(tuning, "POSITIONS_PER_PART", 2)
    puzzle, answers = tiling(seed)
    layouts = classes = 0
    with closing(ThreadPool(2)) as pool:
        for part in range(parts := 1 + seed % 2 * 2):
            cover = ExactCover(plain_moves(puzzle))
            if parts > 1:
                divide_tightly(cover, Part(part, parts))
            first, second = TightWalk(cover, pool), TightWalk(cover, pool)
            first.advance(5)
            second.resume(first.describe())
            while not second.is_finished:
                second.advance(10**6)
            layouts, classes = layouts + second.count, classes + second.classes
    assert (layouts, classes) == (len(answers), count_distinct_plainly(puzzle, answers))
