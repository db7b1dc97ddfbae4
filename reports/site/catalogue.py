"""What the editor and the game know of the results: positions to start from, and the best known plays."""

from collections.abc import Iterator, Sequence
from typing import Any

from gridproof.pipeline.formats import limits
from gridproof.reports.pictures.crosses import seed_of
from gridproof.reports.site.examples import pentomino_question
from gridproof.reports.site.report import Report, Verified
from gridproof.reports.terms import name_of_pieces

QUESTION_KEYS = (
    *("objective", "board", "pieces", "sets", "contact", "turns", "symmetry", "same_orientation"),
    *("r_at_most", "r_at_least", "distances", "given"),
)


def packing_catalogue(reports: Sequence[Report]) -> dict[str, Any]:
    starts = [
        {
            "name": report.name,
            "title": report.title,
            "question": _editable(report.question),
            "layout": report.best and report.best["layout"],
        }
        for report in reports
        if report.kind == "packing"
    ]
    most = {"side": limits.PICTURE_SIDE, "cells": limits.BOARD_CELLS}
    return {"standard": _editable(pentomino_question()), "starts": starts, "limits": most}


def crosses_catalogue(reports: Sequence[Report]) -> dict[str, Any]:
    starts = [
        {
            "name": report.name,
            "title": report.title,
            "seed": sorted(seed_of(report.question)),
            "moves": report.best["moves"] if report.best else [],
            "known": list(_known_plays(report)),
        }
        for report in reports
        if report.kind == "crosses"
    ]
    most = {"side": limits.PICTURE_SIDE, "reach": limits.PLAY_SIDE, "crosses": limits.CROSSES}
    return {"starts": starts, "limits": most}


def _editable(question: dict[str, Any]) -> dict[str, Any]:
    rules = {key: question[key] for key in QUESTION_KEYS if key in question}
    return rules | {"name_of_pieces": name_of_pieces(question)}


def _known_plays(report: Report) -> Iterator[dict[str, Any]]:
    """Plays to compare with. A best under a symmetry is a legal play, but it is not the seed's best."""
    question = report.question
    goal = {"max-crosses": "most", "min-crosses": "fewest"}.get(question["objective"])
    if goal is None:
        return
    side = "upper" if goal == "most" else "lower"
    evidence = report.result.get("evidence", {}).get(side) or {}
    bound = None if evidence.get("kind") == "solver-claim" else report.result.get(side)
    plays: list[Verified | None] = [*report.answers[:1], report.on_record]
    for play in filter(None, plays):
        is_proven = play.value == bound and question["symmetry"] == "none"
        yield {"goal": goal, "size": play.value, "proven": is_proven, "moves": play.answer["moves"]}
