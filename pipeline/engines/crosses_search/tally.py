"""Counts complete positions, on the fixed grid and by shape, and picks a gallery."""

from collections import Counter, defaultdict
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from gridproof.encodings.crosses.rules import SYMMETRIES, answer_of
from gridproof.pipeline.engines.crosses_search.board import Cells
from gridproof.pipeline.engines.crosses_search.context import ENGINE, EXHAUSTIVE, Context, Work
from gridproof.pipeline.engines.crosses_search.exhaustive import collect
from gridproof.pipeline.engines.crosses_search.frame import Frame, symmetries_of
from gridproof.pipeline.engines.crosses_search.islands import survey_islands
from gridproof.pipeline.engines.crosses_search.plays import Plays
from gridproof.pipeline.engines.crosses_search.shapes import Shapes

KINDS = SYMMETRIES[1:]
GALLERY_SIZE = 300
BYTES_PER_SHAPE = 220
MOST_LISTED_ORBITS = 200_000  # past this, a product of islands is counted without being listed

ShapeKey = tuple[int, bytes]
"""The number of crosses and the digest."""


class Exhibit(NamedTuple):
    key: ShapeKey
    moves: Cells
    symmetry: list[str]


class Tally:
    def __init__(self, context: Context, frame: Frame) -> None:
        self.context, self.frame, self.scoreboard = context, frame, context.run.scoreboard
        self.count = 0
        self.census: dict[int, Counter[str]] = defaultdict(Counter)
        self.copies: Counter[ShapeKey] = Counter()
        self.exhibits: list[Exhibit] = []
        self.knows_shapes = True

    def take(self, plays: Plays) -> None:
        settings = self.context.run.settings
        shapes = Shapes.of(self.frame, plays)
        numbers = np.flatnonzero(shapes.have(self.context.puzzle.symmetry))
        if settings.stop_after:
            numbers = numbers[: max(0, settings.stop_after - self.count)]
        shown = max(settings.keep, min(settings.stop_after or 1, GALLERY_SIZE))
        for number in numbers[: max(0, shown - self.count)]:
            self.scoreboard.offer(answer_of(self.frame.cells(plays.moves(number))), ENGINE)
        self.count += len(numbers)
        self.scoreboard.count_at_least(self.count, ENGINE)
        if self.knows_shapes:
            self._sort_by_shape(plays, shapes, numbers.tolist())

    def _sort_by_shape(self, plays: Plays, shapes: Shapes, numbers: list[int]) -> None:
        sizes = plays.lengths + len(self.frame.seed)
        has = {kind: shapes.have(kind) for kind in KINDS}
        for column, is_in in {"count": np.ones(plays.total, bool), **has}.items():
            for size, count in Counter(sizes[numbers][is_in[numbers]].tolist()).items():
                self.census[size][column] += count
        keys = shapes.keys()
        for number in numbers:
            key = int(sizes[number]), keys[number]
            if key not in self.copies:
                self.census[key[0]]["distinct"] += 1
                symmetry = [kind for kind in KINDS if has[kind][number]]
                self.exhibits.append(Exhibit(key, plays.moves(number).copy(), symmetry))
            self.copies[key] += 1
        self.exhibits = _most_telling(self.exhibits)
        if len(self.copies) * BYTES_PER_SHAPE > self.context.memory:
            self.knows_shapes = False
            self.copies.clear()
            self.context.note_limit("The shapes outgrew memory_limit_mb, so only positions are counted.")

    def publish(self) -> Work[None]:
        if not self.knows_shapes:
            self.scoreboard.finish_count(self.count, None, EXHAUSTIVE)
            return
        gallery, is_split = [], self.context.run.part.total > 1
        for key, moves, symmetry in sorted(self.exhibits, key=lambda shown: (-len(shown.moves), shown.key)):
            answer = answer_of(self.frame.cells(moves))
            self.scoreboard.offer(answer, ENGINE)
            size = len(self.frame.seed) + len(moves)
            entry = answer | {"size": size, "symmetry": symmetry, "count": self.copies[key]}
            gallery.append(entry | {"key": _named(key)} if is_split else entry)
            yield
        columns = ("count", "distinct", *KINDS)
        census = [{"size": size} | {c: self.census[size][c] for c in columns} for size in sorted(self.census)]
        self.scoreboard.note("census", census)
        self.scoreboard.note("gallery", gallery)
        if is_split:
            self.scoreboard.note("shape_keys", sorted(map(_named, self.copies)))
        self.scoreboard.finish_count(self.count, len(self.copies), EXHAUSTIVE)


def _named(key: ShapeKey) -> str:
    """The form in which the merge of a split run reads a shape."""
    return f"{key[0]}:{key[1].hex()}"


def _most_telling(exhibits: list[Exhibit]) -> list[Exhibit]:
    """The most symmetric, the largest and the smallest shapes, taken in turn."""
    largest = sorted(exhibits, key=lambda shown: (-len(shown.moves), shown.key))
    symmetric = sorted(largest, key=lambda shown: -len(shown.symmetry))
    in_turn = chain.from_iterable(zip(symmetric, largest, reversed(largest), strict=True))
    by_key = {shown.key: shown for shown in islice(in_turn, 3 * GALLERY_SIZE)}
    return list(by_key.values())[:GALLERY_SIZE]


def count_by_listing(context: Context) -> Work[None]:
    if tally := (yield from collect(context.puzzle.seed, context, partial(Tally, context))):
        yield from tally.publish()


def count_by_islands(context: Context) -> Work[None]:
    """Finishes a count that is far too large to list."""
    if not context.may_split_seed or context.run.settings.stop_after:
        return
    islands = yield from survey_islands(context)
    if islands and islands.positions > MOST_LISTED_ORBITS * len(symmetries_of(context.puzzle.seed)):
        for moves in islands.best:
            context.run.scoreboard.offer(answer_of(moves), ENGINE)
        context.note_limit(
            "The count is the product over parts of the seed that cannot affect each other. "
            "The positions are too many to list, so their shapes are not counted."
        )
        context.run.scoreboard.finish_count(islands.positions, None, EXHAUSTIVE)
