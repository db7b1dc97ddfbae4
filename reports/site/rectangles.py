"""Which rectangles hold a set of pieces, by height. A layout fits every larger board, turned if need be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import isqrt
from typing import NamedTuple

from gridproof.encodings.packing import Packing
from gridproof.reports.site.knowledge.rules import Rules, family_of, is_rectangle, is_within, rules_of
from gridproof.reports.site.report import Report


class Board(NamedTuple):
    """Lying on its long side. `report` is the page that shows whether it holds the pieces."""

    width: int
    height: int
    report: Report

    @property
    def cells(self) -> int:
        return self.width * self.height


class Row(NamedTuple):
    height: int
    too_small: Board | None  # the longest that is known to be
    large_enough: Board | None  # the shortest

    @property
    def first_unknown(self) -> int:
        return self.too_small.width + 1 if self.too_small else self.height

    @property
    def is_settled(self) -> bool:
        return self.large_enough is not None and self.large_enough.width == self.first_unknown


class Rectangles:
    def __init__(self, reports: Sequence[Report]) -> None:
        boards = sorted(map(_board_of, reports), key=lambda board: board.cells)
        self.reports = reports
        self._too_small = [board for board in boards if board.report.known.state == "impossible"]
        self._large_enough = [board for board in boards if board.report.known.state == "settled"]
        self.rows = [self._row(height) for height in sorted({board.height for board in boards})]
        self.smallest = self._large_enough[0] if self._large_enough else None
        self.is_smallest_proved = self.smallest is not None and self._none_below(self.smallest.cells)

    @property
    def proof_of_smallest(self) -> list[Report]:
        """The pages that the smallest rectangle rests on."""
        if self.smallest is None:
            return []
        limits = [row.too_small for row in self.rows if row.too_small and self.is_smallest_proved]
        return [board.report for board in [self.smallest, *limits]]

    def _row(self, height: int) -> Row:
        too_small = [board._replace(height=height) for board in self._too_small if board.height >= height]
        large_enough = [
            Board(max(board.width, height), height, board.report)
            for board in self._large_enough
            if board.height <= height
        ]
        longest = max(too_small, key=lambda board: board.width, default=None)
        return Row(height, longest, min(large_enough, key=lambda board: board.width, default=None))

    def _none_below(self, cells: int) -> bool:
        """At each height it is enough that the longest board with fewer cells is too small."""
        puzzle = self.reports[0].run.instance.puzzle
        assert isinstance(puzzle, Packing)
        for height in range(1, isqrt(cells - 1) + 1):
            width = (cells - 1) // height
            board = frozenset(product(range(width), range(height)))
            is_refuted = width < self._row(height).first_unknown
            if not (is_refuted or replace(puzzle, size=(width, height), board=board).obstacle()):
                return False
        return True


def rectangles_among(members: Sequence[Report], reports: Sequence[Report]) -> Rectangles | None:
    """None unless `members` ask one thing of several rectangles. All `reports` that ask it are then used."""
    asked = list(_rectangles(members))
    if len({report.puzzle_hash for report, rules in asked if rules == asked[0][1]}) < 2:
        return None
    return Rectangles([report for report, rules in _rectangles(reports) if rules == asked[0][1]])


def _rectangles(reports: Sequence[Report]) -> Iterator[tuple[Report, Rules]]:
    """Those that ask for any layout under rules that hold alike on every rectangle, with those rules."""
    for report in reports:
        if report.kind == "packing" and report.criterion.takes_any_answer and not report.is_hidden:
            rules = rules_of(report.run.instance.puzzle)
            lying, upright = {**rules, "board": ["XX"]}, {**rules, "board": ["X", "X"]}
            may_move = family_of(lying) == family_of(upright) and is_within(lying, upright)
            if may_move and is_rectangle(rules):
                yield report, lying


def _board_of(report: Report) -> Board:
    height, width = sorted((len(report.question["board"]), len(report.question["board"][0])))
    return Board(width, height, report)
