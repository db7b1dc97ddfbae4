"""What a sheet shows beside a board, so that the board can be read."""

from collections.abc import Sequence
from typing import NamedTuple

from gridproof.reports.pictures.scene import Group, Mark, Scene
from gridproof.reports.words import Phrase


class KeyEntry(NamedTuple):
    """`amount` belongs to one answer, so a key that serves several leaves it out."""

    swatch: Scene
    meaning: Phrase
    amount: int | None = None


class Tray(NamedTuple):
    """Pieces that are still to be placed, in cells."""

    heading: Phrase
    pieces: Sequence[Scene]


class Legend(NamedTuple):
    """`measures` and `table` belong to one answer, and stand right under its board."""

    key: Sequence[KeyEntry] = ()
    trays: Sequence[Tray] = ()
    measures: Sequence[Phrase] = ()
    table: Scene | None = None


def key_entry(meaning: str, *marks: Mark, cells: int = 1, **values: object) -> KeyEntry:
    """The marks are drawn in a row of cells that starts at (0, 0)."""
    return KeyEntry(Scene(0, 0, cells, 1, [Group(marks)]), Phrase(f"key.{meaning}", **values))
