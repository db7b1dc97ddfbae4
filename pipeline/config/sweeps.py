"""What the sweeps of all puzzles share."""

from typing import NamedTuple

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.keys import Key, span, whole


class Member(NamedTuple):
    """One puzzle of a sweep. `suffix` ends its instance's name, and `label` its title."""

    suffix: str
    label: str
    puzzle: Puzzle


def size_keys(meaning: str, most: int) -> dict[str, Key]:
    return {
        "cells": Key(f"{meaning}: a number or `[min, max]`.", span(1, most)),
        "max_cells": Key("In place of `cells`: any number up to this.", whole(1, most)),
    }


def cell_range(sweep: Fields) -> tuple[int, int] | None:
    if "max_cells" in sweep:
        sweep.refuse(["cells"], "give `cells` or `max_cells`, not both")
    cells: tuple[int, int] | None = (
        (1, sweep.read("max_cells")) if "max_cells" in sweep else sweep.read("cells")
    )
    return cells
