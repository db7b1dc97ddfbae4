"""How far the unfinished searches and samples have got, and the file that keeps it between runs."""

import json
import time
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.results.fields import FORMAT, Result
from gridproof.pipeline.storage import replacing
from gridproof.pipeline.store.aside import Say, make_room, set_aside
from gridproof.pipeline.store.migration import upgraded_searches

SEARCHES_FILE = "places.npz"
# Describing a search may take a twentieth of the time.
REST_AFTER_DESCRIBING = 20


class SavedSearches:
    """A saved search is unsound without the best `answers` so far, which it will not meet again."""

    def __init__(self, folder: Path, question: str) -> None:
        self.path, self.question = folder / SEARCHES_FILE, question
        self.by_name: dict[str, dict[str, Any]] = {}
        self.answers: Sequence[Answer] = ()
        self.is_saved = True
        self._due: dict[str, float] = {}

    def open(self, likely_runs: Sequence[Result], say: Say) -> None:
        make_room(self.path, lambda: self._read(likely_runs).get("question"), self.question, say)
        if saved := self._read(likely_runs):
            self.by_name, self.answers = saved["searches"], saved["answers"]
        elif self.path.exists():
            set_aside(self.path, None, say)

    def mark(self, name: str, describe: Callable[[], dict[str, Any]], answers: Sequence[Answer]) -> None:
        if (now := time.monotonic()) >= self._due.get(name, 0):
            self.by_name[name], self.answers, self.is_saved = describe(), tuple(answers), False
            self._due[name] = now + REST_AFTER_DESCRIBING * (time.monotonic() - now)

    def save(self) -> None:
        if not self.is_saved:
            work = {"answers": self.answers, "searches": self.by_name}
            _write(self.path, {"format": FORMAT, "question": self.question, **work})
            self.is_saved = True

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)

    def _read(self, likely_runs: Sequence[Result]) -> dict[str, Any]:
        """Empty if the file is missing or damaged."""
        try:
            saved = _read(self.path) if self.path.exists() else {}
        except Exception:  # one flipped bit can make zipfile and NumPy raise nearly anything
            return {}
        if saved.get("format") == 1:
            _write(self.path, saved := upgraded_searches(saved, likely_runs))
        return saved if saved.get("format") == FORMAT else {}


def _write(path: Path, saved: dict[str, Any]) -> None:
    import numpy as np  # slow to load, and only a search needs it

    arrays: dict[str, Any] = {}

    def by_name(array: Any) -> dict[str, str]:
        arrays[name := str(len(arrays))] = array
        return {"array": name}

    text = json.dumps(saved, default=by_name)
    with replacing(path) as file:
        np.savez(file, allow_pickle=False, index=np.frombuffer(text.encode(), np.uint8), **arrays)


def _read(path: Path) -> dict[str, Any]:
    import numpy as np

    with path.open("rb") as file, np.load(file) as arrays:
        # NumPy stops where an array's header tells it to, which may be before the checksum is compared.
        if arrays.zip.testzip():
            raise zipfile.BadZipFile
        saved: dict[str, Any] = json.loads(
            arrays["index"].tobytes(),
            object_hook=lambda data: arrays[data["array"]] if data.keys() == {"array"} else data,
        )
    return saved
