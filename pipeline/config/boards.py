"""A packing's board, and the boards of a sweep."""

import re
from functools import lru_cache
from itertools import product

from gridproof.encodings.grid import Shape
from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.sweeps import SIZE_KEYS, cell_range
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.formats.pictures import shape_of
from gridproof.pipeline.formats.text import folded

BOARD_SIZE = re.compile(r"([0-9]+)\s*[x*]\s*([0-9]+)")
# No picture has a sign or a digit above 1, and `10 10` is far likelier a size than a row.
MISTYPED_SIZE = re.compile(r"-.*|[^/\n2-9]*[2-9][^/\n]*|1[01] +1[01]")


def read_board(value: object) -> tuple[int, int, Shape]:
    written = folded(value) if isinstance(value, str) else ""
    if size := BOARD_SIZE.fullmatch(written):
        with within(f"each side of {quoted(value)}"):
            width, height = map(values.whole(1, limits.PICTURE_SIDE), size.groups())
        return width, height, rectangle(width, height)
    if MISTYPED_SIZE.fullmatch(written):
        raise InputError(f"{quoted(value)} is neither a size, WIDTHxHEIGHT as in 12x12, nor a picture")
    grid = values.picture(value)
    width, height = max(map(len, grid), default=0), len(grid)
    _require_area(width, height)
    if not (board := shape_of(grid)):
        raise InputError("the board has no cells; write X for a cell")
    return width, height, board


@lru_cache(maxsize=limits.SWEEP_MEMBERS)
def rectangle(width: int, height: int) -> Shape:
    _require_area(width, height)
    return frozenset(product(range(width), range(height)))


def _require_area(width: int, height: int) -> None:
    limits.require_at_most(width * height, limits.BOARD_CELLS, f"cells in a {width}x{height} board")


def read_board_sizes(value: object, are_transposes_equal: bool) -> list[tuple[int, int]]:
    """Smallest first. Of two equal boards the wider one stays."""
    sweep = Fields(value, ("width", "height", *SIZE_KEYS, "boards"))
    if "boards" in sweep:
        sweep.refuse(["width", "height", *SIZE_KEYS], "`boards` already lists the sizes")
        return sweep.require("boards", _listed_sizes, "")
    widths, heights = (
        sweep.require(side, values.whole_range(1, limits.PICTURE_SIDE), "give a number or [min, max]")
        for side in ("width", "height")
    )
    least, most = cell_range(sweep, limits.BOARD_CELLS) or (1, values.LARGEST)
    sizes = {
        (width, height)
        for width, height in product(range(widths[0], widths[1] + 1), range(heights[0], heights[1] + 1))
        if least <= width * height <= most
    }
    if are_transposes_equal:
        sizes -= {(height, width) for width, height in sizes if width > height}
    if not sizes:
        raise InputError("no board of these widths and heights has that many cells")
    limits.require_at_most(len(sizes), limits.SWEEP_MEMBERS, "boards in one sweep")
    ordered = sorted(sizes, key=lambda size: (size[0] * size[1], size))
    _require_area(*ordered[-1])
    return ordered


def _listed_sizes(value: object) -> list[tuple[int, int]]:
    if not isinstance(value, list | tuple) or not value:
        raise InputError("list the sizes, as in [12x12, 44x3]")
    limits.require_at_most(len(value), limits.SWEEP_MEMBERS, "boards in one sweep")
    return list(dict.fromkeys(map(read_size, value)))


def read_size(value: object) -> tuple[int, int]:
    if not isinstance(value, str) or not BOARD_SIZE.fullmatch(folded(value)):
        raise InputError(f"{quoted(value)} is not a size, WIDTHxHEIGHT as in 12x12")
    return read_board(value)[:2]
