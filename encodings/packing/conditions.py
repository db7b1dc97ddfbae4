"""What every layout must meet: counts of covered cells, pieces in place, and logic over those."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from gridproof.encodings.grid import Shape
from gridproof.encodings.packing.placements import Placement
from gridproof.encodings.packing.stock import PieceKey

LINE_AXES = {"row": 1, "column": 0}


@dataclass(frozen=True, slots=True)
class Count:
    """From `least` to `most` of the cells are covered, by pieces of this name and set if those are given.

    `line` is ("row", y) or ("column", x) where the cells were named in that way.
    """

    cells: Shape
    least: int
    most: int
    name: str | None = None
    set_index: int | None = None
    line: tuple[str, int] | None = None

    @property
    def counts_every_piece(self) -> bool:
        return self.name is None and self.set_index is None

    def counts(self, key: PieceKey) -> bool:
        return self.name in (None, key[0]) and self.set_index in (None, key[1])


@dataclass(frozen=True, slots=True)
class Placed:
    placement: Placement


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class Not:
    part: "Condition"


Condition = Count | Placed | AllOf | AnyOf | Not


def holds(condition: Condition, layout: Collection[Placement]) -> bool:
    match condition:
        case Count(cells, least, most):
            covered = sum(len(piece.cells & cells) for piece in layout if condition.counts(piece.key))
            return least <= covered <= most
        case Placed(placement):
            return placement in layout
        case AllOf(parts):
            return all(holds(part, layout) for part in parts)
        case AnyOf(parts):
            return any(holds(part, layout) for part in parts)
        case Not(part):
            return not holds(part, layout)


def flattened(conditions: Iterable[Condition]) -> Iterator[Condition]:
    """The same demands, with each `all` at the top replaced by its parts."""
    for condition in conditions:
        yield from flattened(condition.parts) if isinstance(condition, AllOf) else [condition]


def atoms(conditions: Iterable[Condition]) -> Iterator[Count | Placed]:
    """The counts and placements at any depth."""
    for condition in conditions:
        match condition:
            case AllOf(parts) | AnyOf(parts):
                yield from atoms(parts)
            case Not(part):
                yield from atoms([part])
            case _:
                yield condition


def described(condition: Condition) -> dict[str, Any]:
    """As it is written in a config."""
    match condition:
        case Count(cells, least, most, name, set_index, line):
            where = dict([line]) if line else {"cells": list(map(list, sorted(cells)))}
            piece = {} if name is None else {"piece": name}
            one_set = {} if set_index is None else {"set": set_index + 1}
            return {**where, **piece, **one_set, "covered": least if least == most else [least, most]}
        case Placed(placement):
            return {"placed": placement.describe()}
        case AllOf(parts):
            return {"all": list(map(described, parts))}
        case AnyOf(parts):
            return {"any": list(map(described, parts))}
        case Not(part):
            return {"not": described(part)}
