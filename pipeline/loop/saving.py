"""Saving a run while it goes on, so often that little can be lost and so seldom that it costs little."""

from collections.abc import Callable
from time import monotonic

from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.store.run_folder import RunFolder

# Beyond the first few saves, saving may take a tenth of the time.
FREE_SAVES, WORK_PER_SECOND_OF_SAVING = 8, 10
SECONDS_BETWEEN_SEARCH_SAVES = 20


class Saver:
    """A failure does not end the run: the next save may work, and the caller still gets the result."""

    def __init__(self, folder: RunFolder, result_so_far: Callable[[], Result]) -> None:
        self.folder, self.result_so_far = folder, result_so_far
        self.failure: str | None = None
        self._is_behind = False
        self._started = self._searches_saved_at = monotonic()
        self._saves, self._seconds_spent = 0, 0.0

    def on_change(self) -> None:
        self._is_behind = True
        self.save_if_due()

    def save_if_due(self) -> None:
        now, has_moved = monotonic(), not self.folder.searches.is_saved
        are_searches_due = has_moved and now - self._searches_saved_at >= SECONDS_BETWEEN_SEARCH_SAVES
        allowance = (now - self._started) / WORK_PER_SECOND_OF_SAVING
        is_affordable = self._saves < FREE_SAVES or self._seconds_spent <= allowance
        if (self._is_behind or are_searches_due) and is_affordable:
            self.save(self.result_so_far() | {"stopped_by": None}, with_searches=are_searches_due)
            self._saves, self._seconds_spent = self._saves + 1, self._seconds_spent + monotonic() - now

    def save(self, result: Result, *, with_searches: bool = True) -> Result:
        """Returns what `result.json` holds now, or should."""
        self._is_behind = False
        strongest = self.folder.strongest(result)
        try:
            self.folder.save(strongest)
            if result["stopped_by"] == "settled":
                self.folder.searches.discard()
            elif with_searches:
                self._searches_saved_at = monotonic()
                self.folder.searches.save()
            self.failure = None
        except OSError as error:
            failure = f"Cannot save to {self.folder.path}: {error.strerror}."
            if self.failure is None:
                self.folder.say(failure)
            self.failure = failure
        return self.folder.shown(strongest)
