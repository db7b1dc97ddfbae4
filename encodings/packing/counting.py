"""What simple counting says about a packing: the range of its value, and why it cannot be done."""

from itertools import accumulate

from gridproof.encodings.grid import vertices
from gridproof.encodings.packing.objectives import FREE_REGION, R
from gridproof.encodings.packing.rules import Rules


def r_range(puzzle: Rules) -> tuple[int, int]:
    ranges = [puzzle.distance_range(letter) for letter in puzzle.pieces]
    least = max(sum(low**2 for low, _ in ranges), puzzle.r_at_least or 0)
    most = sum(high**2 for _, high in ranges)
    return least, most if puzzle.r_at_most is None else min(most, puzzle.r_at_most)


def cells_needed(puzzle: Rules) -> int:
    return puzzle.sets * sum(map(len, puzzle.pieces.values()))


def most_pieces(puzzle: Rules) -> int:
    """The smallest pieces, taken until the board's cells or one set's vertices run out."""
    shapes = [shape for letter, shape in puzzle.pieces.items() if any(puzzle.places(letter))]
    sizes = sorted(list(map(len, shapes)) * puzzle.sets)
    most = sum(total <= len(puzzle.board) for total in accumulate(sizes))
    if puzzle.contact != "none":
        return most
    room = len(vertices(puzzle.board))
    corners = sorted(len(vertices(shape)) for shape in shapes)
    return min(most, puzzle.sets * sum(total <= room for total in accumulate(corners)))


def value_range(puzzle: Rules) -> tuple[int | None, int | None]:
    if puzzle.criterion.measure == R:
        return r_range(puzzle)
    if puzzle.criterion.maximises(FREE_REGION):
        return 0, len(puzzle.board) - cells_needed(puzzle)
    if puzzle.criterion.leaves_pieces_out:
        return len(puzzle.given), most_pieces(puzzle)
    return None, None


def obstacle(puzzle: Rules) -> str | None:
    if puzzle.criterion.leaves_pieces_out:
        return None
    if cells_needed(puzzle) > len(puzzle.board):
        return f"The pieces cover {cells_needed(puzzle)} cells, and the board has only {len(puzzle.board)}."
    corners = sum(len(vertices(shape)) for shape in puzzle.pieces.values())
    if puzzle.contact == "none" and corners > (room := len(vertices(puzzle.board))):
        return (
            f"Pieces of one set may not share a grid vertex. One set needs {corners} vertices, "
            f"and the board has only {room}."
        )
    for letter in puzzle.pieces:
        if not any(puzzle.places(letter)):
            return f"Piece {letter} fits nowhere on the board."
    return _twin_obstacle(puzzle) if puzzle.has_twins else None


def _twin_obstacle(puzzle: Rules) -> str | None:
    for letter in puzzle.distances:
        least, most = puzzle.distance_range(letter)
        if least > most:
            return f"The twins {letter} must be {least} apart, and the board allows at most {most}."
    least, most = r_range(puzzle)
    if least > most:
        return f"The limits and the board need r to be at least {least} and at most {most}."
    return None
