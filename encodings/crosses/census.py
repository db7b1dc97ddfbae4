"""The complete positions of a count, by size and by shape."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from gridproof.encodings.crosses.rules import answer_of
from gridproof.encodings.crosses.shape_keys import ShapeKey
from gridproof.encodings.grid import HALF_TURN, QUARTER_TURN, REFLECTIONS, Cell, Shape, normalised
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.puzzle import Answer

TURNS_BY_SYMMETRY = {"mirror": REFLECTIONS, "central": (HALF_TURN,), "quarter": (QUARTER_TURN,)}
GALLERY_SIZE = 300


def moves_of(answer: Answer) -> list[Cell]:
    return [(x, y) for x, y in answer["moves"]]


def shape_key(position: Shape) -> str:
    return " ".join(f"{x},{y}" for x, y in min(map(sorted, SQUARE.orientations(position))))


def symmetries_of(position: Shape) -> list[str]:
    shape = normalised(position)
    return [
        kind
        for kind, turns in TURNS_BY_SYMMETRY.items()
        if any(SQUARE.orientations(position, [turn]) == (shape,) for turn in turns)
    ]


class Exhibit(NamedTuple):
    """One position of a shape, for the gallery."""

    key: ShapeKey
    moves: Sequence[Cell]


class Census:
    """How many positions have each shape. Every engine's count ends in one of these."""

    def __init__(self) -> None:
        self.copies: Counter[ShapeKey] = Counter()
        self.symmetries: dict[ShapeKey, list[str]] = {}  # of the shapes that have some
        self.exhibits: list[Exhibit] = []

    def add_shape(self, key: ShapeKey, symmetries: list[str], moves: Sequence[Cell]) -> None:
        """For a shape that is new. The caller counts its positions in `copies`."""
        if symmetries:
            self.symmetries[key] = symmetries
        self.exhibits.append(Exhibit(key, moves))
        if len(self.exhibits) > 10 * GALLERY_SIZE:
            self.exhibits = self._most_telling()

    def rows(self) -> list[dict[str, int]]:
        """A result's `census`."""
        by_size: dict[int, Counter[str]] = defaultdict(Counter)
        for key, copies in self.copies.items():
            row = by_size[key.size]
            row["distinct"] += 1
            for column in ("count", *self.symmetries.get(key, ())):
                row[column] += copies
        columns = ("count", "distinct", *TURNS_BY_SYMMETRY)
        return [{"size": size} | {name: by_size[size][name] for name in columns} for size in sorted(by_size)]

    def gallery(self) -> dict[ShapeKey, dict[str, Any]]:
        """The entries of a result's `gallery`, the largest first."""
        shown = sorted(self._most_telling()[:GALLERY_SIZE], key=_largest_first)
        return {
            key: answer_of(moves)
            | {"size": key.size, "symmetry": self.symmetries.get(key, []), "count": self.copies[key]}
            for key, moves in shown
        }

    def _most_telling(self) -> list[Exhibit]:
        """The most symmetric, the largest and the smallest shapes, taken in turn."""
        largest = sorted(self.exhibits, key=_largest_first)
        symmetric = sorted(largest, key=lambda shown: -len(self.symmetries.get(shown.key, ())))
        in_turn = chain.from_iterable(zip(symmetric, largest, reversed(largest), strict=True))
        return list({shown.key: shown for shown in islice(in_turn, 3 * GALLERY_SIZE)}.values())


def _largest_first(shown: Exhibit) -> tuple[int, bytes]:
    return -shown.key.size, shown.key.digest


def census_of(seed: Shape, answers: Iterable[Answer]) -> dict[str, Any]:
    """The `census` and `gallery` of a result with these answers."""
    census = Census()
    for moves in map(moves_of, answers):
        position = seed.union(moves)
        if (key := ShapeKey.of(position)) not in census.copies:
            census.add_shape(key, symmetries_of(position), moves)
        census.copies[key] += 1
    return {"census": census.rows(), "gallery": list(census.gallery().values())}
