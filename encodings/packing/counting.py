"""What simple counting says about a packing: how much is placed, and the range of its value."""

from collections import Counter
from collections.abc import Iterable

from gridproof.encodings.grid import Shape
from gridproof.encodings.packing import objectives
from gridproof.encodings.packing.rules import PackingRules
from gridproof.encodings.packing.stock import Piece

Range = tuple[int, int]


def value_range(puzzle: PackingRules) -> tuple[int | None, int | None]:
    if not puzzle.criterion.sense:
        return None, None
    if puzzle.criterion.maximises(objectives.FREE_REGION):
        return 0, len(puzzle.board) - covered_range(puzzle)[0]
    ends = [
        sorted(weight * end for end in TERM_RANGES[term](puzzle)) for term, weight in puzzle.weights.items()
    ]
    return sum(least for least, _ in ends), sum(most for _, most in ends)


def fewest_copies(puzzle: PackingRules) -> dict[Piece, int]:
    """How many copies of each piece every layout has. The given ones are among them."""
    given = Counter(piece.key for piece in puzzle.given)
    return {piece: max(piece.least, given[key]) for key, piece in puzzle.stock.items()}


def cells_needed(puzzle: PackingRules) -> int:
    """The cells of the pieces that every layout has."""
    return sum(len(piece.shape) * copies for piece, copies in fewest_copies(puzzle).items())


def cells_offered(puzzle: PackingRules) -> int:
    return sum(len(piece.shape) * piece.most for piece in puzzle.stock.values())


def covered_range(puzzle: PackingRules) -> Range:
    return max(cells_needed(puzzle), len(puzzle.must_cover)), min(cells_offered(puzzle), len(puzzle.usable))


def inner_cells(puzzle: PackingRules) -> Shape:
    """The cells that share no point with a hole or the outside: only these can be enclosed."""
    return frozenset(cell for cell in puzzle.board if puzzle.board.issuperset(puzzle.lattice.around(cell)))


def most_pieces(puzzle: PackingRules) -> int:
    """The smallest pieces, taken until the board's cells or each set's corners run out."""
    pieces = [piece for key, piece in puzzle.stock.items() if any(puzzle.places(*key))]
    most = _most_within(len(puzzle.usable), ((len(piece.shape), piece.most) for piece in pieces))
    if puzzle.contact != "none":
        return most
    room = len(puzzle.lattice.corners(puzzle.usable))
    by_set = (
        _most_within(
            room, ((len(puzzle.lattice.corners(p.shape)), p.most) for p in pieces if p.set_index == index)
        )
        for index in range(puzzle.sets)
    )
    return min(most, sum(by_set))


def r_range(puzzle: PackingRules) -> Range:
    ranges = [puzzle.distance_range(name) for name in puzzle.shapes]
    least = max(sum(low**2 for low, _ in ranges), puzzle.r_at_least or 0)
    most = sum(high**2 for _, high in ranges)
    return least, most if puzzle.r_at_most is None else min(most, puzzle.r_at_most)


def _most_within(room: int, sizes_and_copies: Iterable[tuple[int, int]]) -> int:
    total = 0
    for size, copies in sorted(sizes_and_copies):
        taken = min(copies, room // size)
        total, room = total + taken, room - taken * size
    return total


def _pieces_range(puzzle: PackingRules) -> Range:
    return sum(fewest_copies(puzzle).values()), most_pieces(puzzle)


def _points_range(puzzle: PackingRules) -> Range:
    """The cells that must be covered, with the worst or the best of the others."""
    certain = sum(puzzle.points.get(cell, 0) for cell in puzzle.must_cover)
    others = sorted(puzzle.points.get(cell, 0) for cell in puzzle.usable - puzzle.must_cover)
    fewest, most = (max(0, covered - len(puzzle.must_cover)) for covered in covered_range(puzzle))
    worst = sum(others[:fewest]) + sum(min(points, 0) for points in others[fewest:most])
    others.reverse()
    best = sum(others[:fewest]) + sum(max(points, 0) for points in others[fewest:most])
    return certain + worst, certain + best


def _distance_range(puzzle: PackingRules) -> Range:
    ranges = [puzzle.distance_range(name) for name in puzzle.shapes]
    return sum(least for least, _ in ranges), sum(most for _, most in ranges)


def _touching_range(puzzle: PackingRules) -> Range:
    ranges = [puzzle.distance_range(name) for name in puzzle.shapes]
    return sum(most == 0 for _, most in ranges), sum(least == 0 for least, _ in ranges)


def _shared_edges_range(puzzle: PackingRules) -> Range:
    """Twins share at most the whole outline of one of them."""
    return 0, sum(map(puzzle.lattice.perimeter, puzzle.shapes.values()))


def _piece_points_range(puzzle: PackingRules) -> Range:
    """Each piece by itself: its fewest copies, or as many as the board has cells for."""
    ends = []
    for piece, fewest in fewest_copies(puzzle).items():
        most = max(fewest, min(piece.most, len(puzzle.usable) // len(piece.shape)))
        ends.append(sorted(copies * puzzle.piece_points.get(piece.name, 0) for copies in (fewest, most)))
    return sum(least for least, _ in ends), sum(most for _, most in ends)


def _enclosed_range(puzzle: PackingRules) -> Range:
    return 0, min(len(inner_cells(puzzle)), len(puzzle.board) - covered_range(puzzle)[0])


TERM_RANGES = {
    objectives.PIECES: _pieces_range,
    objectives.COVERED: covered_range,
    objectives.POINTS: _points_range,
    objectives.PIECE_POINTS: _piece_points_range,
    objectives.ENCLOSED: _enclosed_range,
    objectives.R: r_range,
    objectives.DISTANCE: _distance_range,
    objectives.TOUCHING: _touching_range,
    objectives.SHARED_EDGES: _shared_edges_range,
}
