"""The symmetries of a whole packing, which keep every rule: what `count_distinct` does not tell apart."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, permutations, product

from gridproof.encodings.grid import ROTATIONS, Cell, Shape
from gridproof.encodings.lattice import Motion
from gridproof.encodings.packing.conditions import AllOf, AnyOf, Condition, Count, Not, Placed, atoms
from gridproof.encodings.packing.placements import Placement, in_order
from gridproof.encodings.packing.rules import SYMMETRIES, PackingRules
from gridproof.encodings.packing.stock import PieceKey


@dataclass(frozen=True)
class Symmetry:
    """A map of the board onto itself, which takes set n to set `sets[n]`.

    `names` has the new name of each piece that a reflection turns into another, by its old key.
    """

    image: Mapping[Cell, Cell]
    sets: tuple[int, ...]
    names: Mapping[PieceKey, str] = field(default_factory=dict)

    @property
    def swaps_sets(self) -> bool:
        return self.sets != tuple(sorted(self.sets))

    def __call__(self, piece: Placement) -> Placement:
        return Placement(*self.key(piece.key), self.cells(piece.cells))

    def key(self, key: PieceKey) -> PieceKey:
        return self.names.get(key, key[0]), self.sets[key[1]]

    def cells(self, cells: Iterable[Cell]) -> Shape:
        return frozenset(map(self.image.__getitem__, cells))

    def swapping(self, one: int, other: int) -> "Symmetry":
        """The same, with these two sets then exchanged."""
        exchange = {one: other, other: one}
        return replace(self, sets=tuple(exchange.get(index, index) for index in self.sets))


class Symmetries:
    """Each symmetry is one of `motions`, followed by any exchange within each group of `like_sets`."""

    def __init__(self, puzzle: PackingRules) -> None:
        self._puzzle = puzzle
        self._identity = Symmetry({cell: cell for cell in puzzle.board}, tuple(range(puzzle.sets)))
        self._conditions = [*map(Placed, puzzle.given), *puzzle.conditions]

    @cached_property
    def like_sets(self) -> list[list[int]]:
        """The sets, grouped so that those of one group can be exchanged in any way."""
        groups: list[list[int]] = []
        for index, traits in enumerate(self._traits):
            for group in groups:
                if self._traits[group[0]] == traits and self._keeps(self._identity.swapping(group[0], index)):
                    group.append(index)
                    break
            else:
                groups.append([index])
        return groups

    @cached_property
    def motions(self) -> list[Symmetry]:
        """They form a group, the identity first. One exchanges sets only where a condition forces it to."""
        return [symmetry for turn in self._puzzle.lattice.motions for symmetry in self._with_turn(turn)]

    def group(self) -> list[Symmetry]:
        """All the symmetries, the identity first. With eight like sets there are 8! for each motion."""
        exchanges = list(_matchings(self.like_sets, self.like_sets))
        return [
            replace(motion, sets=tuple(exchange[index] for index in motion.sets))
            for motion in self.motions
            for exchange in exchanges
        ]

    def representative(self, placements: Sequence[Placement]) -> tuple[Placement, ...]:
        """One of the layout's images, the same for all of them."""
        return min(self.candidates(placements), key=lambda image: [(p.key, sorted(p.cells)) for p in image])

    def candidates(self, placements: Sequence[Placement]) -> Iterator[tuple[Placement, ...]]:
        """One image for each motion, with like sets numbered as they are met in reading order."""
        for motion in self.motions:
            image = sorted(map(motion, placements), key=lambda piece: min(c[::-1] for c in piece.cells))
            met = dict.fromkeys(piece.set_index for piece in image)
            renumbered: dict[int, int] = {}
            for group in self.like_sets:
                renumbered.update(zip((index for index in met if index in group), group, strict=False))
            yield in_order(piece._replace(set_index=renumbered[piece.set_index]) for piece in image)

    def _with_turn(self, turn: Motion) -> Iterator[Symmetry]:
        puzzle = self._puzzle
        if len(puzzle.lattice.orientations(puzzle.board, [puzzle.lattice.motions[0], turn])) > 1:
            return
        image = puzzle.lattice.turned_in_place(puzzle.board, turn)
        keeps_points = all(puzzle.points.get(image[cell], 0) == n for cell, n in puzzle.points.items())
        names = _new_names(puzzle, turn)
        if names is None or not keeps_points or not _keeps_symmetry_rule(puzzle, turn):
            return
        motion = Symmetry(image, self._identity.sets, names)
        for sets in self._orders_of_sets(motion):
            if self._keeps(symmetry := replace(motion, sets=sets)):
                yield symmetry

    def _orders_of_sets(self, motion: Symmetry) -> Iterator[tuple[int, ...]]:
        """The ways to take each group of like sets to one that has its traits after the motion."""
        after, before = (
            [(len(group), traits[group[0]]) for group in self.like_sets]
            for traits in (self._traits_after(motion), self._traits)
        )
        equals = _pairs_of_equals(after, before)
        for matching in _matchings(*equals) if equals else ():
            pairs = (
                zip(self.like_sets[old], self.like_sets[new], strict=True) for old, new in matching.items()
            )
            yield tuple(new for _, new in sorted(chain(*pairs)))

    def _keeps(self, symmetry: Symmetry) -> bool:
        """Whether it takes the list of conditions to itself. Conditions are compared as they are written."""
        if symmetry == self._identity:
            return True
        return all(self._meaning(condition, symmetry) in self._meanings for condition in self._conditions)

    @cached_property
    def _meanings(self) -> set[Hashable]:
        return {self._meaning(condition, self._identity) for condition in self._conditions}

    def _meaning(self, condition: Condition, symmetry: Symmetry) -> Hashable:
        """The condition's image, in a form that leaves out the order of its parts."""
        match condition:
            case Count(cells, least, most):
                stock = self._puzzle.stock
                keys = stock if condition.counts_every_piece else list(filter(condition.counts, stock))
                counted = None if len(keys) == len(stock) else frozenset(map(symmetry.key, keys))
                return symmetry.cells(cells), least, min(most, len(cells)), counted
            case Placed(placement):
                return symmetry(placement)
            case AllOf(parts) | AnyOf(parts):
                return isinstance(condition, AllOf), frozenset(
                    self._meaning(part, symmetry) for part in parts
                )
            case Not(part):
                return "not", self._meaning(part, symmetry)

    @cached_property
    def _traits(self) -> list[Hashable]:
        return self._traits_after(self._identity)

    def _traits_after(self, motion: Symmetry) -> list[Hashable]:
        """For each set its pieces, and all that is said of it alone. Only sets with equal traits can swap."""
        puzzle, nameless = self._puzzle, replace(motion, sets=(0,) * self._puzzle.sets)
        traits: list[set[Hashable]] = [set() for _ in range(puzzle.sets)]
        for key, piece in puzzle.stock.items():
            traits[piece.set_index].add(
                (piece.name, frozenset(puzzle.orientations(*key)), piece.least, piece.most)
            )
        for atom in atoms(self._conditions) if puzzle.sets > 1 else ():
            index = atom.set_index if isinstance(atom, Count) else atom.placement.set_index
            if index is not None:
                traits[index].add(self._meaning(atom, nameless))
        return list(map(frozenset, traits))


def _keeps_symmetry_rule(puzzle: PackingRules, turn: Motion) -> bool:
    """A quarter turn takes layouts that mirror left to right to ones that mirror top to bottom."""
    rule = SYMMETRIES[puzzle.symmetry]
    return rule in ROTATIONS or all(turn(rule(step)) == rule(turn(step)) for step in ((1, 0), (0, 1)))


def _new_names(puzzle: PackingRules, turn: Motion) -> dict[PieceKey, str] | None:
    """The pieces that the turn makes into others. None if it makes one into no piece at all."""
    if turn in puzzle.motions:
        return {}

    def turned(shapes: Iterable[Shape]) -> frozenset[Shape]:
        return frozenset(puzzle.lattice.normalised(map(turn, shape)) for shape in shapes)

    if turned(puzzle.blocked_shapes) != puzzle.blocked_shapes:
        return None
    before, after = [], []
    for (name, set_index), piece in puzzle.stock.items():
        shapes = puzzle.orientations(name, set_index)
        rules = (
            set_index,
            piece.least,
            piece.most,
            puzzle.distances.get(name),
            puzzle.piece_points.get(name, 0),
        )
        before.append((rules, frozenset(shapes)))
        after.append((rules, turned(shapes)))
    if after == before:
        return {}
    if not puzzle.merge_reflections or not (equals := _pairs_of_equals(after, before)):
        return None
    keys, (olds, news) = list(puzzle.stock), equals
    return {
        keys[old]: keys[new][0] for old, new in zip(chain(*olds), chain(*news), strict=True) if old != new
    }


def _pairs_of_equals(
    items: Sequence[Hashable], targets: Sequence[Hashable]
) -> tuple[list[list[int]], list[list[int]]] | None:
    """The indices of equal items in groups, and those of their equals among the targets, if all have one."""
    if Counter(items) != Counter(targets):
        return None
    own, theirs = defaultdict(list), defaultdict(list)
    for index, (item, target) in enumerate(zip(items, targets, strict=True)):
        own[item].append(index)
        theirs[target].append(index)
    return list(own.values()), [theirs[item] for item in own]


def _matchings(groups: list[list[int]], targets: list[list[int]]) -> Iterator[dict[int, int]]:
    """Each way to map every group one to one onto its target. The first keeps the order."""
    for orders in product(*map(permutations, targets)):
        yield dict(zip(chain(*groups), chain(*orders), strict=True))
