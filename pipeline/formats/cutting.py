"""Recovers the pieces of a grid that shows only each cell's colour.

Where pieces of one set may not share an edge, each patch of one colour is one piece. Otherwise a patch can
be cut in several ways. The verifier picks among the cuttings, so nothing here decides what is legal.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations

from gridproof.encodings.grid import Cell, Shape, normalised, regions, shifted
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.puzzle import Answer, sense
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.pictures import marks_of
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.verify import check
from gridproof.pipeline.verify.geometry import named

MOST_STEPS = 300_000
MOST_CUTTINGS = 2_000


class _TooManySteps(Exception):
    pass


def cut_into_pieces(puzzle: Packing, rows: Sequence[str]) -> Answer:
    """The best legal cutting; failing that, one that lets the verifier say what is wrong."""
    cells_by_mark = _cells_by_mark(rows)
    areas = [*cells_by_mark.values(), frozenset()][: puzzle.sets]
    question, direction = puzzle.describe(), sense(puzzle)
    cutter = _Cutter(puzzle)
    best: tuple[tuple[bool, int], Answer] | None = None
    for answer in cutter.layouts(areas):
        verdict = check(question, answer)
        merit = verdict.valid, direction * (verdict.value or 0) - len(verdict.errors)
        if best is None or merit > best[0]:
            best = merit, answer
        if verdict.valid and puzzle.objective not in ("min-r", "max-r", "max-pieces"):
            break  # every cutting has this value
    if cutter.gave_up and not (best and best[0][0]):
        raise InputError("the colours can be cut into pieces in too many ways to try; write the letters")
    if best:
        return best[1]
    lenient = replace(puzzle, turns="free", contact="any", given=())
    if answer_with_faults := next(_Cutter(lenient).layouts(areas), None):
        return answer_with_faults
    raise IllegalAnswer(
        *(e for mark, area in cells_by_mark.items() for e in _faults(lenient, puzzle, mark, area))
    )


def _cells_by_mark(rows: Sequence[str]) -> dict[str, Shape]:
    marks = marks_of(rows)
    return {mark: frozenset(c for c in marks if marks[c] == mark) for mark in sorted(set(marks.values()))}


class _Cutter:
    def __init__(self, puzzle: Packing) -> None:
        self.puzzle = puzzle
        self.shapes = {letter: puzzle.orientations(letter) for letter in puzzle.pieces}
        self.steps = 0
        self.gave_up = False

    def layouts(self, areas: Sequence[Shape]) -> Iterator[Answer]:
        """Only given pieces tell which colour is the first set."""
        orders = permutations(areas) if self.puzzle.given else [tuple(areas)]
        cuttings = (cutting for order in orders for cutting in self._of_all_colours(order))
        try:
            yield from map(self.puzzle.answer_of, islice(cuttings, MOST_CUTTINGS))
            self.gave_up = next(cuttings, None) is not None
        except _TooManySteps:
            self.gave_up = True

    def _of_all_colours(self, areas: Sequence[Shape]) -> Iterator[list[Placement]]:
        if not areas:
            yield []
            return
        for last in self._of_one_colour(areas[-1], len(areas) - 1):
            has_any = False
            for earlier in self._of_all_colours(areas[:-1]):
                has_any = True
                yield earlier + last
            if not has_any:
                return

    def _of_one_colour(self, area: Shape, colour: int) -> Iterator[list[Placement]]:
        given = [piece for piece in self.puzzle.given if piece.colour == colour]
        letters = self.puzzle.pieces.keys() - {piece.letter for piece in given}
        if not all(piece.cells <= area for piece in given):
            return
        rest = area.difference(*(piece.cells for piece in given))
        if len(rest) > sum(len(self.puzzle.pieces[letter]) for letter in letters):
            return
        # Sweeping across the short side meets dead ends soonest.
        is_wide = self.puzzle.width > self.puzzle.height
        cells = sorted(rest, key=lambda cell: cell if is_wide else cell[::-1])
        for pieces in self._covers(self._options(cells), (1 << len(cells)) - 1, letters):
            yield given + [Placement(letter, colour, shape) for letter, shape in pieces]

    def _options(self, cells: Sequence[Cell]) -> list[list[tuple[str, int, Shape]]]:
        """For each cell, the pieces whose first cell it can be, with their cells as bits."""
        index = {cell: number for number, cell in enumerate(cells)}
        options: list[list[tuple[str, int, Shape]]] = [[] for _ in cells]
        for letter, place in self._places(frozenset(cells)):
            numbers = [index[cell] for cell in place]
            options[min(numbers)].append((letter, sum(1 << number for number in numbers), place))
        return options

    def _places(self, area: Shape) -> Iterator[tuple[str, Shape]]:
        patches = regions(area)
        for letter, shapes in self.shapes.items():
            if self.puzzle.contact != "any":
                yield from ((letter, patch) for patch in patches if normalised(patch) in shapes)
                continue
            for shape in shapes:
                first_x, first_y = min(shape)
                places = (shifted(shape, x - first_x, y - first_y) for x, y in sorted(area))
                yield from ((letter, place) for place in places if place <= area)

    def _covers(
        self, options: Sequence[Sequence[tuple[str, int, Shape]]], uncovered: int, letters: set[str]
    ) -> Iterator[list[tuple[str, Shape]]]:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise _TooManySteps
        if not uncovered:
            yield []
            return
        for letter, bits, place in options[(uncovered & -uncovered).bit_length() - 1]:
            if bits & uncovered == bits and letter in letters:
                for rest in self._covers(options, uncovered ^ bits, letters - {letter}):
                    yield [(letter, place), *rest]


def _faults(lenient: Packing, puzzle: Packing, mark: str, area: Shape) -> Iterator[str]:
    """Why this colour has no cutting even with every turn and contact allowed; nothing if it has one."""
    if next(_Cutter(lenient).layouts([area]), None):
        return
    if puzzle.contact == "any":
        needed = sum(map(len, puzzle.pieces.values()))
        yield (
            f"shape: the {len(area)} cells of colour {mark!r}, {named(area)}, cannot be cut into "
            f"different pieces of the set, which has {needed} cells in all"
        )
        return
    uses: Counter[str] = Counter()
    for patch in regions(area):
        letters = "".join(
            letter for letter in puzzle.pieces if normalised(patch) in lenient.orientations(letter)
        )
        uses[letters] += 1
        if not letters:
            yield (
                f"shape: the patch of colour {mark!r} at {named(patch)} is none of the pieces; "
                "pieces of one set may not share an edge"
            )
        elif uses[letters] > len(letters):
            yield f"repeated piece: colour {mark!r} has {letters[0]} again at {named(patch)}"
