"""How each puzzle is shown. The site also has a template of its name."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.puzzles import PUZZLES, load
from gridproof.reports import packing_terms, terms
from gridproof.reports.pictures import crosses, growth, packing
from gridproof.reports.pictures.legend import Legend
from gridproof.reports.pictures.markings import USUAL, Markings
from gridproof.reports.pictures.plan import Plan
from gridproof.reports.pictures.scene import Scene, Stage
from gridproof.reports.questions import Question
from gridproof.reports.terms import objective_key as objective_key
from gridproof.reports.words import Phrase


class BoardPainter(Protocol):
    def __call__(
        self, question: Question, answer: Answer | None, *, detailed: bool = ..., shown: Markings = ...
    ) -> Scene: ...


class Presentation(NamedTuple):
    """`terms` are the rules. `markings` are those that a drawing of a legal answer shows unasked."""

    board: BoardPainter
    legend: Callable[[Question, Answer | None, Markings], Legend]
    summary: Callable[[Question], Iterable[Phrase]]
    terms: Callable[[Question], Iterable[Phrase]]
    task: Callable[[Question], Phrase]
    definitions: Callable[[Question, Markings], Iterable[Phrase]] = lambda *_: ()
    markings: Callable[[Question], Markings] = lambda _: USUAL
    plan: Callable[[Question], Plan] = lambda _: Plan()
    animation: Callable[[Question, Answer, Markings], tuple[Scene, list[Stage]]] | None = None


PACKING = Presentation(
    packing.board,
    packing.legend,
    packing_terms.summary,
    packing_terms.terms,
    packing_terms.task,
    definitions=packing_terms.definitions,
    markings=packing.markings,
    plan=packing.plan_of,
)
CROSSES = Presentation(
    crosses.board,
    crosses.legend,
    terms.crosses_summary,
    terms.crosses_terms,
    terms.task,
    definitions=terms.crosses_definitions,
    animation=crosses.animation,
)
GROWTH = Presentation(growth.board, growth.legend, terms.growth_summary, terms.growth_terms, terms.task)


def presentation_of(kind: str) -> Presentation:
    presentation: Presentation = load(PUZZLES[kind].presentation)
    return presentation
