"""Where the unfinished exhaustive searches have got to, and the file that keeps it between runs."""

import json
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gridproof.pipeline.engines.contract import Place
from gridproof.pipeline.storage import replacing

PLACES_FILE = "places.npz"
FORMAT = 1
# Describing a place may take a twentieth of the time.
REST_AFTER_DESCRIBING = 20


class Places:
    """`purpose` is all that a place depends on. A file with another purpose is not read."""

    def __init__(self, folder: Path, purpose: str) -> None:
        self.path, self.purpose = folder / PLACES_FILE, purpose
        self.by_search: dict[str, Place] = {}
        self.is_saved = True
        self._goal: int | None = None
        self._due: dict[str, float] = {}

    def mark(self, search: str, describe: Callable[[], Place], goal: int | None) -> None:
        """`goal` is what the search has been pruning with."""
        if (now := time.monotonic()) >= self._due.get(search, 0):
            self.by_search[search], self._goal, self.is_saved = describe(), goal, False
            self._due[search] = now + REST_AFTER_DESCRIBING * (time.monotonic() - now)

    def save(self) -> None:
        import numpy as np  # slow to load, and only a search has places

        arrays: dict[str, Any] = {}

        def set_aside(array: Any) -> dict[str, str]:
            arrays[name := str(len(arrays))] = array
            return {"array": name}

        index = {"format": FORMAT, "purpose": self.purpose, "goal": self._goal, "places": self.by_search}
        text = json.dumps(index, default=set_aside)
        with replacing(self.path) as file:
            np.savez(file, allow_pickle=False, index=np.frombuffer(text.encode(), np.uint8), **arrays)
        self.is_saved = True

    def load(self, still_holds: Callable[[int | None], bool]) -> str | None:
        """Read the file if what was pruned with its goal may stay pruned. Returns a complaint, if any."""
        if not self.path.exists():
            return None
        import numpy as np

        try:
            with np.load(self.path) as arrays:
                index = json.loads(
                    arrays["index"].tobytes(),
                    object_hook=lambda data: arrays[data["array"]] if data.keys() == {"array"} else data,
                )
            if (index["format"], index["purpose"]) == (FORMAT, self.purpose) and still_holds(index["goal"]):
                self.by_search, self._goal = index["places"], index["goal"]
                return None
        except (OSError, EOFError, ValueError, LookupError, zipfile.BadZipFile):
            return f"{self.path} is damaged, so the exhaustive search starts again."
        return f"{self.path} is for other settings or answers, so the exhaustive search starts again."

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
