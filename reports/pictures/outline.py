"""The boundary of a set of cells, and the grid lines inside it."""

from itertools import groupby

from gridproof.encodings.grid import EDGE_STEPS, Cell, Shape
from gridproof.reports.pictures.scene import Point

# Walking clockwise round a cell, each step of EDGE_STEPS starts from this corner.
START_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def outline(cells: Shape, inset: float = 0) -> list[list[Point]]:
    """Closed loops of corners, moved inwards by `inset`. The cells are always on the walker's right."""
    edges = {
        ((x + corner_x, y + corner_y), (dx, dy))
        for x, y in cells
        for (dx, dy), (corner_x, corner_y) in zip(EDGE_STEPS, START_CORNERS, strict=True)
        if (x + dy, y - dx) not in cells
    }
    unwalked, loops = set(edges), []
    for edge in sorted(edges):
        loop: list[Point] = []
        while edge in unwalked:
            unwalked.remove(edge)
            (x, y), (dx, dy) = edge
            x, y = x + dx, y + dy
            # Turning right first keeps cells that meet only at a corner apart.
            step = next(step for step in ((-dy, dx), (dx, dy), (dy, -dx)) if ((x, y), step) in edges)
            if step != (dx, dy):
                loop.append((x - inset * (dy + step[1]), y + inset * (dx + step[0])))
            edge = (x, y), step
        if loop:
            loops.append(loop)
    return loops


def inner_lines(cells: Shape) -> list[list[Point]]:
    """The edges between two of the cells, joined into the longest straight lines."""
    across = _runs([(y, x) for x, y in cells if (x, y - 1) in cells])
    down = _runs([(x, y) for x, y in cells if (x - 1, y) in cells])
    lines: list[list[Point]] = [[(start, y), (end, y)] for y, start, end in across]
    lines += [[(x, start), (x, end)] for x, start, end in down]
    return lines


def _runs(edges: list[Cell]) -> list[tuple[int, int, int]]:
    """Unit edges (line, position) as runs (line, start, end)."""
    runs = []
    for (line, _), run in groupby(enumerate(sorted(edges)), lambda item: (item[1][0], item[1][1] - item[0])):
        positions = [position for _, (_, position) in run]
        runs.append((line, positions[0], positions[-1] + 1))
    return runs
