"""What the sweeps of all puzzles share."""

from typing import NamedTuple

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.values import whole, whole_range

SIZE_KEYS = ("cells", "max_cells")


class Member(NamedTuple):
    """One puzzle of a sweep. `suffix` ends its instance's name, and `label` its title."""

    suffix: str
    label: str
    puzzle: Puzzle


def cell_range(sweep: Fields, most: int) -> tuple[int, int] | None:
    if "max_cells" not in sweep:
        return sweep.get("cells", whole_range(1, most), None)
    sweep.refuse(["cells"], "give `cells` or `max_cells`, not both")
    return 1, sweep.get("max_cells", whole(1, most), most)
