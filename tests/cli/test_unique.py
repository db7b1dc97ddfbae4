import json
from dataclasses import replace
from pathlib import Path

import pytest
from brute_force import solve_plainly

from gridproof import InputError, build_instance, load_instance, minimal_givens
from gridproof.encodings.packing.clues import stated_clues, with_clues

PUZZLE = "{puzzle: packing, objective: any, board: 4x3, pieces: {A: XX, B: XX/X.}}"


def write_puzzle_and_layout():
    Path("small.yaml").write_text(PUZZLE)
    _, answer = solve_plainly(load_instance("small.yaml").puzzle)[0]
    Path("layout.txt").write_text("\n".join(answer["layout"]))
    return answer


def test_the_printed_instance_has_one_solution_and_no_piece_to_spare(gridproof):
    answer = write_puzzle_and_layout()
    status, output, _ = gridproof("unique small.yaml layout.txt --engine sat --time-limit 200")
    assert status == 0 and "minimal" in output
    Path("set.yaml").write_text(output)
    puzzle = load_instance("set.yaml").puzzle
    assert [found for _, found in solve_plainly(puzzle)] == [answer]
    assert 0 < len(puzzle.given) < 4
    for piece in puzzle.given:
        fewer = tuple(other for other in puzzle.given if other != piece)
        assert len(solve_plainly(replace(puzzle, given=fewer))) > 1


def test_a_time_out_takes_no_piece_away_and_claims_nothing(gridproof):
    write_puzzle_and_layout()
    line = "unique small.yaml layout.txt --engine sat --time-limit 0.001"
    outcome = json.loads(gridproof(f"{line} --json").output)
    assert (outcome["minimal"], outcome["undecided"]) == (False, ["A", "B", "a", "b"])
    output = gridproof(line).output
    assert "unique" not in output and "minimal" not in output


def test_crosses_have_no_given_pieces(gridproof):
    Path("play.json").write_text('{"moves": [[2, 0]]}')
    assert gridproof("unique config.yaml play.json").status == 2


FLEET = {"puzzle": "packing", "sets": 1, "board": "4x3", "pieces": {"A": "XX", "B": "X"}, "copies": {"B": 2}}
FLEET_LAYOUT = {"layout": ["AA.B", "....", ".B.."]}


@pytest.mark.parametrize("kinds", ["pieces", "cells", "counts,cells"])
def test_each_kind_of_clue_leaves_one_solution_and_none_to_spare(gridproof, kinds):
    Path("fleet.yaml").write_text(json.dumps(FLEET))
    Path("layout.json").write_text(json.dumps(FLEET_LAYOUT))
    status, output, _ = gridproof(f"unique fleet.yaml layout.json --clues {kinds} --engine search")
    assert status == 0 and "minimal" in output
    Path("set.yaml").write_text(output)
    puzzle, bare = load_instance("set.yaml").puzzle, build_instance(FLEET).puzzle
    assert [found["layout"] for _, found in solve_plainly(puzzle)] == [FLEET_LAYOUT["layout"]]
    assert bool(puzzle.given) == (kinds == "pieces")
    clues = set(stated_clues(puzzle))
    for clue in clues:
        assert len(solve_plainly(with_clues(bare, clues - {clue}))) > 1


def test_a_kind_of_clue_can_be_given_in_full():
    givens = minimal_givens(
        build_instance(FLEET), FLEET_LAYOUT, clues="cells", all_clues="counts", engine="search"
    )
    puzzle = givens.instance.puzzle
    assert (puzzle.row_counts, puzzle.column_counts) == ((3, 0, 1), (1, 2, 0, 1))
    assert givens.is_minimal and len(solve_plainly(puzzle)) == 1


@pytest.mark.parametrize(
    ("keys", "kinds", "top_row"),
    [({"copies": "any"}, "pieces", "AA.."), ({"contact": "any"}, "cells", "AABB")],
)
def test_clues_that_cannot_be_enough_are_refused(keys, kinds, top_row):
    answer = {"layout": [top_row, "....", "...."]}
    with pytest.raises(InputError, match="second solution"):
        minimal_givens(build_instance(FLEET | keys), answer, clues=kinds, engine="search")


def assert_unique_and_minimal(givens, bare, answer):
    puzzle = givens.instance.puzzle
    assert givens.is_minimal and [found["layout"] for _, found in solve_plainly(puzzle)] == [answer["layout"]]
    assert build_instance(givens.instance.describe()).puzzle == puzzle
    clues = set(stated_clues(puzzle))
    assert len(clues) == len(givens.clues)
    for clue in clues:
        assert len(solve_plainly(with_clues(bare, clues - {clue}))) > 1


@pytest.mark.parametrize(
    ("keys", "kinds"),
    [
        ({"board": "3x3", "pieces": {"A": "XX", "B": "X"}}, "cells"),
        ({"board": "3x3", "pieces": {"A": "XX", "B": "X"}}, "set-counts,names"),
        ({"lattice": "hexagonal", "board": "3x2", "pieces": {"A": "XX", "B": "XX/X."}}, "names"),
        ({"lattice": "triangular", "board": "4x2", "pieces": {"A": "XXX"}}, "cells"),
        ({"board": "2x2x2", "pieces": {"A": "XX", "B": "XX/X.", "C": "XX/X."}}, "pieces"),
    ],
)
def test_two_sets_and_other_lattices(keys, kinds):
    instance = build_instance(keys, puzzle="packing")
    _, answer = solve_plainly(instance.puzzle)[0]
    givens = minimal_givens(instance, answer, clues=kinds, engine="search", threads=1)
    assert_unique_and_minimal(givens, instance.puzzle, answer)
    assert "threads" not in givens.instance.describe()


def test_choosing_among_the_conditions():
    rows = FLEET_LAYOUT["layout"]
    blocks = [[[x + dx, y + dy] for dx in (0, 1) for dy in (0, 1)] for x in range(3) for y in range(2)]
    require = [{"cells": cells, "covered": sum(rows[y][x] != "." for x, y in cells)} for cells in blocks]
    require += [{"any": [{"row": y, "covered": 4 - row.count(".")}]} for y, row in enumerate(rows)]
    givens = minimal_givens(
        build_instance(FLEET, require=require), FLEET_LAYOUT, clues="require", engine="search"
    )
    assert_unique_and_minimal(givens, build_instance(FLEET).puzzle, FLEET_LAYOUT)
    assert 0 < len(givens.clues) < len(require) and all(name.startswith("require ") for name in givens.clues)


@pytest.mark.parametrize(("kinds", "cause"), [("counts", "square lattice"), ("require", "no `require`")])
def test_kinds_that_the_instance_does_not_have(kinds, cause):
    instance = build_instance(puzzle="packing", lattice="hexagonal", board="3x1", pieces={"A": "XX"})
    with pytest.raises(InputError, match=cause):
        minimal_givens(instance, {"layout": ["AA."]}, clues=kinds)
