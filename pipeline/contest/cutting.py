"""Recovers the pieces of a grid whose marks do not say everything about them.

The cells of one mark are an area. An area can often be cut into pieces, and those be given to sets, in
several ways. The verifier picks among these cuttings, so nothing here decides what is legal.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import itemgetter
from typing import Literal, NamedTuple

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.room import Room
from gridproof.encodings.packing.stock import Piece
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.verify import check
from gridproof.pipeline.verify.geometry import named

MOST_TRIES = 3_000_000
MOST_CUTTINGS = 2_000


class Area(NamedTuple):
    """Cells that hold one piece, one whole set, or any pieces. An unknown name or set is None."""

    mark: str
    cells: Shape
    holds: Literal["piece", "set", "pieces"]
    name: str | None = None
    set_index: int | None = None


class Option(NamedTuple):
    """`bits` are the piece's cells, and `halo` the sides or corners that it keeps from its set."""

    piece: Placement
    area: Area
    bits: int
    halo: int
    supply: Hashable


def cut_into_pieces(puzzle: Packing, areas: Sequence[Area]) -> Answer:
    """The best legal cutting; failing that, one that lets the verifier say what is wrong."""
    cutter = Cutter(puzzle, areas)
    answer, is_legal = _best(puzzle, cutter)
    if answer and (is_legal or not cutter.gave_up):
        return answer
    if faults := [fault for area in areas for fault in _faults(puzzle, area)]:
        raise IllegalAnswer(*faults)
    if cutter.gave_up:
        raise InputError(
            "the grid can be cut into pieces in too many ways to try; name each cell's piece and set"
        )
    knows_sets = puzzle.sets == 1 or all(area.holds == "set" or area.set_index is not None for area in areas)
    if knows_sets and (answer := next(Cutter(_lenient(puzzle), areas).answers(), None)):
        return answer
    raise IllegalAnswer(
        "sets: however these pieces are named and given to sets, they break the rule of contact or turns, "
        "move a given piece, or use a piece too often"
    )


def _lenient(puzzle: Packing) -> Packing:
    return replace(puzzle, turns="free", contact="any", given=())


def _best(puzzle: Packing, cutter: "Cutter") -> tuple[Answer | None, bool]:
    """The legal answer of best value, or else the one with the fewest errors; and whether it is legal."""
    question = puzzle.describe()
    fixed_terms = {"covered", "points", "enclosed"}
    if all(area.holds == "piece" for area in cutter.areas):
        fixed_terms.add("pieces")
    best, best_merit = None, (False, 0)
    for answer in cutter.answers():
        verdict = check(question, answer)
        merit = verdict.valid, puzzle.criterion.sense * (verdict.value or 0) - len(verdict.errors)
        if best is None or merit > best_merit:
            best, best_merit = answer, merit
        if verdict.valid and puzzle.weights.keys() <= fixed_terms:
            break
    return best, best_merit[0]


class Cutter:
    """An exact cover of the areas. `gave_up` says that some cuttings may not have been listed."""

    def __init__(self, puzzle: Packing, areas: Sequence[Area]) -> None:
        self.puzzle, self.areas, self.gave_up = puzzle, areas, False
        self.tries_left = MOST_TRIES
        # Sweeping across the short side meets dead ends soonest.
        axes = sorted(range(len(puzzle.size)), key=lambda axis: (-puzzle.size[axis], -axis))
        cells = (cell for area in areas for cell in sorted(area.cells, key=itemgetter(*axes)))
        self.halo_bit_of: dict[Cell, int] = {}
        self.bit_of = {cell: 1 << number for number, cell in enumerate(cells)}
        self.by_first_bit: dict[int, list[Option]] = {bit: [] for bit in self.bit_of.values()}
        for option in (option for area in areas for option in self._options(area)):
            self.by_first_bit[option.bits & -option.bits].append(option)
        self.left: Counter[Hashable] = Counter({key: piece.most for key, piece in puzzle.stock.items()})
        self.left.subtract(piece.key for piece in puzzle.given)
        self.left.update(puzzle.given)

    def answers(self) -> Iterator[Answer]:
        cuttings = self._cuttings()
        yield from map(self.puzzle.answer_of, islice(cuttings, MOST_CUTTINGS))
        self.gave_up |= next(cuttings, None) is not None

    def _cuttings(self) -> Iterator[list[Placement]]:
        """Depth first, on a stack of its own, since a grid may have thousands of pieces."""
        placed: list[Option] = []
        stack = [self._steps((1 << len(self.bit_of)) - 1, (0,) * self.puzzle.sets, {})]
        while stack and not self.gave_up:
            if (step := next(stack[-1], None)) is None:
                stack.pop()
                continue
            option, further_steps = step
            placed[len(stack) - 1 :] = [option]
            if further_steps is None:
                yield [option.piece for option in placed]
            else:
                stack.append(further_steps)

    def _steps(self, uncovered: int, halos: tuple[int, ...], marks: dict[int, str]) -> "Steps":
        """Each way to cover the first open cell, with the steps after it, or None if all is covered."""
        options = self.by_first_bit[uncovered & -uncovered]
        self.tries_left -= 1 + len(options)
        self.gave_up |= self.tries_left < 0
        for option in options:
            if option.bits & uncovered != option.bits or self.left[option.supply] <= 0:
                continue
            set_index, area = option.piece.set_index, option.area
            # A mark that stands for a set stands for no second one, and shares it with no other mark.
            claimed = marks | {set_index: area.mark} if area.holds == "set" else marks
            is_consistent = marks.items() <= claimed.items() and len(set(claimed.values())) == len(claimed)
            if is_consistent and not option.halo & halos[set_index]:
                rest = uncovered ^ option.bits
                grown = (*halos[:set_index], halos[set_index] | option.halo, *halos[set_index + 1 :])
                self.left[option.supply] -= 1
                yield option, self._steps(rest, grown, claimed) if rest else None
                self.left[option.supply] += 1

    def _options(self, area: Area) -> Iterator[Option]:
        pieces = _pieces_for(self.puzzle, area)
        if len(area.cells) > sum(piece.most * len(piece.shape) for piece in pieces):
            return
        given_cells = {cell for piece in self.puzzle.given for cell in piece.cells}
        for name, set_index, *_ in pieces:
            for cells in _places(self.puzzle, self.puzzle.orientations(name, set_index), area):
                piece = Placement(name, set_index, cells)
                is_given = piece in self.puzzle.given
                if is_given or given_cells.isdisjoint(cells):
                    supply = piece if is_given else piece.key
                    yield Option(
                        piece, area, sum(map(self.bit_of.__getitem__, cells)), self._halo(cells), supply
                    )

    def _halo(self, cells: Shape) -> int:
        bit_of = self.halo_bit_of
        return sum(bit_of.setdefault(claimed, 1 << len(bit_of)) for claimed in self.puzzle.claimed(cells))


Steps = Iterator[tuple[Option, "Steps | None"]]


def _pieces_for(puzzle: Packing, area: Area) -> list[Piece]:
    pieces = puzzle.stock.values()
    return [
        piece
        for piece in pieces
        if area.name in (None, piece.name) and area.set_index in (None, piece.set_index)
    ]


def _places(puzzle: Packing, shapes: Sequence[Shape], area: Area) -> list[Shape]:
    if area.holds == "piece":
        return [area.cells] if puzzle.lattice.normalised(area.cells) in shapes else []
    room = Room(puzzle.lattice, area.cells, puzzle.size)
    return [place for shape in shapes for place in room.places(shape)]


def _faults(puzzle: Packing, area: Area) -> Iterator[str]:
    """Why this area has no cutting even with every turn and contact allowed; nothing if it may have one."""
    lenient = _lenient(puzzle)
    cutter = Cutter(lenient, [area])
    if next(cutter.answers(), None) or cutter.gave_up:
        return
    if area.holds == "piece":
        yield f"shape: the cells marked {area.mark!r}, {named(area.cells)}, are none of the pieces"
    elif faults := area.holds == "set" and puzzle.contact != "any" and list(_patch_faults(lenient, area)):
        yield from faults
    else:
        pieces = f"copies of {area.name}" if area.name else "different pieces of a set"
        cells = f"the {len(area.cells)} cells marked {area.mark!r}, {named(area.cells)}"
        yield f"shape: {cells}, cannot be cut into {pieces}"


def _patch_faults(puzzle: Packing, area: Area) -> Iterator[str]:
    """Where the pieces of a set may not share an edge, each patch of its colour must be a piece."""
    uses: Counter[Hashable] = Counter()
    for patch in puzzle.lattice.regions(area.cells):
        shape = puzzle.lattice.normalised(patch)
        alike = tuple(
            piece for piece in _pieces_for(puzzle, area) if shape in puzzle.orientations(*piece.key)
        )
        uses[alike] += 1
        if not alike:
            yield (
                f"shape: the patch of colour {area.mark!r} at {named(patch)} is none of the pieces; "
                "pieces of one set may not share an edge"
            )
        elif uses[alike] > max(sum(p.most for p in alike if p.set_index == one.set_index) for one in alike):
            yield f"repeated piece: colour {area.mark!r} has {alike[0].name} again at {named(patch)}"
