"""What a sheet says: its title and text, its positions, and all that is needed to read them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.settings import SETTINGS
from gridproof.pipeline.verify import Verdict, check
from gridproof.reports.packing_terms import where
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.arrange import beside, centred, flowed, placed, stacked
from gridproof.reports.pictures.legend import KeyEntry, Legend, Tray
from gridproof.reports.pictures.markings import MEASURES, Marking, Markings
from gridproof.reports.pictures.overlays import with_mistakes
from gridproof.reports.pictures.page import GAP, Content, Panel
from gridproof.reports.pictures.scene import Scene
from gridproof.reports.pictures.text import Style
from gridproof.reports.puzzles import Presentation, objective_key, presentation_of
from gridproof.reports.questions import Question
from gridproof.reports.words import Phrase, Words

TITLE, TASK = Style(16, is_bold=True), Style(11, is_bold=True)
BODY, SMALL = Style(10), Style(9, palette.MUTED)
REJECTED = TASK._replace(colour=palette.MISTAKE)
SWATCH_CELL, TABLE_CELL = 15, 17
TRAY_CELL, TRAY_CELL_FOR_MANY, MANY_PIECES = 14, 10, 30


class Position(NamedTuple):
    """With no answer it is the unsolved puzzle. `name` tells it from the others on its sheet."""

    answer: Answer | None = None
    name: str = ""


class Judged(NamedTuple):
    name: str
    board: Scene
    legend: Legend
    verdict: Verdict | None


@dataclass(frozen=True)
class Sheet:
    """`show` and `hide` change the markings that the puzzle and the positions call for.

    The question may hold settings, since `stop_after` changes the task.
    """

    question: Question
    positions: Sequence[Position]
    words: Words
    title: str | None = None
    text: str | None = None
    show: Markings = frozenset()
    hide: Markings = frozenset()

    @property
    def presentation(self) -> Presentation:
        return presentation_of(self.question["puzzle"])

    @cached_property
    def verdicts(self) -> list[Verdict | None]:
        rules = {key: value for key, value in self.question.items() if key not in SETTINGS}
        return [None if answer is None else check(rules, answer) for answer, _ in self.positions]

    @property
    def has_mistakes(self) -> bool:
        return any(verdict and not verdict.valid for verdict in self.verdicts)

    @cached_property
    def shown(self) -> Markings:
        usual = self.presentation.markings(self.question)
        if None in self.verdicts:
            usual |= {Marking.RULES, Marking.PIECES}
        if self.has_mistakes:
            usual |= {Marking.COORDINATES}  # the mistakes quote them
        if len(self.positions) > 1:
            usual -= {Marking.DISTANCES}
        chosen = (usual | self.show) - self.hide
        has_legal_answer = any(verdict and verdict.valid for verdict in self.verdicts)
        return chosen if has_legal_answer else chosen - MEASURES

    def content(self) -> Content:
        judged = list(map(self._judged, self.positions, self.verdicts))
        panels = [Panel(position.board, partial(self._caption, position)) for position in judged]
        return Content(self.head, panels, partial(self._foot, judged))

    def head(self, width: float) -> list[Scene]:
        title = TITLE.lines(self.title or "", width) if Marking.TITLE in self.shown else []
        text = BODY.lines(self.text or "", width) if Marking.RULES in self.shown else []
        return _sections([centred(line, width) for line in title], text)

    def _judged(self, position: Position, verdict: Verdict | None) -> Judged:
        board = self.presentation.board(self.question, position.answer, shown=self.shown)
        legend = self.presentation.legend(self.question, position.answer, self.shown)
        if verdict and not verdict.valid:
            board = with_mistakes(board, verdict.cells, self.presentation.plan(self.question))
            legend = legend._replace(measures=(), table=None)
        return Judged(position.name, board, legend, verdict)

    def _caption(self, position: Judged, width: float) -> list[Scene]:
        name, _, legend, verdict = position
        lines = BODY.lines(name, width)
        if verdict and not verdict.valid:
            lines += REJECTED.lines(self.words("sheet.rejected"), width)
        elif verdict and verdict.value is not None and Marking.VALUE in self.shown:
            lines += TASK.lines(
                self.words(f"{objective_key(self.question)}.value", value=verdict.value), width
            )
            if len(self.positions) == 1:
                lines += _paragraphs(SMALL, map(self.words, legend.measures), width)
        if legend.table:
            lines.append(placed(legend.table, scale=min(TABLE_CELL, width / legend.table.width)))
        return [lines[0].padded(top=GAP / 2), *lines[1:]] if lines else []

    def _foot(self, judged: Sequence[Judged], width: float) -> list[Scene]:
        trays = judged[0].legend.trays if Marking.PIECES in self.shown else ()
        return _sections(
            self._key([entry for position in judged for entry in position.legend.key], width),
            *(self._mistakes(position, width) for position in judged),
            self._rules(width),
            *(self._tray(tray, width) for tray in trays),
            _paragraphs(SMALL, dict.fromkeys(map(self.words, self._definitions())), width),
        )

    def _definitions(self) -> Iterator[Phrase]:
        if Marking.KEY in self.shown:
            yield from self.presentation.definitions(self.question, self.shown)
            if self.has_mistakes and Marking.COORDINATES in self.shown:
                yield where(self.question)

    def _key(self, entries: Sequence[KeyEntry], width: float) -> list[Scene]:
        swatches = {self.words(entry.meaning): placed(entry.swatch, scale=SWATCH_CELL) for entry in entries}
        items = [beside([swatch, SMALL.line(meaning)], 4) for meaning, swatch in swatches.items()]
        rows = flowed(items, width, GAP) if Marking.KEY in self.shown else []
        return [centred(row, width).padded(bottom=2) for row in rows]

    def _rules(self, width: float) -> list[Scene]:
        if Marking.RULES not in self.shown:
            return []
        lines = TASK.lines(self.words(self.presentation.task(self.question)), width)
        for phrase in self.presentation.terms(self.question):
            lines += _list_item("•", self.words(phrase), width)
        return lines

    def _mistakes(self, position: Judged, width: float) -> list[Scene]:
        if position.verdict is None or position.verdict.valid:
            return []
        lines = TASK.lines(position.name or self.words("sheet.mistakes"), width)
        for number, error in enumerate(position.verdict.errors, 1):
            lines += _list_item(f"{number}.", self._mistake(error), width)
        return lines

    def _mistake(self, error: str) -> str:
        """The verifier speaks only English, so the rule that it names is put into the sheet's language."""
        rule, _, detail = error.partition(": ")
        key = f"mistake.{rule.replace(' ', '_')}"
        return f"{self.words(key)}: {detail}" if key in self.words.texts else error

    def _tray(self, tray: Tray, width: float) -> list[Scene]:
        cell = TRAY_CELL if len(tray.pieces) <= MANY_PIECES else TRAY_CELL_FOR_MANY
        rows = flowed((placed(piece, scale=cell) for piece in tray.pieces), width, 0.8 * cell, align=0)
        first, *later = (row.padded(top=cell / 2) for row in rows)
        return [stacked([*BODY.lines(self.words(tray.heading), width), first]), *later]


def _paragraphs(style: Style, texts: Iterable[str], width: float) -> list[Scene]:
    return [line for text in texts for line in style.lines(text, width)]


def _list_item(bullet: str, text: str, width: float) -> list[Scene]:
    indent = BODY.width_of(bullet) + BODY.size / 2
    first, *later = BODY.lines(text, width - indent)
    return [beside([BODY.line(bullet), first], BODY.size / 2), *(line.padded(left=indent) for line in later)]


def _sections(*sections: Sequence[Scene]) -> list[Scene]:
    """Their blocks, with a gap after each section that has any."""
    return [block for *lines, last in filter(None, sections) for block in (*lines, last.padded(bottom=GAP))]
