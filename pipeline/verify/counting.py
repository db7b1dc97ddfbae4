"""The verifier's own counting arguments, for results whose evidence is `trivial`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from functools import cached_property

from gridproof.pipeline.verify.clues import (
    Condition,
    counted_cells,
    limits_of,
    marked_cells,
    stated_conditions,
)
from gridproof.pipeline.verify.geometry import Point, drawn, marked
from gridproof.pipeline.verify.known import PACKING, unknown_rule
from gridproof.pipeline.verify.lattices import lattice_of
from gridproof.pipeline.verify.packing import points_of, weights_of
from gridproof.pipeline.verify.pieces import Question, given_pieces, offers_of

Range = tuple[int, int]


def counted_range(question: Question) -> tuple[int | None, int | None]:
    """No answer's value is outside this. None is an open end."""
    if question["puzzle"] == "crosses":
        return len(marked(question.get("seed") or question["final"])["X"]), None
    if question["puzzle"] != "packing" or unknown_rule(question, PACKING) or not weights_of(question):
        return None, None
    census = Census(question)
    ends = [
        sorted(weight * end for end in census.term(term)) for term, weight in weights_of(question).items()
    ]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def is_ruled_out(question: Question) -> bool:
    """Whether counting shows that there is no answer."""
    is_known = question["puzzle"] == "packing" and not unknown_rule(question, PACKING)
    return is_known and any(Census(question).contradictions())


class Census:
    """What is known of every layout: `certain` cells are covered, and no cell outside `usable` is."""

    def __init__(self, question: Question) -> None:
        self.question, self.lattice, self.offers = question, lattice_of(question), offers_of(question)
        self.board, given = drawn(question["board"]), given_pieces(question, self.offers)
        copies = Counter(piece.key for piece in given)
        self.fewest = {key: max(offer.least, copies[key]) for key, offer in self.offers.items()}
        self.counts = [
            (set(counted_cells(count, self.board)), *limits_of(count), count)
            for count in _plain_counts(condition for _, condition in stated_conditions(question))
        ]
        cover, keep_empty = marked_cells(question, self.board)
        self.usable = self.board.difference(keep_empty, *(c for c, _, most, _ in self.counts if most == 0))
        self.needed = sum(len(offer.cells) * self.fewest[key] for key, offer in self.offers.items())
        self.certain = set(cover).union(
            *(piece.cells for piece in given),
            *(cells for cells, least, _, _ in self.counts if least == len(cells)),
            self.usable if self.needed == len(self.usable) else (),
        )
        offered = sum(len(offer.cells) * offer.most for offer in self.offers.values())
        self.covered = max(self.needed, len(self.certain)), int(min(offered, len(self.usable)))

    def contradictions(self) -> Iterator[bool]:
        yield self.needed > len(self.usable) or not self.certain <= self.usable
        for cells, least, most, _ in self.counts:
            yield least > len(cells & self.usable) or most < len(cells & self.certain)
        yield any(offer.least and key not in self.placeable for key, offer in self.offers.items())
        if self.question["contact"] == "none":
            taken = Counter[int]()
            for (_, number), offer in self.offers.items():
                taken[number] += offer.least * len(self.lattice.vertices(offer.cells))
            yield max(taken.values()) > len(self.lattice.vertices(self.usable))
        if "distances" in self.question or "r_at_least" in self.question:
            yield any(least > most for least, most in [*self.distances, self.term("r")])
        if self.question.get("empty") == "connected":
            parts = self.lattice.parts(self.board - self.certain)
            yield sum(not part <= self.usable for part in parts) > 1
        least, most = self._covered_by_lines()
        sizes = [((len(offer.cells),), offer.least, offer.most) for offer in self.offers.values()]
        yield least > most or not any(least <= total <= most for total in _sums(sizes, most))
        if self.certain == self.usable and self.question.get("lattice") != "hexagonal":
            excesses = [
                ((_excess(o.cells), -_excess(o.cells)), o.least, o.most) for o in self.offers.values()
            ]
            yield _excess(self.usable) not in _sums(excesses, len(self.usable))

    def term(self, term: str) -> Range:
        uncovered = len(self.board) - self.covered[0]
        match term:
            case "covered":
                return self.covered
            case "free_region":
                return 0, uncovered
            case "enclosed":
                inner = sum(self.board.issuperset(self.lattice.touching(cell)) for cell in self.board)
                return 0, min(inner, uncovered)
            case "pieces":
                return sum(self.fewest.values()), self._most_pieces()
            case "points":
                return -self._most_points(-1), self._most_points(1)
            case "piece_points":
                return -self._most_piece_points(-1), self._most_piece_points(1)
            case "r":
                least, most = (sum(end**2 for end in ends) for ends in zip(*self.distances, strict=True))
                return max(least, self.question.get("r_at_least", 0)), min(
                    most, self.question.get("r_at_most", most)
                )
            case "distance":
                return sum(least for least, _ in self.distances), sum(most for _, most in self.distances)
            case "touching":
                return sum(most == 0 for _, most in self.distances), sum(
                    not least for least, _ in self.distances
                )
        assert term == "shared_edges"
        shapes = [offer.cells for (_, number), offer in self.offers.items() if number == 1]
        return 0, sum(
            near not in own for own in shapes for cell in own for near in self.lattice.neighbours(cell)
        )

    @cached_property
    def placeable(self) -> list[tuple[str, int]]:
        turns = self.question["turns"]
        return [
            key for key, offer in self.offers.items() if self.lattice.fitting(offer.cells, turns, self.usable)
        ]

    @cached_property
    def distances(self) -> list[Range]:
        picture, limits = self.question["board"], self.question.get("distances", {})
        farthest = max(0, len(picture) + len(picture[0]) - 3)
        stated = (limits.get(name, (0, farthest)) for name in self.question["pieces"])
        return [(least, min(most, farthest)) for least, most in stated]

    def _covered_by_lines(self) -> Range:
        least, most = self.covered
        for kind in ("row", "column"):
            lines = {
                count[kind]: (cells, low, high) for cells, low, high, count in self.counts if kind in count
            }
            uncounted = self.usable.difference(*(cells for cells, _, _ in lines.values()))
            least = max(least, sum(low for _, low, _ in lines.values()))
            most = min(most, sum(high for _, _, high in lines.values()) + len(uncounted))
        return least, most

    def _most_pieces(self) -> int:
        offers = {key: self.offers[key] for key in self.placeable}
        most = _most_within(len(self.usable), [(len(offer.cells), offer.most) for offer in offers.values()])
        if self.question["contact"] != "none":
            return most
        vertices, by_set = self.lattice.vertices, dict[int, list[tuple[int, float]]]()
        for (_, number), offer in offers.items():
            by_set.setdefault(number, []).append((len(vertices(offer.cells)), offer.most))
        return min(most, sum(_most_within(len(vertices(self.usable)), own) for own in by_set.values()))

    def _most_points(self, sign: int) -> int:
        """The best of the open cells are taken as far as they must be, and then while they gain."""
        total = sum(sign * points_of(self.question, cell) for cell in self.certain)
        best_first = sorted(
            (sign * points_of(self.question, c) for c in self.usable - self.certain), reverse=True
        )
        for covered, points in enumerate(best_first, len(self.certain)):
            if covered < self.covered[0] or (points > 0 and covered < self.covered[1]):
                total += points
        return total

    def _most_piece_points(self, sign: int) -> int:
        total = 0
        for key, offer in self.offers.items():
            points = sign * self.question["piece_points"].get(key[0], 0)
            most = max(self.fewest[key], int(min(offer.most, len(self.usable) // len(offer.cells))))
            total += points * (most if points > 0 else self.fewest[key])
        return total


def _plain_counts(conditions: Iterable[Condition]) -> Iterator[Condition]:
    for condition in conditions:
        if "all" in condition:
            yield from _plain_counts(condition["all"])
        elif "covered" in condition and "piece" not in condition and "set" not in condition:
            yield condition


def _most_within(room: int, sizes_and_copies: list[tuple[int, float]]) -> int:
    pieces = 0
    for size, copies in sorted(sizes_and_copies):
        taken = int(min(copies, room // size))
        pieces, room = pieces + taken, room - taken * size
    return pieces


def _sums(choices: Iterable[tuple[tuple[int, ...], int, float]], largest: int) -> Set[int]:
    """What the pieces can add up to, where each copy adds one of its piece's amounts."""
    sums = {0}
    for amounts, least, most in choices:
        newest, copies = sums, 0
        while newest and copies < (most if any(amounts) else 0):
            newest = {
                total + amount for total in newest for amount in amounts if abs(total + amount) <= largest
            }
            copies += 1
            sums, newest = (newest, newest) if copies <= least else (sums | newest, newest - sums)
    return sums


def _excess(cells: Iterable[Point]) -> int:
    return sum((-1) ** sum(cell) for cell in cells)
