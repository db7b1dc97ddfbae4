"""Every answer of a tiny puzzle by plain enumeration: what the engines and the verifier are compared with.

It reads a question as plain data, and states the rules again as directly as it can. From the product it
takes only the form in which it hands over its answers.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count, permutations, product

from plain_geometry import GEOMETRIES, cells_in

from gridproof.encodings.packing import Placement

SQUARES = GEOMETRIES["square"]
KING_STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
# On coordinates that are measured from the centre of the board's bounding box.
SYMMETRY_RULES = {
    "central": lambda x, y: (-x, -y),
    "half-turn": lambda x, y: (-x, -y),
    "left-right": lambda x, y: (-x, y),
    "top-bottom": lambda x, y: (x, -y),
    "diagonal": lambda x, y: (y, x),
    "quarter-turn": lambda x, y: (-y, x),
}
MEASURES = {"r": "r", "pieces": "pieces", "enclosed": "enclosed", "free-region": "free_region"}


def solve_plainly(puzzle) -> list[tuple[int | None, dict]]:
    """`(value, answer)` for every layout of a packing, or every complete position of crosses."""
    if puzzle.kind == "crosses":
        return list(_plays(puzzle))
    rules = PlainPacking(puzzle.describe())
    return [(rules.value(one), puzzle.answer_of(one)) for one in rules.layouts() if rules.allows(one)]


def layouts(puzzle) -> Iterator[list[Placement]]:
    """Each way to place the pieces, before the rules about the whole layout are looked at."""
    return PlainPacking(puzzle.describe()).layouts()


def count_distinct_plainly(puzzle, answers) -> int:
    """How many of the answers are left when those that a symmetry takes to each other count as one."""
    if puzzle.kind == "crosses":
        return len({SQUARES.orientations(puzzle.seed.union(map(tuple, a["moves"])), "free") for a in answers})
    moves, seen, classes = list(PlainPacking(puzzle.describe()).symmetries()), set(), 0
    for pieces in map(puzzle.placements_in, answers):
        if frozenset(pieces) not in seen:
            classes += 1
            seen.update(frozenset(map(move, pieces)) for move in moves)
    return classes


def _limits(amount):
    return (0, 10**6) if amount == "any" else (amount, amount) if isinstance(amount, int) else tuple(amount)


def _placement(entry):
    return Placement(entry["piece"], entry["set"] - 1, frozenset(map(tuple, entry["cells"])))


def _distance(one, other):
    return min(abs(x - u) + abs(y - v) for x, y in one for u, v in other) - 1


class PlainPacking:
    def __init__(self, question):
        self.question, self.geometry = question, GEOMETRIES[question.get("lattice", "square")]
        self.board, self.keep_empty = cells_in(question["board"]), cells_in(question.get("keep_empty", []))
        cover = question.get("cover", [])
        self.cover = self.board - self.keep_empty if cover == "all" else cells_in(cover)
        sets, copies = question["sets"], question.get("copies")
        if isinstance(sets, int):
            sets, copies = [question["pieces"]] * sets, [copies] * sets
        self.sets, self.offers = len(sets), {}
        is_optional = question["objective"] in ("max-pieces", "min-pieces")
        for index, pieces in enumerate(sets):
            for name, picture in pieces.items():
                least, most = _limits(((copies and copies[index]) or {}).get(name, 1))
                self.offers[name, index] = self.orientations(picture), (0 if is_optional else least, most)
        self.has_twins = question["sets"] == 2 and "copies" not in question and not is_optional
        self.given = self.read_given(question.get("given", []))
        self.conditions = [
            {line: at, "covered": covered}
            for line in ("row", "column")
            for at, covered in enumerate(question.get(f"{line}_counts", []))
            if covered is not None
        ]
        self.conditions += question.get("require", [])
        self.halo = cache(lambda cells: cells | self.geometry.near(cells, question["contact"]))
        self.places = cache(lambda shapes, room: [p for s in shapes for p in self.geometry.places(s, room)])

    def orientations(self, picture):
        return self.geometry.orientations(cells_in(picture), self.question["turns"])

    def read_given(self, given):
        if all(isinstance(entry, dict) for entry in given):
            return list(map(_placement, given))
        pieces = []
        for (name, index), (shapes, (_, most)) in self.offers.items():
            cells, size = cells_in(given, [name, name.lower(), ""][min(index, 2)]), len(min(shapes))
            if cells and name.isupper():
                is_one = most == 1 or len(cells) == size
                parts = (
                    [cells] if is_one else [[c] for c in cells] if size == 1 else self.geometry.parts(cells)
                )
                pieces += [Placement(name, index, frozenset(part)) for part in parts]
        return pieces

    def fits(self, piece, other):
        if other.set_index == piece.set_index:
            return other.cells.isdisjoint(self.halo(piece.cells))
        are_twins = self.has_twins and other.name == piece.name
        return other.cells.isdisjoint(piece.cells) and (not are_twins or self.twins_agree(piece, other))

    def twins_agree(self, piece, twin):
        question, at_origin = self.question, self.geometry.at_origin
        if question.get("symmetry") == "central" and self.by_rule(piece.cells) != twin.cells:
            return False
        if question.get("same_orientation") and at_origin(piece.cells) != at_origin(twin.cells):
            return False
        limits = question.get("distances", {}).get(piece.name)
        return not limits or limits[0] <= _distance(piece.cells, twin.cells) <= limits[1]

    def by_rule(self, cells):
        """The image under the motion that `symmetry` names."""
        mid_x, mid_y = ((min(axis) + max(axis)) / 2 for axis in zip(*self.board, strict=True))
        images = (SYMMETRY_RULES[self.question["symmetry"]](x - mid_x, y - mid_y) for x, y in cells)
        return frozenset((round(x + mid_x), round(y + mid_y)) for x, y in images)

    def layouts(self):
        def beside(piece, options):
            """What is left of each (candidates, fewest more, most more) once the piece is placed."""
            return [([other for other in rest if self.fits(piece, other)], *more) for rest, *more in options]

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
        for key, (shapes, (least, most)) in sorted(self.offers.items()):
            given = sum(piece[:2] == key for piece in self.given)
            candidates = [Placement(*key, cells) for cells in self.places(shapes, self.board)]
            options.append((candidates, least - given, most - given))
        for piece in self.given:
            options = beside(piece, options)
        return extend(list(self.given), options)

    def allows(self, layout) -> bool:
        question, parts = self.question, self.geometry.parts
        covered = frozenset(cell for piece in layout for cell in piece.cells)
        r = sum(_distance(*pair) ** 2 for pair in self.twins(layout))
        return (
            self.cover <= covered
            and covered.isdisjoint(self.keep_empty)
            and all(self.meets(condition, layout) for condition in self.conditions)
            and ("empty" not in question or len(parts(self.board - covered)) <= 1)
            and ("covered" not in question or len(parts(covered)) <= 1)
            and question.get("r_at_least", r) <= r <= question.get("r_at_most", r)
            and (
                question.get("symmetry", "central") == "central"
                or all(piece._replace(cells=self.by_rule(piece.cells)) in layout for piece in layout)
            )
            and ("blocks" not in question or not any(self.unblocked(layout, covered)))
        )

    def unblocked(self, layout, covered):
        if self.question["blocks"] != "rest":
            for picture in self.question["blocks"].values():
                yield from filter(covered.isdisjoint, self.places(self.orientations(picture), self.board))
            return
        for key, (shapes, (_, most)) in self.offers.items():
            if sum(piece[:2] == key for piece in layout) < most:
                own = [self.halo(piece.cells) for piece in layout if piece.set_index == key[1]]
                yield from filter(
                    covered.union(self.keep_empty, *own).isdisjoint, self.places(shapes, self.board)
                )

    def meets(self, condition, layout) -> bool:
        match condition:
            case {"all": parts}:
                return all(self.meets(part, layout) for part in parts)
            case {"any": parts}:
                return any(self.meets(part, layout) for part in parts)
            case {"not": part}:
                return not self.meets(part, layout)
            case {"placed": entry}:
                return _placement(entry) in layout
        cells, keys, (least, most) = self.counted(condition)
        return least <= sum(len(cells & piece.cells) for piece in layout if piece[:2] in keys) <= most

    def counted(self, condition):
        cells = frozenset(map(tuple, condition.get("cells", ()))) or frozenset(
            (x, y) for x, y in self.board if x == condition.get("column") or y == condition.get("row")
        )
        keys = [
            (name, index)
            for name, index in self.offers
            if condition.get("piece", name) == name and condition.get("set", index + 1) == index + 1
        ]
        return cells, keys, _limits(condition["covered"])

    def twins(self, layout):
        if not self.has_twins or "lattice" in self.question:
            return []
        cells = [piece.cells for piece in sorted(layout)]
        return list(zip(cells[::2], cells[1::2], strict=True))

    def points(self, cell):
        points = self.question.get("points")
        for at in reversed(cell):
            points = points and points[at]
        return points or 0

    def value(self, layout) -> int | None:
        sense, _, measure = self.question["objective"].partition("-")
        if sense not in ("min", "max"):
            return None
        weights = self.question["score"] if measure == "score" else {MEASURES[measure]: 1}
        return sum(weight * self.term(term, layout) for term, weight in weights.items())

    def term(self, term, layout) -> int:
        covered, twins = {cell for piece in layout for cell in piece.cells}, self.twins(layout)
        return {
            "pieces": lambda: len(layout),
            "covered": lambda: len(covered),
            "points": lambda: sum(map(self.points, covered)),
            "piece_points": lambda: sum(self.question["piece_points"].get(p.name, 0) for p in layout),
            "enclosed": lambda: len(self.enclosed(covered)),
            "free_region": lambda: max(map(len, self.geometry.parts(self.board - covered)), default=0),
            "r": lambda: sum(_distance(*pair) ** 2 for pair in twins),
            "distance": lambda: sum(_distance(*pair) for pair in twins),
            "touching": lambda: sum(_distance(*pair) == 0 for pair in twins),
            "shared_edges": lambda: sum(_distance([c], [d]) == 0 for a, b in twins for c in a for d in b),
        }[term]()

    def enclosed(self, covered):
        inside = self.board - covered
        while leaking := {cell for cell in inside if self.geometry.near([cell], "none") - covered - inside}:
            inside -= leaking
        return inside

    def symmetries(self):
        """Every motion, with every order of the sets, that leaves the whole question as it is."""
        geometry = self.geometry
        sets = [{n: offer for (n, own), offer in self.offers.items() if own == i} for i in range(self.sets)]
        unmoved = self.clues({cell: cell for cell in self.board}, {key: key for key in self.offers})
        for matrix in geometry.matrices(mirrored=False) + geometry.matrices(mirrored=True):
            image = geometry.moved(self.board, matrix, onto=self.board)
            names = {key: self.turned_name(sets[key[1]], key[0], matrix) for key in self.offers}
            if (
                set(image.values()) != self.board
                or None in names.values()
                or not self.keeps_rules(image, matrix)
            ):
                continue
            for order in permutations(range(self.sets)):
                keys = {key: (names[key], order[key[1]]) for key in self.offers}
                if [sets[index] for index in order] == sets and self.clues(image, keys) == unmoved:
                    yield lambda p, image=image, keys=keys: Placement(
                        *keys[p[:2]], frozenset(map(image.get, p.cells))
                    )

    def turned(self, shapes, matrix):
        return frozenset(self.geometry.at_origin(self.geometry.moved(one, matrix).values()) for one in shapes)

    def turned_name(self, own_set: dict, name: str, matrix) -> str | None:
        def traits(piece):
            return self.question.get("distances", {}).get(piece), self.question.get("piece_points", {}).get(
                piece, 0
            )

        shapes, copies = own_set[name]
        for other in [name, *own_set] if self.question.get("merge_reflections") else [name]:
            if own_set[other] == (self.turned(shapes, matrix), copies) and traits(other) == traits(name):
                return other
        return None

    def keeps_rules(self, image, matrix) -> bool:
        if isinstance(blocks := self.question.get("blocks"), dict):
            shapes = frozenset().union(*map(self.orientations, blocks.values()))
            if self.turned(shapes, matrix) != shapes:
                return False
        if self.question.get("symmetry") not in ("left-right", "top-bottom", "diagonal"):
            return True
        # The motion must keep the mirror's axis: try it on two steps.
        mirror = SYMMETRY_RULES[self.question["symmetry"]]
        steps = self.geometry.moved([(0, 0), (1, 2), mirror(1, 2)], matrix)
        return mirror(*steps[1, 2]) == steps[mirror(1, 2)]

    def clues(self, image, keys):
        """All that is said about particular cells, after a motion."""

        def moved(condition):
            match condition:
                case {"all": parts} | {"any": parts}:
                    return "all" in condition, frozenset(map(moved, parts))
                case {"not": part}:
                    return "not", moved(part)
                case {"placed": entry}:
                    return keys[_placement(entry)[:2]], frozenset(
                        image[tuple(cell)] for cell in entry["cells"]
                    )
            cells, counted, (least, most) = self.counted(condition)
            return (
                frozenset(map(image.get, cells)),
                frozenset(map(keys.get, counted)),
                least,
                min(most, len(cells)),
            )

        def listed(conditions):
            return [one for c in conditions for one in (listed(c["all"]) if "all" in c else [c])]

        marked = [
            {"cells": [c], "covered": n}
            for n, cells in enumerate([self.keep_empty, self.cover])
            for c in cells
        ]
        given = [
            {"placed": {"piece": name, "set": index + 1, "cells": cells}} for name, index, cells in self.given
        ]
        return set(map(moved, listed(marked + given + self.conditions))), {
            image[c]: self.points(c) for c in self.board
        }


def legal_moves(position) -> list:
    near = {(x + dx, y + dy) for x, y in position for dx, dy in KING_STEPS}
    return sorted(cell for cell in near if cell not in position and _longest_row(position, cell) == 3)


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


def _plays(puzzle) -> Iterator[tuple[int | None, dict]]:
    if puzzle.objective == "order":
        for _, play, _ in positions(puzzle.seed, puzzle.added):
            if len(play) == len(puzzle.added):
                yield None, {"moves": list(map(list, play))}
                return
        return
    for position, play, is_complete in positions(puzzle.seed):
        if is_complete and _has_symmetry(position, puzzle.symmetry):
            yield None if puzzle.objective == "count" else len(position), {"moves": list(map(list, play))}


def _longest_row(position, cell) -> int:
    def run(dx, dy):
        return next(n for n in count() if (cell[0] + (n + 1) * dx, cell[1] + (n + 1) * dy) not in position)

    return max(1 + run(dx, dy) + run(-dx, -dy) for dx, dy in KING_STEPS)


def _has_symmetry(position, symmetry: str) -> bool:
    mirrors, turns = SQUARES.matrices(mirrored=True), SQUARES.matrices(mirrored=False)
    wanted = {"none": turns[:1], "mirror": mirrors, "central": [turns[2]], "quarter": [turns[1]]}[symmetry]
    return any(set(SQUARES.moved(position, matrix, onto=position).values()) == position for matrix in wanted)
