"""Counts complete positions, on the fixed grid and by shape, and picks a gallery."""

from functools import partial

import numpy as np

from gridproof.encodings.crosses.census import TURNS_BY_SYMMETRY, Census, Exhibit
from gridproof.encodings.crosses.rules import answer_of
from gridproof.encodings.crosses.shape_keys import ShapeKey
from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.crosses_search import tuning
from gridproof.pipeline.engines.crosses_search.context import ENGINE, EXHAUSTIVE, Context, Work
from gridproof.pipeline.engines.crosses_search.exhaustive import collect
from gridproof.pipeline.engines.crosses_search.frame import Frame, symmetries_of
from gridproof.pipeline.engines.crosses_search.islands import survey_islands
from gridproof.pipeline.engines.crosses_search.plays import Plays
from gridproof.pipeline.engines.crosses_search.shapes import Shapes

BYTES_PER_SHAPE = 220


class Tally:
    """`census` is None once the shapes have outgrown the memory."""

    def __init__(self, context: Context, frame: Frame) -> None:
        self.context, self.frame, self.scoreboard = context, frame, context.run.scoreboard
        self.count = 0
        self.census: Census | None = Census()

    def take(self, plays: Plays) -> None:
        settings = self.context.run.settings
        shapes = Shapes.of(self.frame, plays)
        numbers = np.flatnonzero(shapes.have(self.context.puzzle.symmetry))
        if settings.stop_after:
            numbers = numbers[: max(0, settings.stop_after - self.count)]
        for number in numbers[: max(0, settings.answers_kept - self.count)]:
            self.scoreboard.offer(answer_of(self.frame.cells(plays.moves(number))), ENGINE)
        self.count += len(numbers)
        self.scoreboard.count_at_least(self.count, ENGINE)
        if self.census:
            self._sort_by_shape(self.census, plays, shapes, numbers.tolist())

    def _sort_by_shape(self, census: Census, plays: Plays, shapes: Shapes, numbers: list[int]) -> None:
        sizes, digests = (plays.lengths + len(self.frame.seed)).tolist(), shapes.keys()
        has = {kind: shapes.have(kind).tolist() for kind in TURNS_BY_SYMMETRY}
        for number in numbers:
            if (key := ShapeKey(sizes[number], digests[number])) not in census.copies:
                symmetries = [kind for kind in has if has[kind][number]]
                census.add_shape(key, symmetries, self.frame.cells(plays.moves(number)))
            census.copies[key] += 1
        if len(census.copies) * BYTES_PER_SHAPE > self.context.memory:
            self.census = None
            self._note_lost_shapes()

    def _note_lost_shapes(self) -> None:
        self.context.note_limit("The shapes outgrew memory_limit_mb, so only positions are counted.")

    def save(self) -> SavedSearch:
        if not (census := self.census):
            return {"count": self.count}
        return {
            "count": self.count,
            "sizes": np.array([key.size for key in census.copies], np.int64),
            "digests": np.array([key.digest for key in census.copies], "V16"),
            "copies": np.array(list(census.copies.values()), np.int64),
            "symmetries": {str(key): kinds for key, kinds in census.symmetries.items()},
            "exhibits": {str(key): moves for key, moves in census.exhibits},
        }

    def restore(self, saved: SavedSearch) -> None:
        self.count = saved["count"]
        if not self.census or "copies" not in saved:
            self.census = None
            self._note_lost_shapes()
            return
        keys = map(ShapeKey, saved["sizes"].tolist(), saved["digests"].tolist())
        self.census.copies.update(dict(zip(keys, saved["copies"].tolist(), strict=True)))
        self.census.symmetries = {ShapeKey.parse(key): kinds for key, kinds in saved["symmetries"].items()}
        self.census.exhibits = [
            Exhibit(ShapeKey.parse(key), moves) for key, moves in saved["exhibits"].items()
        ]

    def publish(self) -> Work[None]:
        if not self.census:
            self.scoreboard.finish_count(self.count, None, EXHAUSTIVE)
            return
        gallery = self.census.gallery()
        for entry in gallery.values():
            self.scoreboard.offer(entry, ENGINE)
            yield
        if self.context.run.part.total > 1:
            gallery = {key: entry | {"key": str(key)} for key, entry in gallery.items()}
            self.scoreboard.note("shape_keys", sorted(map(str, self.census.copies)))
        self.scoreboard.note("census", self.census.rows())
        self.scoreboard.note("gallery", list(gallery.values()))
        self.scoreboard.finish_count(self.count, len(self.census.copies), EXHAUSTIVE)


def count_by_listing(context: Context) -> Work[None]:
    if tally := (yield from collect("count", context.puzzle.seed, context, partial(Tally, context))):
        yield from tally.publish()


def count_by_islands(context: Context) -> Work[None]:
    """Finishes a count that is far too large to list."""
    if not context.may_split_seed or context.run.settings.stop_after:
        return
    islands = yield from survey_islands(context)
    if islands and islands.positions > tuning.MOST_LISTED_ORBITS * len(symmetries_of(context.puzzle.seed)):
        for moves in islands.best:
            context.run.scoreboard.offer(answer_of(moves), ENGINE)
        context.note_limit(
            "The count is the product over parts of the seed that cannot affect each other. "
            "The positions are too many to list, so their shapes are not counted."
        )
        context.run.scoreboard.finish_count(islands.positions, None, EXHAUSTIVE)
