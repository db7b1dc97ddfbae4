"""The ledger as several engines use it at once: a run's `Scoreboard`."""

from collections.abc import Callable

from gridproof.pipeline.engines.contract import Place
from gridproof.pipeline.loop.ledger import Ledger


class SharedLedger(Ledger):
    def mark_place(self, search: str, describe: Callable[[], Place]) -> None:
        if self.folder:
            self.folder.searches.mark(search, describe, self._answers)

    def marked_place(self, search: str) -> Place | None:
        return self.folder.saved_search(search) if self.folder else None
