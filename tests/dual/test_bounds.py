from dataclasses import replace

import pytest
from brute_force import solve_plainly
from hypothesis import assume, given, settings
from strategies import tiny_packings

from gridproof.encodings.packing import Packing, PieceSet
from gridproof.encodings.packing.pieces import PENTOMINOES, TETROMINOES
from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.engines import dual
from gridproof.pipeline.instance import Settings
from gridproof.pipeline.loop.result import result_of
from gridproof.pipeline.verify.dual import check_dual


def square(side, pieces, **rules):
    board = frozenset((x, y) for x in range(side) for y in range(side))
    return Packing("max-r", (side, side), board, (PieceSet(pieces),) * 2, **rules)


def some(letters):
    return {letter: PENTOMINOES[letter] for letter in letters}


@settings(max_examples=120)
@given(tiny_packings(["max-r"]))
def test_the_bound_is_never_below_the_optimum(prove, puzzle):
    assume(puzzle.obstacle() is None)
    ledger, file = prove(puzzle, steps=15)
    assert check_dual(puzzle.describe(), file) >= max((r for r, _ in solve_plainly(puzzle)), default=-1)
    assert audit_result(ledger.instance, result_of(ledger), file.parent).verdict == "valid"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("puzzle", "optimum"),
    [(square(6, some("LPU")), 42), (square(7, TETROMINOES), 133), (square(7, some("LPTU")), 55)],
)
def test_cuts_and_splits_close_in_on_the_small_boards(prove, puzzle, optimum):
    ledger, _ = prove(puzzle, steps=30)
    bounds = [change["value"] for change in ledger.history if change["engine"] == "dual"]
    assert optimum <= bounds[-1] < bounds[0]


def test_the_plain_cuts_alone_beat_the_separable_bound_on_12x12(prove):
    ledger, file = prove(square(12, PENTOMINOES), steps=5)
    assert 1267 <= ledger.bound < 1538
    assert (ledger.bound_evidence.kind, ledger.bound_evidence.file) == ("checked-dual", file.name)


def test_twins_that_cannot_be_placed_prove_that_there_is_no_layout(prove):
    ledger, file = prove(square(6, some("X"), distances={"X": (6, 7)}), steps=5)
    assert ledger.status == "infeasible"
    assert audit_result(ledger.instance, result_of(ledger), file.parent).verdict == "valid"


def test_only_max_r_is_taken():
    puzzle = square(6, some("LPU"))
    assert dual.refusal(puzzle, Settings()) is None
    assert "largest r" in dual.refusal(replace(puzzle, objective="min-r"), Settings())
