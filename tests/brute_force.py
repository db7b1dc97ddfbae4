"""Every answer of a tiny puzzle by plain enumeration: what the engines are compared with.

It states the rules again, as directly as it can, and leans on neither an engine nor the verifier.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product

from gridproof.encodings.crosses import rules as crosses
from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import (
    ALL_TURNS,
    HALF_TURN,
    QUARTER_TURN,
    REFLECTIONS,
    normalised,
    orientations,
    regions,
    shifted,
    turned_in_place,
)
from gridproof.encodings.packing import TURNS, Packing, Placement, twin_distance

EDGES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
KEEP_CLEAR = {"none": EDGES + CORNERS, "corners": EDGES, "any": []}
TURNS_BY_SYMMETRY = {"mirror": REFLECTIONS, "central": [HALF_TURN], "quarter": [QUARTER_TURN]}


def solve_plainly(puzzle) -> list[tuple[int | None, dict]]:
    """`(value, answer)` for every layout of a packing, or every complete position of crosses."""
    return list({"packing": _legal_layouts, "crosses": _plays}[puzzle.kind](puzzle))


def count_distinct_plainly(puzzle, answers) -> int:
    """How many of the answers are left when those that a symmetry takes to each other count as one."""
    if puzzle.kind == "crosses":
        return len({frozenset(orientations(puzzle.seed.union(map(tuple, a["moves"])))) for a in answers})
    moves, seen, count = list(_symmetries(puzzle)), set(), 0
    for pieces in map(puzzle.placements_in, answers):
        if frozenset(pieces) not in seen:
            count += 1
            seen.update(frozenset(map(move, pieces)) for move in moves)
    return count


def layouts(puzzle: Packing) -> Iterator[list[Placement]]:
    """Each way to place the pieces, before the clues and the limits on r are looked at."""

    @cache
    def halo(cells):
        return cells | {(x + dx, y + dy) for x, y in cells for dx, dy in KEEP_CLEAR[puzzle.contact]}

    def fits(piece, other):
        if other.colour == piece.colour:
            return other.cells.isdisjoint(halo(piece.cells))
        are_twins = puzzle.has_twins and other.name == piece.name
        return other.cells.isdisjoint(piece.cells) and (not are_twins or _twins_agree(puzzle, piece, other))

    def beside(piece, options):
        """What is left of each (candidates, fewest more, most more) once the piece is placed."""
        return [([other for other in rest if fits(piece, other)], *more) for rest, *more in options]

    def extend(placed, options):
        if not options:
            yield placed
        elif all(len(candidates) >= fewest for candidates, fewest, _ in options):
            (candidates, fewest, most), *later = options
            if fewest <= 0:
                yield from extend(placed, later)
            for number, piece in enumerate(candidates if most > 0 else []):
                further_copies = (candidates[number + 1 :] if most > 1 else [], fewest - 1, most - 1)
                yield from extend([*placed, piece], beside(piece, [further_copies, *later]))

    options = []
    for (name, colour), (shapes, (least, most)) in _offers(puzzle).items():
        anywhere = (shifted(shape, x, y) for shape in shapes for x, y in _grid(puzzle))
        candidates = [Placement(name, colour, cells) for cells in anywhere if cells <= puzzle.board]
        given = sum(piece[:2] == (name, colour) for piece in puzzle.given)
        options.append((candidates, least - given, most - given))
    for piece in puzzle.given:
        options = beside(piece, options)
    return extend(list(puzzle.given), options)


def _grid(puzzle: Packing):
    return product(range(puzzle.width), range(puzzle.height))


def _offers(puzzle: Packing) -> dict:
    """The orientations, and the fewest and most copies, of each piece of each set."""
    offers = {}
    for colour, (pieces, copies) in enumerate(puzzle.piece_sets):
        for name, shape in pieces.items():
            least, most = copies.get(name, (1, 1))
            least = 0 if puzzle.objective == "max-pieces" else least
            offers[name, colour] = orientations(shape, TURNS[puzzle.turns]), (least, most)
    return dict(sorted(offers.items()))


def _legal_layouts(puzzle: Packing) -> Iterator[tuple[int | None, dict]]:
    for placed in layouts(puzzle):
        covered = {cell for piece in placed for cell in piece.cells}
        if _meets_clues(puzzle, covered):
            terms = _terms(puzzle, placed, covered)
            r = terms["r"]
            if r >= (puzzle.r_at_least or 0) and (puzzle.r_at_most is None or r <= puzzle.r_at_most):
                yield _packing_value(puzzle, terms, covered), puzzle.answer_of(placed)


def _meets_clues(puzzle: Packing, covered) -> bool:
    return (
        puzzle.cover <= covered
        and covered.isdisjoint(puzzle.keep_empty)
        and all(n in (None, sum(y == row for _, y in covered)) for row, n in enumerate(puzzle.row_counts))
        and all(n in (None, sum(x == at for x, _ in covered)) for at, n in enumerate(puzzle.column_counts))
        and (puzzle.empty == "any" or len(regions(puzzle.board - covered)) <= 1)
    )


def _twins_agree(puzzle: Packing, piece: Placement, twin: Placement) -> bool:
    if puzzle.symmetry == "central" and puzzle.half_turn(piece.cells) != twin.cells:
        return False
    if puzzle.same_orientation and normalised(piece.cells) != normalised(twin.cells):
        return False
    if piece.name not in puzzle.distances:
        return True
    least, most = puzzle.distances[piece.name]
    return least <= twin_distance(piece.cells, twin.cells) <= most


def _terms(puzzle: Packing, placed: list[Placement], covered) -> dict[str, int]:
    cells = [piece.cells for piece in sorted(placed)] if puzzle.has_twins else []
    twins = list(zip(cells[::2], cells[1::2], strict=True))
    distances = [twin_distance(one, other) for one, other in twins]
    return {
        "pieces": len(placed),
        "covered": len(covered),
        "points": sum(puzzle.points.get(cell, 0) for cell in covered),
        "r": sum(distance**2 for distance in distances),
        "distance": sum(distances),
        "touching": distances.count(0),
        "shared_edges": sum((x + dx, y + dy) in b for a, b in twins for x, y in a for dx, dy in EDGES),
    }


def _packing_value(puzzle: Packing, terms, covered) -> int | None:
    if puzzle.objective == "max-free-region":
        return max(map(len, regions(puzzle.board - covered)), default=0)
    if puzzle.objective in ("min-score", "max-score"):
        return sum(weight * terms[term] for term, weight in puzzle.score.items())
    return {"min-r": terms["r"], "max-r": terms["r"], "max-pieces": terms["pieces"]}.get(puzzle.objective)


def _symmetries(puzzle: Packing):
    """Every turn, with every order of the sets, that leaves the whole question as it is."""
    offers = {key: (frozenset(shapes), copies) for key, (shapes, copies) in _offers(puzzle).items()}
    sets = [{name: offer for (name, own), offer in offers.items() if own == c} for c in range(puzzle.sets)]
    for turn, order in product(ALL_TURNS, permutations(range(puzzle.sets))):
        image = turned_in_place(puzzle.board, turn)
        names = {key: _turned_name(puzzle, sets[key[1]], key[0], turn) for key in offers}

        def move(piece, image=image, names=names, order=order):
            return Placement(names[piece[:2]], order[piece.colour], frozenset(map(image.get, piece.cells)))

        if (
            _board_clues(puzzle, image.get) == _board_clues(puzzle, lambda cell: cell)
            and None not in names.values()
            and [sets[colour] for colour in order] == sets
            and set(map(move, puzzle.given)) == set(puzzle.given)
        ):
            yield move


def _turned_name(puzzle: Packing, own_set: dict, name: str, turn) -> str | None:
    shapes, copies = own_set[name]
    turned = frozenset(normalised(map(turn, shape)) for shape in shapes), copies
    for other in [name, *own_set] if puzzle.merge_reflections else [name]:
        if own_set[other] == turned and puzzle.distances.get(other) == puzzle.distances.get(name):
            return other
    return None


def _board_clues(puzzle: Packing, image) -> tuple:
    return (
        [set(map(image, cells)) for cells in (puzzle.board, puzzle.cover, puzzle.keep_empty)],
        {(frozenset(map(image, line.cells)), line.covered) for line in puzzle.lines},
        {image(cell): points for cell, points in puzzle.points.items()},
    )


def legal_moves(position) -> list:
    near = {(x + dx, y + dy) for x, y in position for dx, dy in EDGES + CORNERS}
    return sorted(cell for cell in near if crosses.is_playable(position, cell))


def positions(seed, allowed=None) -> Iterator[tuple[frozenset, list, bool]]:
    """Each reachable position once: its crosses, a play that reaches it, and whether it is complete."""
    seen, stack = {seed}, [(seed, [])]
    while stack:
        position, play = stack.pop()
        moves = legal_moves(position)
        yield position, play, not moves
        for cell in moves:
            if (allowed is None or cell in allowed) and (child := position | {cell}) not in seen:
                seen.add(child)
                stack.append((child, [*play, cell]))


def _plays(puzzle: Crosses) -> Iterator[tuple[int | None, dict]]:
    if puzzle.objective == "order":
        for _, play, _ in positions(puzzle.seed, puzzle.added):
            if len(play) == len(puzzle.added):
                yield None, crosses.answer_of(play)
                return
        return
    for position, play, is_complete in positions(puzzle.seed):
        if is_complete and _has_symmetry(position, puzzle.symmetry):
            yield None if puzzle.objective == "count" else len(position), crosses.answer_of(play)


def _has_symmetry(position, symmetry: str) -> bool:
    if symmetry == "none":
        return True
    return any(
        normalised(map(turn, position)) == normalised(position) for turn in TURNS_BY_SYMMETRY[symmetry]
    )
