"""The symmetries of a whole packing instance: what `count_distinct` does not tell apart.

Each is one of at most eight `motions` of the board, followed by any exchange among `like_sets`.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, permutations, product

from gridproof.encodings.grid import ALL_TURNS, Cell, Shape, Turn, normalised, turned_in_place
from gridproof.encodings.packing.placements import Placement, in_order
from gridproof.encodings.packing.puzzle import Packing
from gridproof.encodings.packing.rules import TURNS


@dataclass(frozen=True)
class Symmetry:
    """A map of the board onto itself, which takes set c to set `colours[c]`.

    `names` has the new name of each piece that a reflection turns into another, by old name and colour.
    """

    image: Mapping[Cell, Cell]
    colours: tuple[int, ...]
    names: Mapping[tuple[str, int], str] = field(default_factory=dict)

    @property
    def swaps_sets(self) -> bool:
        return self.colours != tuple(sorted(self.colours))

    def __call__(self, piece: Placement) -> Placement:
        cells = frozenset(self.image[cell] for cell in piece.cells)
        return Placement(self.names.get(piece.key, piece.name), self.colours[piece.colour], cells)


def symmetries(puzzle: Packing) -> list[Symmetry]:
    """The whole group, the identity first. With eight like sets it has up to 8 · 8! members."""
    exchanges = list(_exchanges(like_sets(puzzle)))
    return [
        replace(motion, colours=tuple(exchange[colour] for colour in motion.colours))
        for motion in motions(puzzle)
        for exchange in exchanges
    ]


def motions(puzzle: Packing) -> list[Symmetry]:
    """One symmetry for each turn that has any, the identity first. They form a group.

    A motion exchanges sets only where the given pieces force it to.
    """
    return [motion for turn in ALL_TURNS if (motion := _motion(puzzle, turn))]


def like_sets(puzzle: Packing) -> list[list[int]]:
    """The colours, grouped so that those of one group can be exchanged in any way."""
    groups = defaultdict(list)
    for colour, signature in enumerate(_set_signatures(puzzle, puzzle.given)):
        groups[signature].append(colour)
    return list(groups.values())


class Representatives:
    """Picks one of each layout's images, the same for all of them, without going through the whole group."""

    def __init__(self, puzzle: Packing) -> None:
        self.motions, self.like_sets = motions(puzzle), like_sets(puzzle)

    def __call__(self, placements: Sequence[Placement]) -> tuple[Placement, ...]:
        return min(self.candidates(placements), key=lambda image: [(p.key, sorted(p.cells)) for p in image])

    def candidates(self, placements: Sequence[Placement]) -> Iterator[tuple[Placement, ...]]:
        """One image for each motion, with like sets numbered as they are met in reading order."""
        for motion in self.motions:
            image = sorted(map(motion, placements), key=lambda piece: min((y, x) for x, y in piece.cells))
            met = dict.fromkeys(piece.colour for piece in image)
            colours: dict[int, int] = {}
            for group in self.like_sets:
                colours.update(zip((colour for colour in met if colour in group), group, strict=False))
            yield in_order(piece._replace(colour=colours[piece.colour]) for piece in image)


def _exchanges(groups: list[list[int]]) -> Iterator[dict[int, int]]:
    for orders in product(*map(permutations, groups)):
        yield dict(zip(chain(*groups), chain(*orders), strict=True))


def _motion(puzzle: Packing, turn: Turn) -> Symmetry | None:
    image = turned_in_place(puzzle.board, turn)
    if not _keeps_board(puzzle, image) or (names := _new_names(puzzle, turn)) is None:
        return None
    motion = Symmetry(image, tuple(range(puzzle.sets)), names)
    before, after = (_set_signatures(puzzle, given) for given in (puzzle.given, map(motion, puzzle.given)))
    colours = _matching(after, before)
    return None if colours is None else replace(motion, colours=tuple(colours))


def _keeps_board(puzzle: Packing, image: Mapping[Cell, Cell]) -> bool:
    """Whether the board, its clues and its points stay as they are."""

    def moved(cells: Shape) -> Shape:
        return frozenset(image[cell] for cell in cells)

    lines = {(line.cells, line.covered) for line in puzzle.lines}
    return (
        all(moved(cells) == cells for cells in (puzzle.board, puzzle.cover, puzzle.keep_empty))
        and {(moved(cells), covered) for cells, covered in lines} == lines
        and all(puzzle.points.get(image[cell], 0) == points for cell, points in puzzle.points.items())
    )


def _new_names(puzzle: Packing, turn: Turn) -> dict[tuple[str, int], str] | None:
    """The pieces that the turn makes into others. None if it makes one into no piece at all."""
    if turn in TURNS[puzzle.turns]:
        return {}
    before, after = [], []
    for (name, colour), piece in puzzle.stock.items():
        shapes = puzzle.orientations(name, colour)
        rules = colour, piece.least, piece.most, puzzle.distances.get(name)
        before.append((rules, frozenset(shapes)))
        after.append((rules, frozenset(normalised(turn(cell) for cell in shape) for shape in shapes)))
    if after == before:
        return {}
    if not puzzle.merge_reflections or (targets := _matching(after, before)) is None:
        return None
    keys = list(puzzle.stock)
    return {key: keys[target][0] for key, target in zip(keys, targets, strict=True) if keys[target] != key}


def _set_signatures(puzzle: Packing, given: Iterable[Placement]) -> list[Hashable]:
    """Equal for two sets that have the same pieces, with the same ones given in the same places."""
    contents: list[set[Hashable]] = [set() for _ in range(puzzle.sets)]
    for (name, colour), piece in puzzle.stock.items():
        contents[colour].add((name, frozenset(puzzle.orientations(name, colour)), piece.least, piece.most))
    for name, colour, cells in given:
        contents[colour].add((name, cells))
    return list(map(frozenset, contents))


def _matching(items: Sequence[Hashable], targets: Sequence[Hashable]) -> list[int] | None:
    """For each item the index of an equal target, equal items keeping their order."""
    if Counter(items) != Counter(targets):
        return None
    indices = defaultdict(list)
    for index, target in enumerate(targets):
        indices[target].append(index)
    return [indices[item].pop(0) for item in items]
