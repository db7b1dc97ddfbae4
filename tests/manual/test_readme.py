"""The README's table of results says what records/ holds."""

import json
import re
from math import prod
from pathlib import Path

import pytest

import gridproof
from gridproof.pipeline.records.confirmations import load_confirmations

ROOT = Path(__file__).parents[2]
ROWS = {
    question.strip(): (figure, second.strip())
    for question, figure, second in re.findall(
        r"^\|([^|]*)\|[^|]*\|[^|*]*\*\*(.*?)\*\*[^|]*\|([^|]*)\|$",
        (ROOT / "README.md").read_text(encoding="utf-8"),
        flags=re.MULTILINE,
    )
}
CONFIRMATIONS = load_confirmations(ROOT / "records")


def stored(name):
    data = json.loads((ROOT / "records" / f"{name}.json").read_text(encoding="utf-8"))
    return data.get("result", data)


def runs(pattern):
    return [stored(f"runs/{path.stem}") for path in sorted((ROOT / "records/runs").glob(f"{pattern}.json"))]


def second_program(*results):
    verdicts = {CONFIRMATIONS[result["puzzle_hash"]]["verdict"] for result in results}
    return {("confirmed",): "confirmed", ("unchecked",): "in part"}[tuple(verdicts)]


def size_of(result):
    board = result["instance"]["board"]
    return len(board[0]), len(board)


def smallest_r():
    below, value = stored("runs/r-below-4"), stored("pentomino-min-r")["value"]
    assert (below["status"], below["instance"]["r_at_most"]) == ("infeasible", value - 1)
    return str(value), second_program(below)


def largest_r():
    run = stored("runs/max-r-descent")
    assert run["status"] == "optimal"
    return str(run["value"]), second_program(run)


def best_layouts():
    run, central = stored("runs/r-1267-count"), {"board": "12x12", "symmetry": "central"}
    symmetric = gridproof.build_instance(central, puzzle="packing", r_at_least=int(largest_r()[0]))
    assert sum(gridproof.verify(symmetric, answer).valid for answer in run["answers"]) == run["count"]
    return str(run["count"]), second_program(run)


def central_layouts():
    run = stored("runs/central-count")
    assert run["count"] == stored("confirmations/central-count")["claim"]["count"]
    return f"{run['count']:,}", second_program(run)


def same_orientation():
    run = stored("runs/same-orientation-all")
    return {"infeasible": "no"}[run["status"]], second_program(run)


def smallest_rectangle():
    too_small = runs("boards-too-small-*")
    assert {run["status"] for run in too_small} == {"infeasible"}
    width, height = min((size_of(run) for run in runs("boards-large-enough-*") if run["layout"]), key=prod)
    assert all(own * (long + 1) >= width * height for long, own in map(size_of, too_small))
    return f"{width}×{height}", second_program(*too_small)


FROM_RECORDS = {
    "most crosses from the 2×2 seed": lambda: (str(stored("tetrad-max")["value"]), ""),
    "smallest r": smallest_r,
    "largest r": largest_r,
    "layouts with that r": best_layouts,
    "centrally symmetric layouts": central_layouts,
    "can all twins face the same way?": same_orientation,
    "smallest rectangle for both sets": smallest_rectangle,
    "largest free region": lambda: (str(stored("pentomino-free-region")["value"]), ""),
    "number of layouts": lambda: (f"{stored('runs/count-sampled')['estimate']['value'] / 1e8:.0f}·10⁸", ""),
}


@pytest.mark.parametrize("question", ROWS | FROM_RECORDS)
def test_each_row_is_what_the_records_say(question):
    assert ROWS[question] == FROM_RECORDS[question]()
