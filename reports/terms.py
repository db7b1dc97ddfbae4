"""The games of crosses in words: a short heading, the task, the rules, and the terms that they use."""

from collections.abc import Iterator

from gridproof.encodings.crosses.rules import OBJECTIVES
from gridproof.reports.pictures.crosses import seed_of
from gridproof.reports.pictures.markings import Marking, Markings
from gridproof.reports.questions import Question
from gridproof.reports.words import Phrase


def objective_key(question: Question) -> str:
    """Where the language files name the objective, state its task and label its value."""
    return f"objective.{question['puzzle']}.{question['objective']}"


def task(question: Question) -> Phrase:
    return Phrase(f"{objective_key(question)}.task")


def crosses_summary(question: Question) -> Iterator[Phrase]:
    yield Phrase("summary.seed", size=len(seed_of(question)))
    yield from _symmetry(question, "summary.symmetry")


def crosses_terms(question: Question) -> Iterator[Phrase]:
    yield Phrase("terms.three")
    yield Phrase("terms.four")
    yield from _symmetry(question, "terms.symmetry")


def crosses_definitions(question: Question, shown: Markings) -> Iterator[Phrase]:
    criterion = OBJECTIVES[question["objective"]]
    plays_to_the_end = (
        criterion.counts or criterion.minimises("crosses") or question.get("symmetry", "none") != "none"
    )
    if Marking.RULES in shown and plays_to_the_end:
        yield Phrase("definition.complete")
    if shown & {Marking.RULES, Marking.VALUE} and criterion.measure:
        yield Phrase("definition.crosses")


def growth_summary(question: Question) -> Iterator[Phrase]:
    dx, dy = question["shift"]
    yield Phrase("summary.shift", dx=dx, dy=dy)
    yield Phrase(f"summary.{_strip(question)}", width=question.get("width"))


def growth_terms(question: Question) -> Iterator[Phrase]:
    dx, dy = question["shift"]
    yield from crosses_terms(question)
    yield Phrase("terms.shift", dx=dx, dy=dy)
    yield Phrase(f"terms.{_strip(question)}", width=question.get("width"))


def _strip(question: Question) -> str:
    return "wraps" if question.get("wraps") else "width" if "width" in question else "any_width"


def _symmetry(question: Question, section: str) -> Iterator[Phrase]:
    if question.get("symmetry", "none") != "none":
        yield Phrase(f"{section}.{question['symmetry']}")
