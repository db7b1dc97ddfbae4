"""Reasons why a packing has no layout that take no search to see, each as a sentence."""

from collections.abc import Iterable, Iterator

from gridproof.encodings.grid import Cell, Shape, regions, vertices
from gridproof.encodings.packing.counting import cells_needed, cells_offered, must_cover, r_range
from gridproof.encodings.packing.rules import Rules


def reasons(puzzle: Rules) -> Iterator[str]:
    yield from _lack_of_room(puzzle)
    if puzzle.has_twins:
        yield from _twin_reasons(puzzle)
    covered = puzzle.cover.union(*(piece.cells for piece in puzzle.given))
    yield from _cell_reasons(puzzle, covered)
    yield from _line_reasons(puzzle, covered | must_cover(puzzle))
    yield from _total_reasons(puzzle, covered)
    yield from _chessboard_reasons(puzzle)


def _lack_of_room(puzzle: Rules) -> Iterator[str]:
    needed, room = cells_needed(puzzle), len(puzzle.usable)
    if needed > room:
        which = " that need not stay empty" if puzzle.keep_empty else ""
        yield f"The pieces cover {needed} cells, and the board has only {room}{which}."
    compulsory = [piece for piece in puzzle.stock.values() if piece.least]
    room = len(vertices(puzzle.usable))
    for colour in range(puzzle.sets):
        corners = sum(len(vertices(p.shape)) * p.least for p in compulsory if p.colour == colour)
        if puzzle.contact == "none" and corners > room:
            yield (
                f"Pieces of one set may not share a grid vertex. One set needs {corners} vertices, "
                f"and the board has only {room}."
            )
    for piece in compulsory:
        if not any(puzzle.places(*piece.key)):
            yield f"Piece {piece.name} fits nowhere on the board."


def _twin_reasons(puzzle: Rules) -> Iterator[str]:
    for name in puzzle.distances:
        least, most = puzzle.distance_range(name)
        if least > most:
            yield f"The twins {name} must be {least} apart, and the board allows at most {most}."
    least, most = r_range(puzzle)
    if least > most:
        yield f"The limits and the board need r to be at least {least} and at most {most}."


def _cell_reasons(puzzle: Rules, covered: Shape) -> Iterator[str]:
    if both := covered & puzzle.keep_empty:
        yield f"Cell {min(both)} must be covered, and must also stay empty."
    if puzzle.empty == "connected":
        parts = [part & puzzle.keep_empty for part in regions(puzzle.board - covered)]
        apart = [min(part) for part in parts if part]
        if len(apart) > 1:
            yield f"The empty cells must be connected, and no path can join {apart[0]} to {apart[1]}."


def _line_reasons(puzzle: Rules, covered: Shape) -> Iterator[str]:
    for name, cells, count in puzzle.lines:
        if count > (room := len(cells & puzzle.usable)):
            yield f"The count of {name} is {count}, and only {room} of its cells can be covered."
        if count < (certain := len(cells & covered)):
            yield f"The count of {name} is {count}, and {certain} of its cells must be covered."


def _total_reasons(puzzle: Rules, covered: Shape) -> Iterator[str]:
    """Each clue puts limits on the number of covered cells, and so do the pieces."""
    floors = [(cells_needed(puzzle), "the pieces"), (len(covered), "the cells that must be covered")]
    ceilings = [(cells_offered(puzzle), "the pieces"), (len(puzzle.usable), "the board")]
    for axis, counts, source in ((1, puzzle.row_counts, "row"), (0, puzzle.column_counts, "column")):
        if counts:
            stated = sum(filter(None, counts))
            unstated = sum(counts[cell[axis]] is None for cell in puzzle.usable)
            floors.append((stated, f"the {source} counts"))
            ceilings.append((stated + unstated, f"the {source} counts"))
    (least, demand), (most, supply) = max(floors), min(ceilings)
    if least > most:
        yield f"At least {least} cells are covered, going by {demand}, and at most {most}, going by {supply}."
    elif not _sums_of_sizes(puzzle, most) >> least:
        amount = least if least == most else f"{least} to {most}"
        yield f"The clues need {amount} covered cells, and no choice of the pieces has that many."


def _sums_of_sizes(puzzle: Rules, most: int) -> int:
    """Bit n is set if some choice of the pieces has n cells, for n up to `most`."""
    sums, wanted = 1 << sum(len(p.shape) * p.least for p in puzzle.stock.values()), (2 << most) - 1
    for piece in puzzle.stock.values():
        for _ in range(piece.least, piece.most):
            before, sums = sums, (sums | sums << len(piece.shape)) & wanted
            if sums == before:
                break
    return sums & wanted


def _chessboard_reasons(puzzle: Rules) -> Iterator[str]:
    if must_cover(puzzle) != puzzle.usable:
        return
    excess = _imbalance(puzzle.usable)
    most = sum(_imbalance(piece.shape) * piece.most for piece in puzzle.stock.values())
    if excess > most:
        yield (
            f"Coloured as a chessboard, the cells to cover have {excess} more of one colour than of the "
            f"other, and the pieces can make up a difference of at most {most}."
        )


def _imbalance(cells: Iterable[Cell]) -> int:
    return abs(sum(1 if (x + y) % 2 else -1 for x, y in cells))
