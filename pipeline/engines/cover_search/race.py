"""The exhaustive side of a run on an exact cover, where either walk may be far the faster."""

from collections.abc import Iterator

from gridproof.pipeline.engines.cover_search import tuning
from gridproof.pipeline.engines.cover_search.context import Context, exhaustive
from gridproof.pipeline.engines.cover_search.matrix import ExactCover
from gridproof.pipeline.engines.cover_search.proving import Proof
from gridproof.pipeline.engines.cover_search.tight_walk import TightWalk, divide_tightly

SAVED_AS = "tight"


class Race:
    """The tight walk leads, unless the scan merges so much that it counts layouts clearly faster."""

    def __init__(self, context: Context, memory: int) -> None:
        self.context, self.scoreboard, self.is_split = context, context.scoreboard, context.run.part.total > 1
        self.scan, cover = Proof(context, memory), ExactCover(context.plain)
        if self.is_split:
            context.note_division(divide_tightly(cover, context.run.part))
        self.tight = TightWalk(cover, context.pool)
        if saved := self.scoreboard.saved_search(SAVED_AS):
            self.tight.resume(saved)
        self._earlier_positions = self.tight.positions

    @property
    def positions(self) -> int:
        return self.tight.positions - self._earlier_positions + self.scan.positions

    def steps(self) -> Iterator[None]:
        scan_steps, tight = self.scan.steps(), self.tight
        while not tight.is_finished:
            if not self._is_scans_turn():
                yield from self._advance()
            elif next(scan_steps, StopIteration) is StopIteration:
                return
            if not tight.is_finished:
                yield
        if self.context.puzzle.criterion.counts:
            self.scoreboard.finish_count(tight.count, tight.classes, exhaustive(tight.positions))
        else:
            self.scoreboard.exhaust(None, exhaustive(tight.positions))

    def _advance(self) -> Iterator[None]:
        context, tight, before = self.context, self.tight, self.tight.positions
        layouts = tight.advance(context.positions_left, context.answers_wanted)
        context.add_positions(tight.positions - before)
        for class_size, pieces in layouts:
            if class_size or not self.is_split:  # another part may count the others
                yield from context.offer_images(pieces, tight.cover.group)
        if context.puzzle.criterion.counts:
            context.count_at_least(tight.count)
        self.scoreboard.save_search(SAVED_AS, tight.describe)

    def _is_scans_turn(self) -> bool:
        """Never in a split run, whose parts must all use one walk."""
        scan, tight = self.scan, self.tight
        if self.is_split or scan.counts:
            return not self.is_split
        effort = tuning.SCAN_EFFORT * (scan.earlier_positions + scan.positions)
        share = tuning.TRAILING_SHARE[self.context.puzzle.lattice.dimensions]
        is_faster = scan.found * tight.effort > tuning.CLEAR_LEAD * tight.count * effort
        if is_faster and scan.found > tuning.TELLING_COUNT:
            return bool(share * effort < tight.effort)
        return bool(effort < share * (tight.effort - tuning.TIGHT_HEAD_START))
