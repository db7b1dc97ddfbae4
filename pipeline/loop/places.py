"""Where the unfinished searches and samples have got to, and the file that keeps it between runs."""

import json
import time
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.engines.contract import Place
from gridproof.pipeline.errors import EngineError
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
        self._answers: Sequence[Answer] = ()
        self._due: dict[str, float] = {}

    def mark(self, search: str, describe: Callable[[], Place], answers: Sequence[Answer]) -> None:
        """A place is unsound without the best `answers` so far, which the search will not meet again."""
        if (now := time.monotonic()) >= self._due.get(search, 0):
            self.by_search[search], self._answers, self.is_saved = describe(), answers, False
            self._due[search] = now + REST_AFTER_DESCRIBING * (time.monotonic() - now)

    def save(self) -> None:
        import numpy as np  # slow to load, and only a search has places

        arrays: dict[str, Any] = {}

        def set_aside(array: Any) -> dict[str, str]:
            arrays[name := str(len(arrays))] = array
            return {"array": name}

        index = {
            "format": FORMAT,
            "purpose": self.purpose,
            "answers": self._answers,
            "places": self.by_search,
        }
        text = json.dumps(index, default=set_aside)
        with replacing(self.path) as file:
            np.savez(file, allow_pickle=False, index=np.frombuffer(text.encode(), np.uint8), **arrays)
        self.is_saved = True

    def load(self, offer: Callable[[Answer], object]) -> str | None:
        """Read the file, and offer its answers. Returns a complaint, if any."""
        if not self.path.exists():
            return None
        import numpy as np

        try:
            with np.load(self.path) as arrays:
                index = json.loads(
                    arrays["index"].tobytes(),
                    object_hook=lambda data: arrays[data["array"]] if data.keys() == {"array"} else data,
                )
            if (index["format"], index["purpose"]) == (FORMAT, self.purpose):
                for answer in index["answers"]:
                    offer(answer)
                self.by_search = index["places"]
                return None
        except (EngineError, OSError, EOFError, ValueError, LookupError, zipfile.BadZipFile):
            return f"{self.path} is damaged, so the search starts again."
        return f"{self.path} is for another puzzle or other settings, so the search starts again."

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
