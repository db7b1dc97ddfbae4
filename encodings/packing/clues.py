"""The clues that a setter can take from a layout. Each is a given piece or a condition."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gridproof.encodings.packing.conditions import LINE_AXES, Condition, Count
from gridproof.encodings.packing.placements import Placement, in_order
from gridproof.encodings.packing.puzzle import Packing

# In the order in which clues are taken away: those that tell the most go first.
KINDS = ("pieces", "names", "set-cells", "set-counts", "cells", "counts", "require")
LINE_KINDS = ("counts", "set-counts")

Clue = Placement | Condition


def clues_from(puzzle: Packing, layout: Sequence[Placement], kind: str) -> list[Clue]:
    """All the clues of one of the `KINDS` that are true of the layout."""
    if kind == "pieces":
        return list(layout)
    if kind == "require":
        return list(puzzle.require)
    tells_sets = kind not in ("cells", "counts") and puzzle.sets > 1
    if kind in LINE_KINDS:
        sets = range(puzzle.sets) if tells_sets else [None]
        return [count for set_index in sets for count in _line_counts(puzzle, layout, set_index)]
    clues = {cell: Count(frozenset([cell]), 0, 0) for cell in sorted(puzzle.board)}
    for name, set_index, cells in layout:
        whose = name if kind == "names" else None, set_index if tells_sets else None
        clues |= {cell: Count(frozenset([cell]), 1, 1, *whose) for cell in cells}
    return list(clues.values())


def stated_clues(puzzle: Packing) -> list[Clue]:
    return [*puzzle.given, *replace(puzzle, require=()).conditions, *puzzle.require]


def with_clues(puzzle: Packing, further: Iterable[Clue]) -> Packing:
    """A condition is written with one of the short keys, if there is one for it."""
    given, marked, require = [], ([*puzzle.keep_empty], [*puzzle.cover]), list(puzzle.require)
    lines = {
        "row": list(puzzle.row_counts or [None] * puzzle.height),
        "column": list(puzzle.column_counts or [None] * puzzle.width),
    }
    for clue in further:
        match clue:
            case Placement():
                given.append(clue)
            case Count(_, least, most, None, None, (line, number)) if least == most:
                lines[line][number] = least
            case Count(cells, 0 | 1 as least, most, None, None) if least == most and len(cells) == 1:
                marked[least].extend(cells)
            case _:
                require.append(clue)
    rows, columns = (tuple(own) if own.count(None) < len(own) else () for own in lines.values())
    return replace(
        puzzle,
        given=in_order({*puzzle.given, *given}),
        keep_empty=frozenset(marked[0]),
        cover=frozenset(marked[1]),
        row_counts=rows,
        column_counts=columns,
        require=tuple(dict.fromkeys(require)),
    )


def clue_name(puzzle: Packing, clue: Clue) -> str:
    """For a given piece, or a count that `clues_from` made."""
    if isinstance(clue, Placement):
        name = clue.letter or (f"{clue.name} of set {clue.set_index + 1}" if puzzle.sets > 1 else clue.name)
        return f"{name} at {min(clue.cells)}" if puzzle.stock[clue.key].most > 1 else name
    assert isinstance(clue, Count)
    whose = [clue.name, None if clue.set_index is None else f"set {clue.set_index + 1}"]
    owner = " of ".join(filter(None, whose))
    if clue.line:
        return "{} {}".format(*clue.line) + (owner and f" of {owner}")
    return f"{'covered' if clue.least else 'empty'} {min(clue.cells)}" + (owner and f" by {owner}")


def _line_counts(puzzle: Packing, layout: Sequence[Placement], set_index: int | None) -> Iterator[Count]:
    covered = {cell for piece in layout if set_index in (None, piece.set_index) for cell in piece.cells}
    for line, axis in LINE_AXES.items():
        for number in range(puzzle.size[axis]):
            cells = puzzle.line(line, number)
            amount = len(cells & covered)
            yield Count(cells, amount, amount, None, set_index, (line, number))
