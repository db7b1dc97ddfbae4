"""Recovers the pieces of a grid that shows only each cell's colour.

Where pieces of one set may not share an edge, each patch of one colour is one piece. Otherwise a patch can
be cut in several ways. The verifier picks among the cuttings, so nothing here decides what is legal.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, permutations, product
from math import prod

from gridproof.encodings.grid import Shape, normalised, regions, shifted
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.pictures import marks_of
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.verify import check
from gridproof.pipeline.verify.geometry import named

MOST_TRIES = 3_000_000
MOST_CUTTINGS = 2_000
VALUED_BY_CUTTING = ("min-r", "max-r", "max-pieces")


def cut_into_pieces(puzzle: Packing, rows: Sequence[str]) -> Answer:
    """The best legal cutting; failing that, one that lets the verifier say what is wrong."""
    marks = marks_of(rows)
    area_by_mark = {
        mark: frozenset(c for c in marks if marks[c] == mark) for mark in sorted({*marks.values()})
    }
    areas = [*area_by_mark.values(), frozenset()][: puzzle.sets]
    cutter = _Cutter(puzzle)
    answer, is_legal = _best(puzzle, cutter.layouts(areas))
    if cutter.gave_up and not is_legal:
        raise InputError("the colours can be cut into pieces in too many ways to try; write the letters")
    if answer := answer or next(_Cutter(_lenient(puzzle), most=1).layouts(areas), None):
        return answer
    raise IllegalAnswer(
        *(error for mark, area in area_by_mark.items() for error in _faults(puzzle, mark, area))
    )


def _lenient(puzzle: Packing) -> Packing:
    return replace(puzzle, turns="free", contact="any", given=())


def _best(puzzle: Packing, layouts: Iterator[Answer]) -> tuple[Answer | None, bool]:
    """The legal layout of best value, or else the one with the fewest errors; and whether it is legal."""
    question = puzzle.describe()
    best, best_merit = None, (False, 0)
    for layout in layouts:
        verdict = check(question, layout)
        merit = verdict.valid, puzzle.criterion.sense * (verdict.value or 0) - len(verdict.errors)
        if best is None or merit > best_merit:
            best, best_merit = layout, merit
        if verdict.valid and puzzle.objective not in VALUED_BY_CUTTING:
            break
    return best, best_merit[0]


class _Cutter:
    """An exact cover of each colour. `gave_up` says that some cuttings may not have been listed."""

    def __init__(self, puzzle: Packing, most: int = MOST_CUTTINGS) -> None:
        self.puzzle, self.most = puzzle, most
        self.tries_left = MOST_TRIES
        self.gave_up = False

    def layouts(self, areas: Sequence[Shape]) -> Iterator[Answer]:
        # Only given pieces tell which colour is the first set.
        for order in permutations(areas) if self.puzzle.given else [tuple(areas)]:
            by_colour = [list(islice(self._cuttings(area, n), self.most)) for n, area in enumerate(order)]
            self.gave_up |= prod(map(len, by_colour)) >= self.most
            for cuttings in islice(product(*by_colour), self.most):
                yield self.puzzle.answer_of(chain(*cuttings))

    def _cuttings(self, area: Shape, colour: int) -> Iterator[list[Placement]]:
        given = [piece for piece in self.puzzle.given if piece.colour == colour]
        letters = self.puzzle.pieces.keys() - {piece.name for piece in given}
        rest = area.difference(*(piece.cells for piece in given))
        room = sum(len(self.puzzle.pieces[letter]) for letter in letters)
        if len(rest) > room or not all(piece.cells <= area for piece in given):
            return
        # Sweeping across the short side meets dead ends soonest.
        cells = sorted(rest, key=lambda cell: cell if self.puzzle.width > self.puzzle.height else cell[::-1])
        bit_of = {cell: 1 << number for number, cell in enumerate(cells)}
        by_first_cell: dict[int, list[tuple[int, Placement]]] = {bit: [] for bit in bit_of.values()}
        for letter, place in self._places(rest):
            bits = sum(bit_of[cell] for cell in place)
            by_first_cell[bits & -bits].append((bits, Placement(letter, colour, place)))

        def covers(uncovered: int, unused: set[str], placed: list[Placement]) -> Iterator[list[Placement]]:
            if not uncovered:
                yield placed
                return
            options = by_first_cell[uncovered & -uncovered]
            self.tries_left -= 1 + len(options)
            if self.tries_left < 0:
                self.gave_up = True
                return
            for bits, piece in options:
                if bits & uncovered == bits and piece.name in unused:
                    yield from covers(uncovered ^ bits, unused - {piece.name}, [*placed, piece])

        self.tries_left = MOST_TRIES
        yield from covers((1 << len(cells)) - 1, letters, given)

    def _places(self, area: Shape) -> Iterator[tuple[str, Shape]]:
        patches, anchors = regions(area), sorted(area)
        for letter in self.puzzle.pieces:
            shapes = self.puzzle.orientations(letter)
            if self.puzzle.contact != "any":
                yield from ((letter, patch) for patch in patches if normalised(patch) in shapes)
                continue
            for shape in shapes:
                first_x, first_y = min(shape)
                places = (shifted(shape, x - first_x, y - first_y) for x, y in anchors)
                yield from ((letter, place) for place in places if place <= area)


def _faults(puzzle: Packing, mark: str, area: Shape) -> Iterator[str]:
    """Why this colour has no cutting even with every turn and contact allowed; nothing if it has one."""
    lenient = _lenient(puzzle)
    if next(_Cutter(lenient, most=1).layouts([area]), None):
        return
    if puzzle.contact == "any":
        yield (
            f"shape: the {len(area)} cells of colour {mark!r}, {named(area)}, cannot be cut into "
            f"different pieces of the set, which has {sum(map(len, puzzle.pieces.values()))} cells in all"
        )
        return
    shapes = {letter: lenient.orientations(letter) for letter in puzzle.pieces}
    uses: Counter[str] = Counter()
    for patch in regions(area):
        letters = "".join(letter for letter in shapes if normalised(patch) in shapes[letter])
        uses[letters] += 1
        if not letters:
            yield (
                f"shape: the patch of colour {mark!r} at {named(patch)} is none of the pieces; "
                "pieces of one set may not share an edge"
            )
        elif uses[letters] > len(letters):
            yield f"repeated piece: colour {mark!r} has {letters[0]} again at {named(patch)}"
