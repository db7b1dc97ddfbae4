"""The markings that a drawing can show or hide. Each puzzle chooses which ones it shows unasked."""

from collections.abc import Iterable
from enum import StrEnum

from gridproof.pipeline.errors import InputError


class Marking(StrEnum):
    TITLE = "title"
    RULES = "rules"
    KEY = "key"
    VALUE = "value"
    GRID = "grid"
    COORDINATES = "coordinates"
    LABELS = "labels"  # the pieces' names, or the moves' numbers
    PIECES = "pieces"
    CLUES = "clues"
    FREE_REGION = "free-region"
    ENCLOSED = "enclosed"
    DISTANCES = "distances"
    WALKS = "walks"
    ROWS = "rows"


Markings = frozenset[Marking]

USUAL: Markings = frozenset(
    {Marking.TITLE, Marking.KEY, Marking.VALUE, Marking.GRID, Marking.LABELS, Marking.CLUES}
)
# These need a legal answer.
MEASURES: Markings = frozenset(
    {Marking.VALUE, Marking.FREE_REGION, Marking.ENCLOSED, Marking.DISTANCES, Marking.WALKS}
)


def markings_named(names: str | Iterable[str]) -> Markings:
    """From a list of names, or from names separated by commas or spaces."""
    text = names if isinstance(names, str) else " ".join(names)
    try:
        return frozenset(map(Marking, text.lower().replace("_", "-").replace(",", " ").split()))
    except ValueError:
        raise InputError(f"{text!r} is not a list of markings; choose from {', '.join(Marking)}") from None
