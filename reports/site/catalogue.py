"""What the editor and the game are told: positions to start from, the best known plays, and the limits."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gridproof.encodings.packing import OBJECTIVES
from gridproof.encodings.puzzle import MAXIMISE, MINIMISE, Answer, Puzzle
from gridproof.pipeline.formats import limits
from gridproof.reports.pictures.crosses import seed_of
from gridproof.reports.site.examples import pentomino_question
from gridproof.reports.site.report import Report

LIMITS = {
    "bytes": limits.ANSWER_BYTES,
    "side": limits.PICTURE_SIDE,
    "cells": limits.BOARD_CELLS,
    "piece": limits.PIECE_CELLS,
    "shapes": limits.SHAPES,
    "sets": limits.SETS,
    "reach": limits.PLAY_SIDE,
    "crosses": limits.CROSSES,
}


def can_play(puzzle: Puzzle) -> bool:
    """Whether there is a page for its kind and lattice. The page itself refuses a rule that it lacks."""
    return puzzle.kind in ("packing", "crosses") and "lattice" not in puzzle.describe()


def packing_catalogue(reports: Sequence[Report]) -> dict[str, Any]:
    """`gridproof edit` fills in `server`, and the page then offers to solve."""
    starts = [start_of(r.name, r.title, r.question, r.best) for r in reports if r.kind == "packing"]
    return {
        "standard": pentomino_question(),
        "objectives": {name: criterion._asdict() for name, criterion in OBJECTIVES.items()},
        "starts": starts,
        "limits": LIMITS,
        "server": None,
    }


def crosses_catalogue(reports: Sequence[Report]) -> dict[str, Any]:
    starts = [
        start_of(r.name, r.title, r.question, r.best) | {"known": list(_known_plays(r))}
        for r in reports
        if r.kind == "crosses"
    ]
    return {"starts": starts, "limits": LIMITS, "server": None}


def start_of(name: str, title: str, question: Mapping[str, Any], answer: Answer | None) -> dict[str, Any]:
    """A link can open any start, but the page's list offers only those that have an answer."""
    start = {"name": name, "title": title, "is_offered": answer is not None}
    if question["puzzle"] == "crosses":
        return start | {
            "seed": sorted(seed_of(question)),
            "moves": answer["moves"] if answer else [],
            "known": [],
        }
    return start | {"question": question, "answer": answer and (answer.get("layout") or answer["placements"])}


def _known_plays(report: Report) -> Iterator[dict[str, Any]]:
    """Plays to compare with. A best under a symmetry is a legal play, but it is not the seed's best."""
    question = report.question
    goal = {MAXIMISE: "most", MINIMISE: "fewest"}.get(report.criterion.sense)
    if goal and report.best:
        is_proven = report.known.is_proved and question["symmetry"] == "none"
        yield {"goal": goal, "size": report.known.value, "proven": is_proven, "moves": report.best["moves"]}
