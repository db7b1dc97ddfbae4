"""Who hears that a kernel must be compiled. Importing this does not load Numba."""

from pathlib import Path
from typing import Any


class Watcher:
    """This one lets Numba compile in place, and says nothing."""

    def is_missing(self, kernel: str, signature: Any) -> None:
        """The cache is read once more afterwards, and if it still lacks the kernel, Numba compiles it."""

    def cannot_save(self, folder: Path, error: OSError) -> None:
        pass


watcher = Watcher()
