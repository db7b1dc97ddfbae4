"""Conditions as sentences, for those that no picture can say."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod

from gridproof.encodings.grid import Shape, bounding_box
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.conditions import AllOf, AnyOf, Condition, Count, Not, Placed, atoms
from gridproof.reports.words import Phrase

MOST_SENTENCES = 30
MOST_PARTS, MOST_CELLS = 12, 40  # in one sentence

Clause = Phrase | list[object]


def in_words(puzzle: Packing, conditions: Sequence[Condition]) -> Iterator[Phrase]:
    """What is too much to read is counted, so that the reader knows that there is more."""
    short = list(islice((one for one in conditions if _is_short(puzzle, one)), MOST_SENTENCES))
    yield from (Phrase("condition.stated", what=_clause(puzzle, condition)) for condition in short)
    if len(short) < len(conditions):
        yield Phrase("condition.more", number=len(conditions) - len(short))


def amount(least: int, most: int | None) -> Phrase:
    if most is None:
        kind = "at_least" if least else "any"
    else:
        kind = "exactly" if least == most else "between" if least else "at_most"
    return Phrase(f"amount.{kind}", least=least, most=most)


def _is_short(puzzle: Packing, condition: Condition) -> bool:
    parts = list(islice(atoms([condition]), MOST_PARTS + 1))
    listed = (
        part.placement.cells if isinstance(part, Placed) else () if _named(puzzle, part) else part.cells
        for part in parts
    )
    return len(parts) <= MOST_PARTS and sum(map(len, listed)) <= MOST_CELLS


def _clause(puzzle: Packing, condition: Condition, *, is_inner: bool = False) -> Clause:
    clause: Clause
    match condition:
        case Count():
            return _count(puzzle, condition)
        case Placed((name, set_index, cells)):
            return Phrase("condition.placed", who=_who(puzzle, name, set_index), cells=_listed(cells))
        case AllOf([part]) | AnyOf([part]):
            return _clause(puzzle, part, is_inner=is_inner)
        case AllOf([]) | AnyOf([]):
            return Phrase("condition.always" if isinstance(condition, AllOf) else "condition.never")
        case AllOf(parts) | AnyOf(parts):
            link = Phrase("condition.and" if isinstance(condition, AllOf) else "condition.or")
            clause = [word for part in parts for word in (link, _clause(puzzle, part, is_inner=True))]
            del clause[0]
        case Not(part):
            clause = Phrase("condition.not", what=_clause(puzzle, part, is_inner=True))
    return ["[", clause, "]"] if is_inner else clause


def _count(puzzle: Packing, count: Count) -> Phrase:
    who, cells = _who(puzzle, count.name, count.set_index), len(count.cells)
    extreme = "none" if count.most == 0 else "all" if count.least == cells else None
    if extreme and cells == 1:
        key = "covers_cell" if count.least else "avoids_cell"
        return Phrase(f"condition.{key}", who=who, cell=_listed(count.cells))
    return Phrase(
        f"condition.covers_{extreme}" if extreme else "condition.covers",
        who=who,
        amount=amount(count.least, count.most if count.most < cells or count.least == count.most else None),
        where=_named(puzzle, count) or Phrase("condition.cells", cells=_listed(count.cells)),
    )


def _who(puzzle: Packing, name: str | None, set_index: int | None) -> Phrase:
    if set_index is None or puzzle.sets == 1:
        return Phrase("condition.piece" if name else "condition.layout", name=name)
    return Phrase("condition.piece_of_set" if name else "condition.set", name=name, number=set_index + 1)


def _named(puzzle: Packing, count: Count) -> Phrase | None:
    """The cells, where they need no list."""
    if count.line:
        return Phrase(f"condition.{count.line[0]}", number=count.line[1])
    if count.cells == puzzle.board:
        return Phrase("condition.board")
    box, dimensions = bounding_box(count.cells), puzzle.lattice.dimensions
    first, last = box[:dimensions], box[dimensions:]
    if 3 < len(count.cells) == prod(high - low + 1 for low, high in zip(first, last, strict=True)):
        return Phrase("condition.block", first=_listed(frozenset([first])), last=_listed(frozenset([last])))
    return None


def _listed(cells: Shape) -> str:
    """No line breaks inside a cell's brackets."""
    return ", ".join(str(cell).replace(" ", "\u00a0") for cell in sorted(cells))
