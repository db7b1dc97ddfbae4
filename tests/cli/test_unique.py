import json
from dataclasses import replace
from pathlib import Path

from brute_force import solve_plainly

from gridproof import load_instance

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
