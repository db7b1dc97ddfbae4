"""How each puzzle is shown. The site also has a template of its name."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.puzzles import PUZZLES, load
from gridproof.reports import terms
from gridproof.reports.pictures import crosses, growth, packing
from gridproof.reports.pictures.scene import Scene
from gridproof.reports.terms import Question
from gridproof.reports.words import Phrase


class BoardPainter(Protocol):
    def __call__(self, question: Question, answer: Answer | None, *, detailed: bool = True) -> Scene: ...


class Presentation(NamedTuple):
    answer_field: str
    board: BoardPainter
    footer: Callable[[Question, Answer | None], Scene | None]
    summary: Callable[[Question], Iterable[Phrase]]
    terms: Callable[[Question], Iterable[Phrase]]


PACKING = Presentation("layout", packing.board, packing.footer, terms.packing_summary, terms.packing_terms)
CROSSES = Presentation("moves", crosses.board, lambda *_: None, terms.crosses_summary, terms.crosses_terms)
GROWTH = Presentation("moves", growth.board, lambda *_: None, terms.growth_summary, terms.growth_terms)


def presentation_of(kind: str) -> Presentation:
    presentation: Presentation = load(PUZZLES[kind].presentation)
    return presentation


def objective_key(question: Question) -> str:
    """Where the language files name the objective, state its task and label its value."""
    return f"objective.{question['puzzle']}.{question['objective']}"
