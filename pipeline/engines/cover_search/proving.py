"""The exhaustive side of a run: the best score, the absence of a layout, or the counts."""

from collections.abc import Generator, Iterator

from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.cover_search.context import Context, exhaustive
from gridproof.pipeline.engines.cover_search.parts import divide
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.symmetric import folded, symmetry_classes
from gridproof.pipeline.engines.cover_search.walk import Walk
from gridproof.pipeline.results.evidence import Evidence

SAVED_AS = "cover"


class CrampedError(Exception):
    """The walk cannot go on within its memory."""


class Proof:
    """A count is several walks: one over all layouts, then one for each class of symmetries."""

    def __init__(self, context: Context, memory: int) -> None:
        self.context, self.memory = context, memory
        self.run, self.scoreboard = context.run, context.scoreboard
        saved = self.scoreboard.saved_search(SAVED_AS) or {}
        self.counts = [int(count, 16) for count in saved.get("counts", [])]  # of the finished walks
        self.earlier_positions, self.saved_walk = saved.get("positions", 0), saved.get("walk")
        self.positions = 0
        self.found = int(saved.get("found", "0"), 16)

    def steps(self) -> Iterator[None]:
        problem = self.context.held_problem()
        if (division := self._divide(problem)) is not None:
            self.context.note_division(division)
        if not self.context.puzzle.criterion.counts:
            yield from self._walk(problem)
            self.scoreboard.exhaust(self.scoreboard.snapshot().goal, self._evidence())
            return
        if not self.counts:
            yield from self._count(problem)
        yield from self._count_classes()

    def _count(self, problem: Problem) -> Iterator[None]:
        self.counts.append((yield from self._walk(problem)))
        self.scoreboard.save_search(SAVED_AS, lambda: self._describe(None))
        yield

    def _count_classes(self) -> Iterator[None]:
        """Burnside's lemma: the classes of layouts are as many as a symmetry fixes on average."""
        context, is_split = self.context, self.run.part.total > 1
        classes = symmetry_classes(context.puzzle)
        while len(self.counts) < len(classes) and (self.counts[0] or is_split):
            problem = Problem(folded(context.plain, [classes[len(self.counts)][0]]))
            self._divide(problem)
            yield from self._count(problem)
        fixed = sum(count * alike for count, (_, alike) in zip(self.counts, classes, strict=False))
        symmetries = sum(alike for _, alike in classes)
        if is_split:
            self.scoreboard.note("distinct_share", [fixed, symmetries])
        self.scoreboard.finish_count(
            self.counts[0], None if is_split else fixed // symmetries, self._evidence()
        )

    def _walk(self, problem: Problem) -> Generator[None, None, int]:
        context, walk = self.context, Walk(problem, self.context.pool, self.memory)
        if self.saved_walk:
            walk.resume(self.saved_walk)
            self.saved_walk = None
        while not walk.is_finished:
            yield from self._advance(walk)
            if context.puzzle.criterion.counts and not self.counts:
                self.found = walk.count
                context.count_at_least(self.found)
            if not walk.is_finished:
                self.scoreboard.save_search(SAVED_AS, lambda: self._describe(walk))
                if walk.is_cramped:
                    raise CrampedError
                yield
        return walk.count

    def _advance(self, walk: Walk) -> Iterator[None]:
        context, before = self.context, walk.positions
        wanted = 0 if self.counts else context.answers_wanted
        raises_goal = bool(context.sense) and self.run.settings.answers_kept == 1
        finds = walk.advance(context.positions_left, wanted, context.goal, raises_goal=raises_goal)
        self.positions += walk.positions - before
        context.add_positions(walk.positions - before)
        yield from context.offer(walk.problem, sorted(finds, key=lambda found: -found.score))

    def _divide(self, problem: Problem) -> str | None:
        return divide(problem, self.run.part) if self.run.part.total > 1 else None

    def _describe(self, walk: Walk | None) -> SavedSearch:
        return {
            "counts": list(map(hex, self.counts)),
            "positions": self.earlier_positions + self.positions,
            "found": hex(self.found),
            "walk": walk and walk.save(),
        }

    def _evidence(self) -> Evidence:
        return exhaustive(self.earlier_positions + self.positions)
