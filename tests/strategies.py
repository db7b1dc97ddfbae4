"""Hypothesis strategies for puzzles small enough for `brute_force.solve_plainly`."""

from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from math import prod

from brute_force import positions, solve_plainly
from hypothesis import strategies as st
from random_packings import LATTICES, random_packing

from gridproof.encodings import packing
from gridproof.encodings.crosses import rules as crosses
from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import cells_of, normalised
from gridproof.encodings.packing import Packing, PieceSet, placements_of

SHAPES = {
    "D": "XX",
    "V": "XX/X.",
    "I": "XXX",
    "M": "X",
    "L": "XXX/X..",
    "O": "XX/XX",
    "S": "XX./.XX",
    "T": "XXX/.X.",
    "P": "XX/XX/X.",
}
PLAIN_OBJECTIVES = ("any", "min-r", "max-r", "max-free-region", "max-pieces", "count")
MOST_CHOICES = 60_000
FEWEST_POSITIONS, MOST_POSITIONS = 6, 150


def _rarely(draw, values, default=None):
    return draw(values) if draw(st.sampled_from([False, False, False, True])) else default


@st.composite
def tiny_packings(draw, objectives=PLAIN_OBJECTIVES) -> Packing:
    """Every key of plain sets varies. Most puzzles have layouts, and every one is good input."""
    objective = draw(st.sampled_from(list(objectives)))
    width, height = draw(st.sampled_from([4, 3, 5, 2])), draw(st.sampled_from([3, 4, 2]))
    cells = [(x, y) for x in range(width) for y in range(height)]
    holes = _rarely(draw, st.sets(st.sampled_from(cells), min_size=1, max_size=2), set())
    letters = draw(st.lists(st.sampled_from(list(SHAPES)), min_size=2, max_size=3, unique=True))
    puzzle = Packing(
        objective,
        (width, height),
        frozenset(cells) - holes,
        (PieceSet({letter: cells_of(SHAPES[letter]) for letter in sorted(letters)}),)
        * (2 if objective in ("min-r", "max-r") else draw(st.sampled_from([2, 2, 1]))),
        contact=draw(st.sampled_from(packing.CONTACTS)),
        turns=draw(st.sampled_from(list(packing.TURNS))),
    )
    while len(puzzle.shapes) > 1 and _is_too_much(puzzle):
        puzzle = replace(puzzle, piece_sets=(PieceSet(dict(list(puzzle.shapes.items())[1:])),) * puzzle.sets)
    if puzzle.has_twins:
        puzzle = draw(_with_twin_rules(puzzle))
    return _rarely(draw, _with_given(puzzle), puzzle)


def _is_too_much(puzzle: Packing) -> bool:
    choices = prod(1 + len(list(puzzle.places(letter))) for letter in puzzle.shapes) ** puzzle.sets
    is_overfull = puzzle.sets * sum(map(len, puzzle.shapes.values())) > len(puzzle.board)
    return choices > MOST_CHOICES or (is_overfull and puzzle.objective != "max-pieces")


@st.composite
def _with_twin_rules(draw, puzzle: Packing) -> Packing:
    ranges = st.tuples(st.integers(0, 2), st.integers(0, 2)).map(lambda ends: (min(ends), max(ends)))
    distances = st.dictionaries(st.sampled_from(list(puzzle.shapes)), ranges, min_size=1, max_size=2)
    at_least = _rarely(draw, st.integers(0, 4))
    return replace(
        puzzle,
        symmetry=_rarely(draw, st.just("central"), "none"),
        same_orientation=_rarely(draw, st.just(True), False),
        r_at_least=at_least,
        r_at_most=_rarely(draw, st.integers(at_least or 0, 8)),
        distances=_rarely(draw, distances, {}),
    )


@st.composite
def _with_given(draw, puzzle: Packing) -> Packing:
    answers = solve_plainly(puzzle)
    if not answers:
        return puzzle
    _, answer = answers[draw(st.integers(0, len(answers) - 1))]
    pieces = placements_of(answer["layout"])
    chosen = draw(st.sets(st.sampled_from(pieces), min_size=1, max_size=2)) if pieces else set()
    return replace(puzzle, given=tuple(piece for piece in pieces if piece in chosen))


def general_packings(objectives=tuple(packing.OBJECTIVES), lattices=LATTICES):
    """Random mixes of all the packing keys. `tiny_packings` keeps to plain sets."""
    return st.builds(
        random_packing, st.integers(0, 10**6), st.just(tuple(objectives)), st.sampled_from(lattices)
    )


@cache
def _seeds() -> list[frozenset]:
    """The seeds of up to four crosses in a 4x3 box, smallest first."""
    box = [(x, y) for x in range(4) for y in range(3)]
    shapes = dict.fromkeys(normalised(cells) for size in range(1, 5) for cells in combinations(box, size))
    return list(shapes)


@cache
def _reach(seed: frozenset) -> int:
    """How many positions the seed reaches, counted only until it is too many."""
    return len(list(islice(positions(seed), MOST_POSITIONS + 1)))


@st.composite
def tiny_crosses(draw, objectives=("max-crosses", "min-crosses", "count")) -> Crosses:
    """Seeds that reach few positions. Ask for `order` by name: some of its positions have no order."""
    seeds = _seeds()
    start = draw(st.integers(0, len(seeds) - 1))
    fewest = _rarely(draw, st.just(1), FEWEST_POSITIONS)
    seed = next(seed for seed in seeds[start:] + seeds if fewest <= _reach(seed) <= MOST_POSITIONS)
    objective = draw(st.sampled_from(list(objectives)))
    if objective != "order":
        return Crosses(objective, seed, _rarely(draw, st.sampled_from(crosses.SYMMETRIES), "none"))
    position = draw(st.sampled_from([position for position, _, _ in positions(seed)]))
    position |= _rarely(draw, st.sets(st.tuples(st.integers(-1, 4), st.integers(-1, 3)), max_size=2), set())
    left, top = min(x for x, _ in position), min(y for _, y in position)
    seed, added = (frozenset((x - left, y - top) for x, y in part) for part in (seed, position - seed))
    return Crosses(objective, seed, added=added)
