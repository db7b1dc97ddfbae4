"""Every answer of a tiny puzzle by plain enumeration: what the engines are compared with.

It states the rules again, as directly as it can, and leans on neither an engine nor the verifier.
"""

from collections.abc import Iterator
from functools import cache

from gridproof.encodings.crosses import rules as crosses
from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import HALF_TURN, QUARTER_TURN, REFLECTIONS, normalised, regions
from gridproof.encodings.packing import Packing, Placement, twin_distance

EDGES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
KEEP_CLEAR = {"none": EDGES + CORNERS, "corners": EDGES, "any": []}
TURNS_BY_SYMMETRY = {"mirror": REFLECTIONS, "central": [HALF_TURN], "quarter": [QUARTER_TURN]}


def solve_plainly(puzzle) -> list[tuple[int | None, dict]]:
    """`(value, answer)` for every layout of a packing, or every complete position of crosses."""
    return list({"packing": _layouts, "crosses": _plays}[puzzle.kind](puzzle))


def _layouts(puzzle: Packing) -> Iterator[tuple[int | None, dict]]:
    given = {(piece.name, piece.colour): piece.cells for piece in puzzle.given}
    places = {letter: list(puzzle.places(letter)) for letter in puzzle.pieces}
    slots = [(letter, colour) for letter in puzzle.pieces for colour in range(puzzle.sets)]

    @cache
    def halo(cells):
        return cells | {(x + dx, y + dy) for x, y in cells for dx, dy in KEEP_CLEAR[puzzle.contact]}

    def extend(placed, options):
        if not options:
            yield placed
            return
        (slot, candidates), *later = options
        if puzzle.objective == "max-pieces" and slot not in given:
            yield from extend(placed, later)
        for cells in candidates:
            piece = Placement(*slot, cells)
            narrowed = [(other, [c for c in rest if fits(piece, other, c)]) for other, rest in later]
            if puzzle.objective == "max-pieces" or all(rest for _, rest in narrowed):
                yield from extend([*placed, piece], narrowed)

    def fits(piece, slot, cells):
        letter, colour = slot
        if colour == piece.colour:
            return cells.isdisjoint(halo(piece.cells))
        return cells.isdisjoint(piece.cells) and (letter != piece.name or _are_twins(puzzle, piece, cells))

    options = [(slot, [given[slot]] if slot in given else places[slot[0]]) for slot in slots]
    for placed in extend([], options):
        r = _r(placed) if puzzle.has_twins else 0
        if r >= (puzzle.r_at_least or 0) and (puzzle.r_at_most is None or r <= puzzle.r_at_most):
            yield _packing_value(puzzle, placed, r), puzzle.answer_of(placed)


def _are_twins(puzzle: Packing, piece: Placement, cells) -> bool:
    if puzzle.symmetry == "central" and puzzle.half_turn(piece.cells) != cells:
        return False
    if puzzle.same_orientation and normalised(piece.cells) != normalised(cells):
        return False
    if piece.name not in puzzle.distances:
        return True
    least, most = puzzle.distances[piece.name]
    return least <= twin_distance(piece.cells, cells) <= most


def _r(placed: list[Placement]) -> int:
    pairs = zip(placed[::2], placed[1::2], strict=True)
    return sum(twin_distance(one.cells, other.cells) ** 2 for one, other in pairs)


def _packing_value(puzzle: Packing, placed: list[Placement], r: int) -> int | None:
    if puzzle.objective == "max-free-region":
        empty = puzzle.board.difference(*(piece.cells for piece in placed))
        return max(map(len, regions(empty)), default=0)
    return {"min-r": r, "max-r": r, "max-pieces": len(placed)}.get(puzzle.objective)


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
