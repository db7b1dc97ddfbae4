"""What the SAT and ILP engines share: asking a model for one more answer, and reporting what comes back."""

from collections.abc import Set

from gridproof.encodings.model.constraints import FALSE
from gridproof.encodings.model.encoding import Encoding, Horizon, Query
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.instance import digest
from gridproof.pipeline.puzzles import encode
from gridproof.pipeline.results.evidence import Evidence


class SizeLimitError(Exception):
    """The next model would hold longer plays than `size_limit` allows."""


class IncrementalModel:
    """`encoding` is the model of `query`: built afresh by `restate`, or kept up to date by `follow`."""

    encoding: Encoding

    def __init__(self, run: Run, engine: str, *, is_linear: bool) -> None:
        self.run, self.engine, self.is_linear = run, engine, is_linear
        settings = run.settings
        self.is_count = run.puzzle.criterion.counts
        self.wants_several = not self.is_count and settings.keep > 1
        # Mirror images would make a dull gallery, and parts would count them twice.
        stands_alone = self.wants_several or (self.is_count and run.part.total > 1)
        self.breaks_symmetry = settings.symmetry_breaking and not stands_alone
        self.horizon = Horizon()
        self.goal: int | None = None
        self.known: list[Answer] = []
        self.counted: set[str] = set()
        self.shape_keys: set[str] = set()

    @property
    def query(self) -> Query:
        number, total = self.run.part
        return Query(self.goal, tuple(self.known), self.breaks_symmetry, self.horizon, (number, total))

    @property
    def count(self) -> int:
        return len(self.counted)

    @property
    def is_whole(self) -> bool:
        """Whether the model holds every answer, and not just those within a horizon."""
        return self.encoding.escapes == FALSE

    def restate(self) -> bool:
        """Build the model for the run as it stands. False if the run needs nothing more."""
        snapshot = self.run.scoreboard.snapshot()
        if snapshot.done:
            return False
        self.goal = snapshot.goal
        if self.wants_several:
            self.known = list(snapshot.answers)
        memory = self.run.settings.memory_limit_mb
        self.encoding = encode(self.run.puzzle, self.query, memory, is_linear=self.is_linear)
        if self.encoding.longest_play > self.run.settings.size_limit:
            raise SizeLimitError
        if self.run.part.total > 1:
            cubes = self.encoding.cubes()
            cover = {"scheme": "cubes", "fingerprint": digest(cubes), "units": len(cubes)}
            self.run.scoreboard.note("cover", cover)
        return True

    def follow(self) -> bool:
        """Tighten the model to the run's present goal. False if it is time for `restate`."""
        snapshot, encoding = self.run.scoreboard.snapshot(), self.encoding
        if snapshot.done or self.horizon != encoding.query.horizon or not encoding.can_demand(snapshot.goal):
            return False
        if self.wants_several:
            for answer in snapshot.answers:
                if answer not in self.known:
                    self.known.append(answer)
                    encoding.exclude(answer)
        if snapshot.goal is not None and snapshot.goal != self.goal:
            self.goal = snapshot.goal
            encoding.demand(self.goal)
        return True

    def take(self, true: Set[int]) -> int | None:
        """Report a solution of the model, and return its answer's value."""
        if self.encoding.escapes in true:
            self.horizon = self.encoding.widened(true)
        answer = self.encoding.legal_answer(true, self.run.settings.size_limit)
        if answer is None:
            return None
        value = self.run.scoreboard.offer(answer, self.engine)
        if self.is_count:
            self._tally(answer)
        return value

    def conclude(self, evidence: Evidence, *, certifying: bool = False) -> None:
        """Report that the model has no solution."""
        scoreboard = self.run.scoreboard
        for key, value in self.encoding.remarks(self.known).items():
            scoreboard.note(key, value)
        if self.is_count:
            if self.run.part.total > 1:
                scoreboard.note("shape_keys", sorted(map(digest, self.shape_keys)))
            scoreboard.finish_count(self.count, len(self.shape_keys), evidence, certifying=certifying)
        elif self.known:
            scoreboard.exhaust(self.goal, evidence, certifying=certifying)
        else:
            scoreboard.refute(self.goal, evidence, certifying=certifying)

    def note_limit(self, sentence: str) -> None:
        self.run.scoreboard.note("limits", [sentence])

    def note_stop(self, error: Exception) -> None:
        key = "size_limit" if isinstance(error, SizeLimitError) else "memory_limit_mb"
        limit = getattr(self.run.settings, key)
        self.note_limit(f"The {self.engine} engine stopped: its next model would exceed {key} ({limit}).")

    def _tally(self, answer: Answer) -> None:
        puzzle, settings, images = self.run.puzzle, self.run.settings, self.encoding.images(answer)
        if puzzle.identity(answer) in self.counted:  # one call of an ILP solver may report it twice
            return
        # The ledger keeps only the first few; verifying the others' mirror images would show nothing.
        for image in images[1 : max(0, max(settings.keep, settings.stop_after or 1) - self.count)]:
            self.run.scoreboard.offer(image, self.engine)
        self.counted.update(map(puzzle.identity, images))
        self.shape_keys.add(self.encoding.shape_key(answer))
        self.known.append(answer)
        self.encoding.exclude(answer)
        self.run.scoreboard.count_at_least(min(self.count, settings.stop_after or self.count), self.engine)
