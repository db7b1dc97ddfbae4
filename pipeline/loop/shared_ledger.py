"""The ledger as several engines use it at once: a run's `Scoreboard`."""

from collections.abc import Callable
from typing import Any

from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.contract import Place
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.places import Places
from gridproof.pipeline.results.evidence import Evidence

LISTS_THAT_ADD_UP = ("limits", "crashes", "passes", "notes")


class SharedLedger(Ledger):
    """`provers` names the engines that have reported a bound in this run, whether or not it was the best."""

    def __init__(
        self, instance: Instance, clock: Clock, on_change: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__(instance, clock, on_change)
        self.provers: set[str] = set()
        self.places: Places | None = None  # None where the run has no folder

    def exhaust(self, goal: int | None, evidence: Evidence, *, certifying: bool = False) -> None:
        self.provers.add(evidence.engine)
        super().exhaust(goal, evidence, certifying=certifying)

    def mark_place(self, search: str, describe: Callable[[], Place]) -> None:
        if self.places:
            self.places.mark(search, describe, tuple(self._answers))

    def marked_place(self, search: str) -> Place | None:
        return self.places.by_search.get(search) if self.places else None

    def note(self, key: str, value: Any) -> None:
        if key in LISTS_THAT_ADD_UP:
            known = self.notes.get(key, [])
            value = known + [entry for entry in value if entry not in known]
        super().note(key, value)
