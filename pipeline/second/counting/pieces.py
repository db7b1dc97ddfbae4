"""A packing question as places for pieces, and the symmetries that keep it. Cells are numbered."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from operator import add, sub
from typing import Any, NamedTuple

import numpy as np

from gridproof.pipeline.second.contract import Known, Question, UnsupportedError, refuse_unknown
from gridproof.pipeline.second.counting.geometry import GEOMETRIES, Matrix, Point, marks_in

MOTIONS = {
    "none": None,
    "left-right": [[-1, 0], [0, 1]],
    "top-bottom": [[1, 0], [0, -1]],
    "diagonal": [[0, 1], [1, 0]],
    "half-turn": [[-1, 0], [0, -1]],
    "quarter-turn": [[0, 1], [-1, 0]],
}
KNOWN: Known = {
    **dict.fromkeys(["board", "pieces", "sets", "copies"]),
    **dict.fromkeys(["given", "cover", "keep_empty", "row_counts", "column_counts", "require"]),
    "symmetry": MOTIONS,
    "puzzle": ("packing",),
    "objective": ("any", "count"),
    "merge_reflections": (True,),
    "lattice": GEOMETRIES,
    "contact": ("none", "corners", "any"),
    "turns": ("free", "rotate", "fixed"),
}
KNOWN_IN_CONDITIONS: Known = dict.fromkeys(["covered", "cells", "row", "column", "piece", "set"])
MOST_SETS, MOST_PLACES, MOST_CLUES = 4, 200_000, 500

Key = tuple[str, int]
"""A piece's name and the index of its set."""


class Piece(NamedTuple):
    shapes: frozenset[tuple[Point, ...]]
    least: int
    most: int  # -1 for any number


class Place(NamedTuple):
    key: Key
    cells: frozenset[int]


class Clue(NamedTuple):
    """These pieces cover at least and at most so many of these cells."""

    keys: frozenset[Key]
    cells: frozenset[int]
    least: int
    most: int


class Symmetry(NamedTuple):
    cells: list[int]
    keys: dict[Key, Key]

    def image(self, place: Place) -> Place:
        return Place(self.keys[place.key], frozenset(self.cells[cell] for cell in place.cells))

    def moved(self, clue: Clue) -> Clue:
        keys, cells = (self.keys[key] for key in clue.keys), (self.cells[cell] for cell in clue.cells)
        return clue._replace(keys=frozenset(keys), cells=frozenset(cells))


class Pieces:
    def __init__(self, question: Question) -> None:
        refuse_unknown(question, KNOWN)
        self.question, self.geometry = question, GEOMETRIES[question.get("lattice", "square")]
        self._turns = self.geometry.allowed_turns(question["turns"])
        cells = [cell for cell, _ in marks_in(question["board"])]
        # The sweep runs along the longest side, which keeps its front short.
        axes = sorted(range(len(cells[0])), key=lambda axis: -len({cell[axis] for cell in cells}))
        cells.sort(key=lambda cell: [cell[axis] for axis in axes])
        self._number = {cell: number for number, cell in enumerate(cells)}
        self.centres = list(map(self.geometry.centre, cells))
        self._at = {centre: number for number, centre in enumerate(self.centres)}
        steps = self.geometry.steps_kept_clear(question["contact"])
        self.near = [self._cells_at(centre, steps) - {-1} for centre in self.centres]

        self.stock = dict(self._stock())
        self.sets = 1 + max(set_index for _, set_index in self.stock)
        if self.sets > MOST_SETS:
            raise UnsupportedError(f"it takes at most {MOST_SETS} sets")
        self.empty = self._marked(question.get("keep_empty", []))
        is_all = question.get("cover") == "all"
        self.cover = (
            frozenset(self._at.values()) - self.empty if is_all else self._marked(question.get("cover", []))
        )
        self.clues = list(dict.fromkeys(self._clues(self._conditions())))
        if len(self.clues) > MOST_CLUES:
            raise UnsupportedError(f"it takes at most {MOST_CLUES} conditions")
        self._motion = MOTIONS[question.get("symmetry", "none")]
        self.places: list[Place] = []
        for place in self._places():
            self.places.append(place)
            if len(self.places) > MOST_PLACES:
                raise UnsupportedError(f"it takes at most {MOST_PLACES:,} places for pieces")
        self.given = frozenset(self._given())

    def _marked(self, picture: Sequence[Any]) -> frozenset[int]:
        return frozenset(self._number[cell] for cell, _ in marks_in(picture))

    def _cells_at(self, origin: Point, steps: Sequence[Point]) -> frozenset[int]:
        """-1 stands for any point that is no cell of the board."""
        return frozenset(self._at.get(tuple(map(add, origin, step)), -1) for step in steps)

    def _stock(self) -> Iterator[tuple[Key, Piece]]:
        question, sets = self.question, self.question["sets"]
        if isinstance(sets, int):
            copies, sets = ([question.get(key, {})] * question["sets"] for key in ("copies", "pieces"))
        else:
            copies = question.get("copies", [{}] * len(sets))
        for set_index, pieces in enumerate(sets):
            for name, picture in pieces.items():
                centres = [self.geometry.centre(cell) for cell, _ in marks_in(picture)]
                shapes = frozenset(self.geometry.shape_of(centres, turn) for turn in self._turns)
                yield (name, set_index), Piece(shapes, *_limits(copies[set_index].get(name, 1)))

    def _conditions(self) -> Iterator[Question]:
        for line in ("row", "column"):
            for at, count in enumerate(self.question.get(f"{line}_counts", [])):
                if count is not None:
                    yield {line: at, "covered": count}
        yield from self.question.get("require", [])

    def _clues(self, conditions: Iterable[Question]) -> Iterator[Clue]:
        for condition in conditions:
            if "all" in condition:
                yield from self._clues(condition["all"])
                continue
            refuse_unknown(condition, KNOWN_IN_CONDITIONS)
            row, column = condition.get("row"), condition.get("column")
            named = condition.get("cells") or [at for at in self._number if at[0] == column or at[1] == row]
            cells = frozenset(self._number[tuple(cell)] for cell in named)
            keys = frozenset(
                (name, index)
                for name, index in self.stock
                if condition.get("piece", name) == name and condition.get("set", index + 1) == index + 1
            )
            least, most = _limits(condition["covered"])
            yield Clue(keys, cells, least, min(most, len(cells)))

    def _places(self) -> Iterator[Place]:
        barred = self.empty | {-1}
        for key, piece in self.stock.items():
            for shape in sorted(piece.shapes):
                for centre in self.centres:
                    shift = tuple(map(sub, centre, shape[0]))
                    is_shift = all(step % self.geometry.period == 0 for step in shift)
                    if is_shift and not (cells := self._cells_at(shift, shape)) & barred:
                        yield Place(key, cells)

    def _given(self) -> Iterator[Place]:
        """They are listed, or else drawn, with the second set in small letters."""
        given = self.question.get("given", [])
        if all(isinstance(entry, dict) for entry in given):
            for entry in given:
                cells = frozenset(self._number[tuple(cell)] for cell in entry["cells"])
                yield Place((entry["piece"], entry["set"] - 1), cells)
            return
        drawn = defaultdict(set)
        for cell, mark in marks_in(given):
            drawn[(mark.upper(), 1) if "a" <= mark <= "z" else (mark, 0)].add(self._number[cell])
        for key, cells_of_key in drawn.items():
            inside = [place for place in self.places if place.key == key and place.cells <= cells_of_key]
            if sum(len(place.cells) for place in inside) != len(cells_of_key):
                raise UnsupportedError("it cannot tell the given copies of a piece apart")
            yield from inside

    def symmetries(self) -> Iterator[Symmetry]:
        """Each turn of the board onto itself, with each exchange of like sets, that keeps every rule."""
        clues = set(self.clues)
        for covered, marked in enumerate((self.empty, self.cover)):
            clues |= {Clue(frozenset(self.stock), frozenset({cell}), covered, covered) for cell in marked}
        for turn in self.geometry.turns():
            cells = self._cells_after(turn)
            if -1 in cells or not self._keeps_motion(turn) or (names := self._names_after(turn)) is None:
                continue
            for order in permutations(range(self.sets)):
                if all(
                    self.stock.get((name, order[index])) == piece
                    for (name, index), piece in self.stock.items()
                ):
                    symmetry = Symmetry(cells, {key: (names[key], order[key[1]]) for key in self.stock})
                    given = set(map(symmetry.image, self.given))
                    if given == self.given and set(map(symmetry.moved, clues)) == clues:
                        yield symmetry

    def demanded(self) -> list[Symmetry]:
        """The symmetry that every layout must have, if there is one."""
        same_keys = {key: key for key in self.stock}
        return [Symmetry(self._cells_after(np.array(self._motion)), same_keys)] if self._motion else []

    def _cells_after(self, turn: Matrix) -> list[int]:
        """-1 for a cell that the turn takes off the board."""
        unturned = self.geometry.settled(self.centres, np.eye(len(turn), dtype=int))
        number_at = {point: number for number, point in enumerate(unturned)}
        return [number_at.get(point, -1) for point in self.geometry.settled(self.centres, turn)]

    def _keeps_motion(self, turn: Matrix) -> bool:
        """A turn may move a mirror's axis. It can only reverse a rotation, which changes nothing."""
        if not self._motion or np.linalg.det(self._motion) > 0:
            return True
        return np.array_equal(turn @ self._motion, self._motion @ turn)

    def _names_after(self, turn: Matrix) -> dict[Key, str] | None:
        """A turn must take each piece to itself, or under `merge_reflections` to any piece of its set."""
        unclaimed, names = dict(self.stock), {}
        for key, piece in self.stock.items():
            image = piece._replace(
                shapes=frozenset(self.geometry.shape_of(shape, turn) for shape in piece.shapes)
            )
            others = unclaimed if self.question.get("merge_reflections") else [key]
            equal = next(
                (other for other in others if other[1] == key[1] and unclaimed[other] == image), None
            )
            if equal is None:
                return None
            names[key] = equal[0]
            del unclaimed[equal]
        return names


def _limits(amount: Any) -> tuple[int, int]:
    return (0, -1) if amount == "any" else (amount, amount) if isinstance(amount, int) else tuple(amount)
