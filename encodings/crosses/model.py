"""Crosses as a 0/1 model: one variable for each cell of a window around the seed.

The grid is infinite and a play may be too, so the model also admits every play that *escapes*: one that
reaches the rim of cells around the window, or makes more moves than the horizon allows. A play that goes
further has such a play as a prefix. With no solution at all, the query's answer is no on the infinite grid.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import product
from typing import Any

from gridproof.encodings.crosses.census import TURNS_BY_SYMMETRY, census_of, moves_of, shape_key
from gridproof.encodings.crosses.rules import DIRECTIONS, Crosses, answer_of, is_playable, play_in_order
from gridproof.encodings.grid import ALL_TURNS, REFLECTIONS, Cell, Shape, Turn
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.model.constraints import FALSE, TRUE, Clause, Model, Total
from gridproof.encodings.model.encoding import Encoding, Horizon, Query
from gridproof.encodings.puzzle import MAXIMISE, MINIMISE, Answer

CUBE_CELLS = 8


def around(cells: Iterable[Cell]) -> Shape:
    return frozenset((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))


def moved(cell: Cell, turn: Turn, dx: int, dy: int) -> Cell:
    x, y = turn(cell)
    return x + dx, y + dy


def rows_through(cell: Cell, length: int) -> Iterator[list[Cell]]:
    """The other cells of each row of this length that holds `cell`."""
    for (dx, dy), start in product(DIRECTIONS, range(1 - length, 1)):
        yield [(cell[0] + i * dx, cell[1] + i * dy) for i in range(start, start + length) if i]


def legal_moves(crosses: Set[Cell]) -> list[Cell]:
    return sorted(cell for cell in around(crosses) if is_playable(crosses, cell))


class PlayEncoding(Encoding):
    """What all objectives share: the crosses of a legal play within some cells."""

    def _state_rules(self, puzzle: Crosses, model: Model, cells: Iterable[Cell], rounds: int) -> None:
        self.puzzle, self.model = puzzle, model
        self.added = model.variables("cross", "the cell holds an added cross", cells)
        fours = (frozenset([cell, *row]) for cell in self.added for row in rows_through(cell, 4))
        for row in dict.fromkeys(fours):
            model.clause(*(-self.cross(cell) for cell in sorted(row)))
        supports = {cross: list(dict.fromkeys(self.rows(cell, 3))) for cell, cross in self.added.items()}
        model.grounded(supports, max(rounds, 1))

    def cross(self, cell: Cell) -> int:
        return TRUE if cell in self.puzzle.seed else self.added.get(cell, FALSE)

    @cached_property
    def score(self) -> Total:
        return Total.counting([*[TRUE] * len(self.puzzle.seed), *self.added.values()])

    def decode(self, true: Set[int]) -> Answer:
        moves, left_over = play_in_order(self.puzzle.seed, self._crosses_in(true))
        return answer_of(moves + left_over)

    def exclude(self, answer: Answer) -> None:
        # A play with all these crosses and more has one of the moves that are legal after them.
        for moves in map(moves_of, self.images(answer)):
            further = legal_moves(self.puzzle.seed.union(moves))
            self.model.clause(self.escapes, *(-self.cross(cell) for cell in moves), *map(self.cross, further))

    def images(self, answer: Answer) -> list[Answer]:
        if not self.query.symmetry_breaking:
            return [answer]
        plays = [[image[cell] for cell in moves_of(answer)] for image in self._symmetries(moves_of(answer))]
        return [answer_of(play) for play in {frozenset(play): play for play in plays}.values()]

    def shape_key(self, answer: Answer) -> str:
        return shape_key(self.puzzle.seed.union(moves_of(answer)))

    def break_symmetry(self) -> None:
        for image in self._symmetries(self._openings):
            turned = [self.cross(image[cell]) for cell in self._openings]
            self.model.no_later_than([self.cross(cell) for cell in self._openings], turned)

    def cubes(self) -> list[Clause]:
        crosses = [self.cross(cell) for cell in self._openings[:CUBE_CELLS]]
        return list(product(*((cross, -cross) for cross in crosses)))

    @cached_property
    def _openings(self) -> list[Cell]:
        """The legal first moves. A play can make its own first, so its prefixes can all agree on these."""
        return [cell for cell in legal_moves(self.puzzle.seed) if cell in self.added]

    def _symmetries(self, cells: list[Cell]) -> Iterator[dict[Cell, Cell]]:
        """Where each symmetry of the seed takes `cells`."""
        seed, corner = self.puzzle.seed, min(self.puzzle.seed)
        for turn in ALL_TURNS:
            image = SQUARE.turned_in_place(seed, turn)
            if set(image.values()) == seed:
                (x, y), (u, v) = image[corner], turn(corner)
                yield {cell: moved(cell, turn, x - u, y - v) for cell in cells}

    def rows(self, cell: Cell, length: int) -> Iterator[Clause]:
        """The crosses still needed to make each possible row of this length with `cell`."""
        for row in rows_through(cell, length):
            crosses = [self.cross(other) for other in row]
            if FALSE not in crosses:
                yield tuple(cross for cross in crosses if cross != TRUE)

    def _crosses_in(self, true: Set[int]) -> list[Cell]:
        return [cell for cell, cross in self.added.items() if cross in true]


class OrderEncoding(PlayEncoding):
    def __init__(self, puzzle: Crosses, query: Query, model: Model) -> None:
        self._state_rules(puzzle, model, sorted(puzzle.added), len(puzzle.added))
        for cross in self.added.values():
            model.clause(cross)
        if puzzle.symmetry != "none":
            require_complete(self)
            require_symmetry(self)
        super().__init__(puzzle, query, model)

    def remarks(self, known: Sequence[Answer]) -> dict[str, Any]:
        if known:
            return {}
        _, stuck = play_in_order(self.puzzle.seed, self.puzzle.added)
        if not stuck:
            return {"reason": f"The position is not a complete one with {self.puzzle.symmetry} symmetry."}
        cells = ", ".join(map(str, stuck))
        return {"reason": f"No order plays the crosses at {cells}.", "unplayable": answer_of(stuck)["moves"]}

    def _symmetries(self, cells: list[Cell]) -> Iterator[dict[Cell, Cell]]:
        yield dict(zip(cells, cells, strict=True))


class WindowEncoding(PlayEncoding):
    """A complete position within the horizon, or a play that escapes."""

    def __init__(self, puzzle: Crosses, query: Query, model: Model) -> None:
        window, cells = puzzle.seed, []
        for _ in range(query.horizon.margin + 1):
            self.rim = around(window) - window
            window |= self.rim
            cells += sorted(self.rim)
        self.query = query
        self.longest_play = self._rounds(puzzle)
        self._state_rules(puzzle, model, cells, self.longest_play)
        self.escapes = model.variable("escapes", "the play goes beyond the horizon")
        self._state_ending()
        super().__init__(puzzle, query, model)

    def widened(self, true: Set[int]) -> Horizon:
        margin, moves = self.query.horizon
        crosses = self._crosses_in(true)
        return Horizon(
            margin + (not self.rim.isdisjoint(crosses)),
            moves if len(crosses) <= moves else len(crosses) + len(crosses) // 4,
        )

    def legal_answer(self, true: Set[int], most_moves: int) -> Answer | None:
        """A play that has stopped early is played on, where any ending will do."""
        if self.escapes in true and (self.puzzle.symmetry != "none" or self.puzzle.criterion.counts):
            return None
        moves = moves_of(self.decode(true))
        crosses = set(self.puzzle.seed.union(moves))
        candidates = legal_moves(crosses)
        for cell in candidates:
            if is_playable(crosses, cell):
                if len(moves) >= most_moves:
                    return answer_of(moves) if self.puzzle.criterion.sense == MAXIMISE else None
                crosses.add(cell)
                moves.append(cell)
                candidates += sorted(around(around([cell])) - crosses)
        return answer_of(moves)

    def remarks(self, known: Sequence[Answer]) -> dict[str, Any]:
        if not self.puzzle.criterion.counts or self.query.part != (0, 1):
            return {}
        return census_of(self.puzzle.seed, (image for answer in known for image in self.images(answer)))

    def _rounds(self, puzzle: Crosses) -> int:
        return self.query.horizon.moves + 1

    def _state_ending(self) -> None:
        outlasts = self.model.variable("outlasts", "the play has more moves than the horizon")
        self.model.at_least(self.score, len(self.puzzle.seed) + self.longest_play, unless=-outlasts)
        self._escape_by(outlasts)
        require_complete(self)
        require_symmetry(self)

    def _escape_by(self, outlasts: int = FALSE) -> None:
        on_rim = [self.added[cell] for cell in sorted(self.rim)]
        self.model.clause(-self.escapes, outlasts, *on_rim)
        for cross in on_rim:
            self.model.clause(-cross, self.escapes)


class GoalDeepEncoding(WindowEncoding):
    """Where the goal says how many moves matter, a play can escape only over the rim."""

    def widened(self, true: Set[int]) -> Horizon:
        return super().widened(true)._replace(moves=self.query.horizon.moves)

    def _rounds(self, puzzle: Crosses) -> int:
        return (self.query.goal or 0) - len(puzzle.seed)


class ShortPlayEncoding(GoalDeepEncoding):
    """For "at most N crosses": longer plays do not matter, whether they escape or not."""

    def demand(self, goal: int) -> None:
        self.model.at_most(self.score, goal)

    def _state_ending(self) -> None:
        self._escape_by()
        require_complete(self)
        require_symmetry(self)


class LongPlayEncoding(GoalDeepEncoding):
    """For "at least N crosses": such a play has a prefix of exactly N, which need not be complete."""

    def can_demand(self, goal: int | None) -> bool:
        return goal == self.query.goal

    def _state_ending(self) -> None:
        self._escape_by()


def require_complete(play: PlayEncoding) -> None:
    """Unless the play escapes, an empty cell with a row of three also has a row of four."""
    model = play.model
    triples: dict[Clause, int] = {}
    for cell in sorted(around([*play.puzzle.seed, *play.added]) - play.puzzle.seed):
        pairs, fours = list(play.rows(cell, 3)), list(play.rows(cell, 4))
        if not pairs:
            continue
        for triple in fours:
            if triple not in triples:
                triples[triple] = model.variable("triple", "three cells of a row of four hold crosses")
                for cross in triple:
                    model.clause(-triples[triple], cross)
        closed = model.variable("closed", "the cell is taken or would make a row of four")
        model.clause(-closed, play.escapes, play.cross(cell), *(triples[triple] for triple in fours))
        for pair in pairs:
            model.clause(closed, *(-cross for cross in pair))


def require_symmetry(play: PlayEncoding) -> None:
    """Unless the play escapes, some motion of the wanted kind maps its crosses onto themselves."""
    if play.puzzle.symmetry == "none":
        return
    seed, motions = sorted(play.puzzle.seed), []
    cells = seed + list(play.added)
    for turn, target in product(TURNS_BY_SYMMETRY[play.puzzle.symmetry], cells):
        dx, dy = target[0] - turn(seed[0])[0], target[1] - turn(seed[0])[1]
        if turn in REFLECTIONS and turn((dx, dy)) != (-dx, -dy):
            continue  # a glide, which no finite position has
        if any(play.cross(moved(cell, turn, dx, dy)) == FALSE for cell in seed):
            continue
        motions.append(play.model.variable("motion", "this motion maps the position onto itself"))
        for cell in cells:
            play.model.clause(-motions[-1], -play.cross(cell), play.cross(moved(cell, turn, dx, dy)))
    play.model.clause(play.escapes, *motions)


def encode_crosses(puzzle: Crosses, query: Query, model: Model) -> Encoding:
    if puzzle.criterion.takes_any_answer:
        return OrderEncoding(puzzle, query, model)
    if query.goal is not None and puzzle.criterion.sense == MINIMISE:
        return ShortPlayEncoding(puzzle, query, model)
    if query.goal is not None and puzzle.symmetry == "none" and not query.known:
        return LongPlayEncoding(puzzle, query, model)
    return WindowEncoding(puzzle, query, model)
