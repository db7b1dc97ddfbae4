"""The walk that begins with the lightest quadrants, beside the walk that visits every image."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import LAYOUT_109
from searching import packing, search

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import placements_of
from gridproof.pipeline.engines.packing_search.exhaustive import Exhaustive
from gridproof.pipeline.engines.packing_search.merging import merged
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.symmetry_breaking import break_symmetry, describe_group
from gridproof.pipeline.engines.packing_search.tuning import SLIM_CELL_CHARGE, VERTEX_CHARGE
from gridproof.pipeline.engines.packing_search.walker import Walker

LAYOUT_4 = [
    *("WWyyyyYpppPP", "wWWyYYYYppPP", "wwW..zz...Pf", ".ww.ZZzFFfff", "TTT.tZzzFFfI", "vTtttZZ.F..I"),
    *("vT.Vt.iiiiiI", "vvvV....X..I", ".VVVlNnXXXxI", "uuu.lNnnXxxx", "uUuUlNNn..xL", ".UUUllNnLLLL"),
]
LAYOUT_14X10 = [
    *("WwwLLpIIIIIlVi", "WWwwLpp.llllVi", "yWWwLppX..VVVi", "yy..L.XXXttt.i", "yZZn..xX..tPPi"),
    *("yZnnFxxx.TtPPP", "ZZnFFFxTTT..uu", "v.n.fF..zT.UUu", "vNNNfffYzzzUuu", "vvvNNfYYYYzUU."),
]
RING = "/".join(["XXXXXXX"] * 3 + ["XXX.XXX"] + ["XXXXXXX"] * 3)
QUESTIONS = {
    "even square": {"board": "6x6", "pieces": list("LPU")},
    "odd square": {"board": "7x7", "pieces": list("LPTU")},
    "few layouts": {"board": "8x8", "pieces": list("FINXY")},
    "wide": {"board": "7x5", "pieces": list("PTU")},
    "tall": {"board": "5x8", "pieces": list("NWX")},
    "narrow": {"board": "17x2", "pieces": list("LPU")},
    "three rows": {"board": "13x3", "pieces": list("FUZ")},
    "with a hole": {"board": RING, "pieces": list("LPUV")},
    "one set": {"board": "7x6", "pieces": list("LPUT"), "sets": 1},
    "near twins": {"board": "7x7", "pieces": "tetrominoes", "r_at_most": 3},
    "far twins": {"board": "7x7", "pieces": "tetrominoes", "r_at_least": 90},
    "same orientation": {"board": "7x7", "pieces": list("LPTU"), "same_orientation": True},
}


def walk(puzzle, **settings):
    return search(puzzle, search_mode="exhaustive", **settings)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.slow) if name == "narrow" else name for name in QUESTIONS]
)
def test_no_layout_is_lost_or_counted_twice(name, monkeypatch):
    # The sieve counts its positions in another way. Its own tests compare it with this walk.
    monkeypatch.setattr(Exhaustive, "sieve_tables", None)
    puzzle = packing(objective="count", **QUESTIONS[name])
    weighed, plain = (
        walk(puzzle, scan_order="quadrants"),
        walk(puzzle, scan_order="halves", symmetry_breaking=False),
    )
    assert (weighed["count"], weighed["count_distinct"]) == (plain["count"], plain["count_distinct"])
    assert plain["count"] > 0 and weighed["positions"] < plain["positions"]


def weighing_walker(puzzle):
    problem, group = Problem(puzzle, "quadrants"), puzzle.symmetries.group()
    describe_group(problem, group)
    break_symmetry(problem, group, "quadrants")
    return Walker(problem, problem.start)


def alive(walker, pieces):
    """The position with these pieces, unless the pruning drops it."""
    walker.restart(walker.problem.position_of(pieces))
    return walker.advance(budget=1, room=1, cut_depth=1)[0]


@settings(max_examples=40)
@given(st.sets(st.sampled_from("FILNPTUVWXYZ"), min_size=3, max_size=4), st.integers(3, 7))
def test_merging_loses_no_last_layout(letters, height):
    """Boards are drawn around the size at which layouts begin to exist."""
    puzzle = packing(board=f"{-(-11 * len(letters) // height)}x{height}", pieces=sorted(letters))
    assert walk(puzzle, scan_order="quadrants")["status"] == walk(puzzle, scan_order="halves")["status"]


def test_merging_keeps_the_lightest_position_of_each_future():
    walker = weighing_walker(packing(board="15x4", pieces=list("LNPUY")))
    for depth in (1, 2, 3):
        layer, _ = walker.advance(10**7, 200_000, depth)
        walker.restart(layer[:: 1 + len(layer) // 3000])

    def future(position):
        return frozenset(
            (position["boards"][c].tobytes(), (position["placed"][c] < 0).tobytes()) for c in (0, 1)
        )

    lightest = {future(position): position["key"] for position in np.sort(layer, order="key")[::-1]}
    kept = merged(layer)
    assert {future(position): position["key"] for position in kept} == lightest
    assert len(kept) == len(lightest) < len({(future(position), position["key"]) for position in layer})


@pytest.mark.parametrize("layout", [LAYOUT_4, LAYOUT_109, LAYOUT_14X10])
def test_the_image_that_merging_favours_is_one_that_the_walk_meets(layout):
    puzzle = packing(board=f"{len(layout[0])}x{len(layout)}")
    walker, images = (
        weighing_walker(puzzle),
        [list(map(s, placements_of(layout))) for s in puzzle.symmetries.group()],
    )
    are_met = [len(alive(walker, image)) for image in images]
    walker.problem.rules["total_burden"] *= 2
    heaviness = [alive(walker, image)["key"][0] for image in images]
    assert are_met == [one == min(heaviness) for one in heaviness]


@pytest.mark.slow  # it compiles the kernel for a long board
def test_merging_shrinks_a_search_and_survives_a_full_memory():
    puzzle = packing(board="25x5")
    merging, cramped, plain = walk(puzzle), walk(puzzle, memory_limit_mb=1), walk(puzzle, keep=2)
    assert merging["status"] == cramped["status"] == plain["status"] == "infeasible"
    assert merging["positions"] < min(cramped["positions"], plain["positions"])


def burdens_plainly(pieces):
    """Top left, top right, bottom left, bottom right, on 12×12."""

    def share(position, last, side):
        return Fraction(1, 2) if 2 * position == last else (2 * position > last) == side

    def spread(points, last):
        return [sum(share(x, last, q % 2) * share(y, last, q // 2) for x, y in points) for q in range(4)]

    used = spread([vertex for piece in pieces for vertex in SQUARE.corners(piece.cells)], 12)
    slim = spread([cell for piece in pieces if piece.name in "ILNPUY" for cell in piece.cells], 11)
    return [VERTEX_CHARGE * (Fraction(169, 2) - used[q]) + SLIM_CELL_CHARGE * slim[q] for q in range(4)]


@pytest.mark.parametrize(("layout", "r"), [(LAYOUT_4, 4), (LAYOUT_109, 109)])
def test_on_12x12_just_the_lightest_image_lives_through_every_step(layout, r):
    puzzle = packing(board="12x12", r_at_most=r)
    walker = weighing_walker(puzzle)
    survivors = 0
    for symmetry in puzzle.symmetries.group():
        pieces = sorted(
            map(symmetry, placements_of(layout)), key=lambda p: min(map(walker.problem.scan.index, p.cells))
        )
        first, second, other, opposite = burdens = burdens_plainly(pieces)
        is_lightest = first <= second <= other and first <= opposite
        assert all(len(alive(walker, pieces[:count])) for count in range(1, 25)) == is_lightest
        assert list(walker.workspace.frames[1]["burdens"]) == [4 * b for b in burdens] or not is_lightest
        survivors += is_lightest
    assert survivors == 2  # one image, with its sets either way round


def test_rectangles_that_counting_allows_but_that_hold_no_layout():
    assert [walk(packing(board=board))["status"] for board in ("14x9", "13x10")] == ["infeasible"] * 2
