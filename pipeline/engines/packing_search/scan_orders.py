"""The orders in which the search visits the cells. Different orders meet different layouts first."""

from collections.abc import Callable

from gridproof.encodings.grid import Cell, Shape, bounding_box

SortKey = Callable[[int, int, int, int], tuple[int, ...]]


def _halves(x: int, y: int, width: int, height: int) -> tuple[int, ...]:
    """Along the short side until a strip half as wide is left, then across that strip: a short frontier."""
    if width > height:
        return _halves(y, x, height, width)
    return (0, y, x) if y < height - width // 2 else (1, x, y)


def _around(x: int, y: int, width: int, height: int) -> tuple[int, ...]:
    """Out along one half of the board and back along the other, so that few twins wait at a time."""
    if width < height:
        return _around(y, x, height, width)
    return (0, x, y) if y < height // 2 else (1, -x, y)


def _corners(x: int, y: int, width: int, height: int) -> tuple[int, ...]:
    return min(x, width - 1 - x) + min(y, height - 1 - y), y, x


def _quadrants(x: int, y: int, width: int, height: int) -> tuple[int, ...]:
    """One corner, the rest of the first half, then the other quadrants: the order of `kernels/burdens.py`."""
    if width > height:
        return _quadrants(y, x, height, width)
    if max(x, y) < width // 2 - 1:
        return 0, x + 2 * y, y
    if y < height - width // 2:
        return 1, x + 4 * y, y
    return (2, y - x, y) if x >= width // 2 else (3, -x, y)


def _straight_quadrants(x: int, y: int, width: int, height: int) -> tuple[int, ...]:
    """The same corner, then the first half by rows and the second by columns."""
    if width > height:
        return _straight_quadrants(y, x, height, width)
    if max(x, y) < width // 2 - 1:
        return _quadrants(x, y, width, height)
    return (1, y, x) if y < height - width // 2 else (2, -x, y)


SORT_KEYS: dict[str, SortKey] = {
    "rows": lambda x, y, width, height: (y, x),
    "columns": lambda x, y, width, height: (x, y),
    "halves": _halves,
    "around": _around,
    "diagonals": lambda x, y, width, height: (x + y, y),
    "corners": _corners,
    "quadrants": _quadrants,
    "priced": _straight_quadrants,
}


def scan(board: Shape, order: str) -> list[Cell]:
    left, top, right, bottom = bounding_box(board)
    key = SORT_KEYS[order]
    return sorted(
        board, key=lambda cell: key(cell[0] - left, cell[1] - top, right - left + 1, bottom - top + 1)
    )
