"""A packing's board, and the boards of a sweep."""

import re
from functools import lru_cache
from itertools import product
from math import prod

from gridproof.encodings.grid import Shape, lowest_corner
from gridproof.encodings.lattice import CUBIC, SQUARE, Lattice
from gridproof.pipeline.config import values
from gridproof.pipeline.config.cells import lists_cells, read_cells
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.sweeps import cell_range, size_keys
from gridproof.pipeline.config.values import is_list
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.formats.text import folded
from gridproof.pipeline.keys import LARGEST, Key, span

Size = tuple[int, ...]

BOARD_SIZE = re.compile(r"[0-9]+(\s*[x*]\s*[0-9]+){1,2}")
# No picture has a sign or a digit above 1, and `10 10` is far likelier a size than a row.
MISTYPED_SIZE = re.compile(r"-.*|[^/\n2-9]*[2-9][^/\n]*|1[01] +1[01]")


def is_solid(value: object) -> bool:
    """Whether a board is written with three numbers, as a size or in its cells, or as lists of rows."""
    if lists_cells(value):
        return len(value[0]) == 3
    return any(map(is_list, value)) if is_list(value) else len(_sides(value)) == 3


def sweeps_boxes(sweep: object) -> bool:
    return Fields(sweep, SWEEP_KEYS).get(
        "boards", lambda sizes: is_list(sizes) and any(map(is_solid, sizes)), False
    )


def read_board(lattice: Lattice, value: object) -> tuple[Size, Shape]:
    if size := _sides(value):
        if len(size) > lattice.dimensions:
            raise InputError(f"{quoted(value)} is a box, and the {lattice.name} lattice is flat")
        return box(lattice, size)
    if isinstance(value, str) and MISTYPED_SIZE.fullmatch(folded(value)):
        raise InputError(f"{quoted(value)} is neither a size, WIDTHxHEIGHT as in 12x12, nor a picture")
    size, board = read_cells(lattice, value)
    if not board:
        raise InputError("the board has no cells; write X for a cell")
    if min(corner := lowest_corner(board)) < 0:
        step = [max(0, -least) for least in corner]
        step[0] += not lattice.allows_shift(tuple(step))
        raise InputError(f"a board's coordinates start at 0; add {step} to each of its cells")
    _require_area(size)
    return size, board


@lru_cache(maxsize=limits.SWEEP_MEMBERS)
def box(lattice: Lattice, size: Size) -> tuple[Size, Shape]:
    """On the cubic lattice, two sides make a box that is one cube thick."""
    size = (*size, 1) if lattice is CUBIC and len(size) == 2 else size
    _require_area(size)
    return size, frozenset(product(*map(range, size)))


def _sides(value: object) -> Size:
    """Empty if the value is not written as a size."""
    if not isinstance(value, str) or not BOARD_SIZE.fullmatch(written := folded(value)):
        return ()
    with within(f"each side of {quoted(value)}"):
        return tuple(map(values.whole(1, limits.PICTURE_SIDE), re.findall("[0-9]+", written)))


def _require_area(size: Size) -> None:
    limits.require_at_most(prod(size), limits.BOARD_CELLS, f"cells in a {'x'.join(map(str, size))} board")


def read_board_sizes(lattice: Lattice, are_transposes_equal: bool, value: object) -> list[Size]:
    """Smallest first. Of two equal boards the wider one stays."""
    sweep = Fields(value, SWEEP_KEYS)
    for key in ("boards", "side"):
        if key in sweep:
            sweep.refuse([other for other in SWEEP_KEYS if other != key], f"`{key}` already lists the sizes")
    if "boards" in sweep:
        return list(sweep.read("boards", lattice))
    if "side" in sweep:
        least, most = sweep.read("side")
        _require_area((most,) * lattice.dimensions)
        return [(side,) * lattice.dimensions for side in range(least, most + 1)]
    for side in ("width", "height"):
        sweep.require(side, "give a number or [min, max]")
    widths, heights = sweep.read("width"), sweep.read("height")
    least, most = cell_range(sweep) or (1, LARGEST)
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
    _require_area(ordered[-1])
    return list(ordered)


def _listed_sizes(lattice: Lattice, value: object) -> list[Size]:
    if not is_list(value) or not value:
        raise InputError("list the sizes, as in [12x12, 44x3]")
    limits.require_at_most(len(value), limits.SWEEP_MEMBERS, "boards in one sweep")
    return list(dict.fromkeys(read_size(size, lattice) for size in value))


def read_size(value: object, lattice: Lattice = SQUARE) -> Size:
    if not _sides(value):
        raise InputError(f"{quoted(value)} is not a size, WIDTHxHEIGHT as in 12x12")
    return read_board(lattice, value)[0]


SIDES = span(1, limits.PICTURE_SIDE)
SWEEP_KEYS = {
    "width": Key("The widths of the boards: a number or `[min, max]`.", SIDES),
    "height": Key("Their heights.", SIDES),
    **size_keys("Only boards of this area", limits.BOARD_CELLS),
    "side": Key("In place of the above: the squares, or cubes, with these sides.", SIDES),
    "boards": Key(
        "In place of the above: a list of sizes, such as `[44x3, 12x11]`.", list[str], _listed_sizes
    ),
}
