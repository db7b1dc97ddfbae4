"""The ledger as several engines use it at once: a run's `Scoreboard`."""

from collections.abc import Callable

from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.loop.ledger import Ledger


class SharedLedger(Ledger):
    def save_search(self, search: str, describe: Callable[[], SavedSearch]) -> None:
        if self.folder:
            self.folder.searches.mark(search, describe, self._answers)

    def saved_search(self, search: str) -> SavedSearch | None:
        return self.folder.saved_search(search) if self.folder else None
