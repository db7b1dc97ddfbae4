"""The one incumbent and the one pair of bounds that all engines share."""

import bisect
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from gridproof.encodings.puzzle import MAXIMISE, MINIMISE, NO_VALUE, Answer
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.contract import Snapshot
from gridproof.pipeline.errors import EngineError
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.results.evidence import Evidence, strength
from gridproof.pipeline.results.fields import FIELDS, Result, union
from gridproof.pipeline.store.questions import same_division
from gridproof.pipeline.store.run_folder import RunFolder
from gridproof.pipeline.verify import check

BY_COUNTING = Evidence("trivial", "counting")


class Kept(NamedTuple):
    value: int | None
    answer: Answer
    engine: str


class Inheritance(NamedTuple):
    """The claims that a run took from its folder, and did not find itself."""

    evidence: Evidence | None
    found: int


class Ledger:
    """`on_change` is called after each change that is worth saving."""

    def __init__(
        self, instance: Instance, clock: Clock, on_change: Callable[[], None] = lambda: None
    ) -> None:
        self.instance, self.clock, self.on_change = instance, clock, on_change
        puzzle, settings = instance.puzzle, instance.settings
        self.sense = puzzle.criterion.sense
        self.bound_side = puzzle.criterion.bound_side
        self.is_count = puzzle.criterion.counts
        self.capacity = settings.answers_kept
        self.kept: list[Kept] = []
        self.positions = 0
        self.notes: dict[str, Any] = {}
        self.history: list[dict[str, Any]] = []
        self.certifying: str | None = None
        self.provers: set[str] = set()  # the engines that have reported a bound in this run, best or not
        self.work: Counter[str] = Counter()  # what the solvers have done, in their own units
        self.folder: RunFolder | None = None

        least, most = puzzle.value_range()
        self._best_possible = {MAXIMISE: most, MINIMISE: least, NO_VALUE: None}[self.sense]
        self._worst_possible = least if self.sense == MAXIMISE else most
        self._question = puzzle.describe()
        self._seen: set[str] = set()
        self._answers: list[Answer] = []  # those of `kept`
        self._claim_only_what_counting_shows()

    def _claim_only_what_counting_shows(self) -> None:
        self._inheritance: Inheritance | None = None
        self.bound = self._best_possible
        self.bound_evidence = None if self.bound is None else BY_COUNTING
        self.is_infeasible = False
        self.count: int | None = None
        self.count_distinct: int | None = None
        self.found = len(self._seen)
        self._exhausted_goals: list[int | None] = []
        self.history = [change for change in self.history if self.sense and change["side"] != self.bound_side]
        if self.bound is not None:
            self._record(self.bound_side, self.bound, BY_COUNTING.engine)

    @property
    def best(self) -> int | None:
        return self.kept[0].value if self.kept else None

    @property
    def answer_side(self) -> str:
        return "upper" if self.sense == MINIMISE else "lower"

    @property
    def goal(self) -> int | None:
        worst_kept = self.kept[-1].value if len(self.kept) == self.capacity else None
        return None if worst_kept is None else worst_kept + self.sense

    @property
    def status(self) -> str:
        if self.is_infeasible:
            return "infeasible"
        if self.count is not None:
            return "optimal"
        if not self.kept:
            return "unknown"
        return "optimal" if not self.is_count and self.best == self.bound else "feasible"

    @property
    def stopped_by(self) -> str | None:
        """Why no more work is needed: `settled`, `target` or `stop_after`. None while some is."""
        settings = self.instance.settings
        if self.is_infeasible or self.count is not None:
            return "settled"
        if self.is_count:
            return "stop_after" if settings.stop_after and self.found >= settings.stop_after else None
        is_full = len(self.kept) == self.capacity
        if is_full and self.kept[-1].value == self.bound:
            return "settled"
        if any(self._reaches(self.goal, goal) for goal in self._exhausted_goals):
            return "settled"
        if is_full and settings.target is not None and self._reaches(self.kept[-1].value, settings.target):
            return "target"
        return None

    @property
    def done(self) -> bool:
        return self.certifying is None and self.stopped_by is not None

    def snapshot(self) -> Snapshot:
        return Snapshot(self.best, self.bound, self.goal, tuple(self._answers), self.done)

    def offer(self, answer: Answer, engine: str) -> int | None:
        verdict = check(self._question, answer)
        if not verdict.valid:
            raise EngineError(f"{engine} gave an answer that the verifier rejects: {verdict.errors[0]}")
        self.accept(answer, verdict.value, engine)
        return verdict.value

    def accept(self, answer: Answer, value: int | None, engine: str) -> None:
        """An answer that the verifier has passed."""
        if self.is_infeasible or (self.bound is not None and self._reaches(value, self.bound + self.sense)):
            self._overrule_inheritance(f"{engine} gave a legal answer that an earlier proof had ruled out")
        is_wanted = len(self.kept) < self.capacity or (self.sense and self._reaches(value, self.goal))
        if not is_wanted and not self.is_count:
            return
        answer = self.instance.puzzle.canonical(answer)
        identity = digest(self.instance.puzzle.identity(answer))  # which can be as long as the answer
        if identity not in self._seen:
            self._seen.add(identity)
            self.found = max(self.found, len(self._seen))
            if is_wanted:
                self._keep(Kept(value, answer, engine))

    def refute(self, goal: int | None, evidence: Evidence, *, certifying: bool = False) -> None:
        if self.kept and self._reaches(self.best, goal):
            raise EngineError(f"{evidence.engine} ruled out a value that a verified answer has")
        self.exhaust(goal, evidence, certifying=certifying)

    def exhaust(self, goal: int | None, evidence: Evidence, *, certifying: bool = False) -> None:
        self.provers.add(evidence.engine)
        self.certifying = evidence.engine if certifying else None
        if self._reaches(self._worst_possible, goal):
            goal = None
        self._exhausted_goals.append(goal)
        if self.kept and self._reaches(self.best, goal):
            if self.best is not None:
                self._tighten(self.best, evidence)
        elif goal is not None:
            self._tighten(goal - self.sense, evidence)
        elif not self.is_infeasible or self._is_stronger(evidence):
            self.is_infeasible, self.bound, self.bound_evidence = True, None, evidence
            if self.is_count:
                self.count = self.count_distinct = 0
        self.on_change()

    def count_at_least(self, count: int, engine: str) -> None:
        if count > self.found:
            if _magnitude(count) > _magnitude(self.found):
                self._record("lower", count, engine)
            self.found = count

    def finish_count(
        self, count: int, distinct: int | None, evidence: Evidence, *, certifying: bool = False
    ) -> None:
        self.certifying = evidence.engine if certifying else None
        if count < self.found:
            self._overrule_inheritance(
                f"{evidence.engine} counted {count} answers, and {self.found} were found"
            )
        self.count, self.count_distinct, self.found = count, distinct, count
        self.notes.pop("estimate", None)
        self.is_infeasible, self.bound_evidence = count == 0, evidence
        self._record("lower", count, evidence.engine)
        self._record("upper", count, evidence.engine)
        self.on_change()

    def inherit(self, earlier: Result) -> None:
        """Every claim so far is from this result. So is the history of each side that stands as it did."""
        self._inheritance = Inheritance(self.bound_evidence, self.found)
        self.notes |= {"cover": earlier["cover"]} if "cover" in earlier else {}
        now = (
            {"lower": self.found, "upper": self.count}
            if self.is_count
            else {self.answer_side: self.best, self.bound_side: self.bound}
        )
        same = {side for side, figure in now.items() if figure == earlier[side]}
        kept = [change for change in earlier["history"] if change["side"] in same]
        self.history = [change for change in self.history if change["side"] not in same] + kept

    def add_work(self, unit: str, amount: int) -> None:
        self.work[unit] += amount

    def add_positions(self, positions: int) -> None:
        self.positions += int(positions)

    def note(self, key: str, value: Any) -> None:
        if key in FIELDS and FIELDS[key].merge is union:
            value = union([self.notes.get(key, []), value])
        elif key == "cover" and self._has_only_inherited() and not same_division([self.notes, {key: value}]):
            self._claim_only_what_counting_shows()  # the inherited claims speak of other work
        self.notes[key] = value

    def _reaches(self, value: int | None, goal: int | None) -> bool:
        return goal is None or (value is not None and self.sense * value >= self.sense * goal)

    def _is_stronger(self, evidence: Evidence) -> bool:
        held = self.bound_evidence
        return held is None or strength(evidence.describe()) > strength(held.describe())

    def _has_only_inherited(self) -> bool:
        old = self._inheritance
        return bool(
            old and old.evidence is self.bound_evidence and (not self.is_count or old.found == self.found)
        )

    def _overrule_inheritance(self, contradiction: str) -> None:
        """What this run has verified outranks a file. Two of its own engines must never disagree."""
        if not self._has_only_inherited():
            raise EngineError(contradiction)
        self._claim_only_what_counting_shows()

    def _rank(self, entry: Kept) -> int:
        return -self.sense * (entry.value or 0)

    def _keep(self, entry: Kept) -> None:
        before = self.best
        index = bisect.bisect(self.kept, self._rank(entry), key=self._rank)
        self.kept.insert(index, entry)
        self._answers.insert(index, entry.answer)
        del self.kept[self.capacity :], self._answers[self.capacity :]
        if self.best is not None and self.best != before:
            self._record(self.answer_side, self.best, entry.engine)
        self.on_change()

    def _tighten(self, bound: int, evidence: Evidence) -> None:
        if self.is_infeasible:
            return
        if self.bound is None or self.sense * bound < self.sense * self.bound:
            self.bound, self.bound_evidence = bound, evidence
            self._record(self.bound_side, bound, evidence.engine)
        elif bound == self.bound and self._is_stronger(evidence):
            self.bound_evidence = evidence

    def _record(self, side: str, value: int, engine: str) -> None:
        seconds = round(self.clock.elapsed, 3)
        self.history.append({"seconds": seconds, "engine": engine, "side": side, "value": value})


def _magnitude(count: int) -> tuple[int, int]:
    """The history has an entry for each doubling of a count, and beyond 64 bits for each of its length."""
    return min(count.bit_length(), 64), count.bit_length().bit_length()
