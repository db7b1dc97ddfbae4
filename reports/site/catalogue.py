"""What the editor and the game are told: positions to start from, the best known plays, and the limits."""

from collections.abc import Sequence
from typing import Any

from gridproof.encodings.grid import picture_of
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.objectives import TERMS
from gridproof.encodings.packing.pieces import FAMILIES
from gridproof.encodings.puzzle import MAXIMISE, MINIMISE, Answer, Puzzle
from gridproof.pipeline.formats import limits
from gridproof.pipeline.instance import PRESENTATION_KEYS, Instance
from gridproof.pipeline.settings import SETTINGS
from gridproof.reports.site.examples import pentomino_question
from gridproof.reports.site.report import Report

LIMITS = {
    "bytes": limits.ANSWER_BYTES,
    "side": limits.PICTURE_SIDE,
    "cells": limits.BOARD_CELLS,
    "piece": limits.PIECE_CELLS,
    "shapes": limits.SHAPES,
    "sets": limits.SETS,
    "weight": limits.WEIGHT,
    "text": limits.TEXT_LENGTH,
    "reach": limits.PLAY_SIDE,
    "crosses": limits.CROSSES,
}
KEYS_BESIDE_THE_RULES = ("stop_after", "title", "text", "language")  # the pages keep these with a question


def can_play(puzzle: Puzzle) -> bool:
    """Whether there is a page for its kind and lattice. The page itself refuses a rule that it lacks."""
    return puzzle.kind in ("packing", "crosses") and "lattice" not in puzzle.describe()


def packing_catalogue(reports: Sequence[Report]) -> dict[str, Any]:
    starts = [_start_of_report(report) for report in reports if report.kind == "packing"]
    families = {
        family: {name: picture_of(dict.fromkeys(shape, "X")) for name, shape in members.pieces().items()}
        for family, members in FAMILIES.items()
        if members.lattice is SQUARE
    }
    return _catalogue(starts) | {"standard": pentomino_question(), "families": families, "terms": TERMS}


def crosses_catalogue(reports: Sequence[Report]) -> dict[str, Any]:
    return _catalogue(
        [
            _start_of_report(report) | {"known": _known(report)}
            for report in reports
            if report.kind == "crosses"
        ]
    )


def start_of(instance: Instance, answer: Answer | None) -> dict[str, Any]:
    """A link can open any start, but the page's list has only those that are offered."""
    beside = {key: value for key, value in instance.describe().items() if key in KEYS_BESIDE_THE_RULES}
    written = answer and (answer.get("layout") or answer.get("placements") or answer.get("moves"))
    return {
        "name": instance.name,
        "title": instance.title or instance.name,
        "is_offered": answer is not None,
        "question": instance.puzzle.describe() | beside,
        "answer": written,
    }


def _catalogue(starts: list[dict[str, Any]]) -> dict[str, Any]:
    """`gridproof edit` fills in `server`, and the page then offers to solve."""
    not_rules = ["puzzle", *SETTINGS, *PRESENTATION_KEYS]
    return {"starts": starts, "not_rules": not_rules, "limits": LIMITS, "server": None}


def _start_of_report(report: Report) -> dict[str, Any]:
    start = start_of(report.run.instance, report.best)
    is_worth_playing = start["is_offered"] or report.is_hidden
    return start | {
        "name": report.name,
        "is_offered": is_worth_playing and can_play(report.run.instance.puzzle),
    }


def _known(report: Report) -> dict[str, Any] | None:
    """The answer as a play to compare with. A best under a symmetry is legal, but is not the seed's best."""
    goal = {MAXIMISE: "most", MINIMISE: "fewest"}.get(report.criterion.sense)
    if not goal or not report.best:
        return None
    is_proven = report.known.is_proved and report.question["symmetry"] == "none"
    return {"goal": goal, "size": report.known.value, "proven": is_proven}
