"""Saving a run while it goes on, so often that little can be lost and so seldom that it costs little."""

import json
from collections.abc import Callable
from pathlib import Path
from time import monotonic

from gridproof.pipeline.loop.checkpoint import CHECKPOINT_FILE
from gridproof.pipeline.loop.shared_ledger import SharedLedger
from gridproof.pipeline.results.fields import RESULT_FILE, Result
from gridproof.pipeline.storage import write_atomically, write_json

# Beyond the first few saves, saving may take a tenth of the time.
FREE_SAVES, WORK_PER_SECOND_OF_SAVING = 8, 10
SECONDS_BETWEEN_PLACES = 20


class Saver:
    """A failure does not end the run: the next save may work, and the caller still gets the result."""

    def __init__(
        self,
        folder: Path,
        ledger: SharedLedger,
        result_so_far: Callable[[], Result],
        warn: Callable[[str], None],
    ) -> None:
        self.folder, self.ledger, self.result_so_far, self.warn = folder, ledger, result_so_far, warn
        self.failure: str | None = None
        self._is_behind = False
        self._started = self._places_saved_at = monotonic()
        self._saves, self._seconds_spent = 0, 0.0

    def on_change(self) -> None:
        self._is_behind = True
        self.save_if_due()

    def save_if_due(self) -> None:
        now, places = monotonic(), self.ledger.places
        has_moved = bool(places and not places.is_saved)
        are_places_due = has_moved and now - self._places_saved_at >= SECONDS_BETWEEN_PLACES
        allowance = (now - self._started) / WORK_PER_SECOND_OF_SAVING
        is_affordable = self._saves < FREE_SAVES or self._seconds_spent <= allowance
        if (self._is_behind or are_places_due) and is_affordable:
            self.save(self.result_so_far() | {"stopped_by": None}, with_places=are_places_due)
            self._saves, self._seconds_spent = self._saves + 1, self._seconds_spent + monotonic() - now

    def save(self, result: Result, *, with_places: bool = True) -> None:
        self._is_behind = False
        try:
            checkpoint = result | {"is_certifying": bool(self.ledger.certifying)}
            write_atomically(self.folder / CHECKPOINT_FILE, json.dumps(checkpoint))
            write_json(self.folder / RESULT_FILE, result)
            if with_places:
                self._save_places()
            self.failure = None
        except OSError as error:
            failure = f"Cannot save to {self.folder}: {error.strerror}."
            if self.failure is None:
                self.warn(failure)
            self.failure = failure

    def _save_places(self) -> None:
        places, self._places_saved_at = self.ledger.places, monotonic()
        if places and self.ledger.stopped_by == "settled":
            places.discard()
        elif places and not places.is_saved:
            places.save()
