"""Boards and text laid out on pages. Lengths are in points."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gridproof.pipeline.errors import InputError
from gridproof.reports.pictures.arrange import beside, centred, placed, stacked
from gridproof.reports.pictures.scene import Scene

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
PAPER_MARGIN, PICTURE_MARGIN = 45, 22
NARROWEST_PICTURE, WIDEST_PICTURE = 330, 520
GAP = 14
MOST_COLUMNS = 6
LARGEST_CELL_ON_PAPER, LARGEST_CELL_IN_PICTURE = 42, 34
SMALLEST_CELL = 14  # 5 mm, the squared paper that people write on

Blocks = Callable[[float], list[Scene]]
"""From a width, the scenes that fill it one below the other. A page may end between any two."""


class Panel(NamedTuple):
    """A board, in cells, and what stands under it."""

    board: Scene
    caption: Blocks


class Content(NamedTuple):
    head: Blocks
    panels: Sequence[Panel]
    foot: Blocks


class Grid(NamedTuple):
    cell: float
    columns: int


def picture(content: Content) -> Scene:
    """One page, just large enough."""
    tallest = WIDEST_PICTURE * max(1, len(content.panels) / 12)
    width: float = WIDEST_PICTURE
    grid = _best_grid(content.panels, width, tallest + 100, LARGEST_CELL_IN_PICTURE)
    if len(content.panels) == 1:
        width = max(NARROWEST_PICTURE, grid.cell * content.panels[0].board.width)
    page = stacked([*content.head(width), *_rows(content.panels, grid, width), *content.foot(width)])
    # A large board makes the picture larger, words and all, since its viewer will shrink it again.
    zoom = max(1, SMALLEST_CELL / grid.cell)
    return placed(
        page.padded(PICTURE_MARGIN, PICTURE_MARGIN, PICTURE_MARGIN, PICTURE_MARGIN - GAP), scale=zoom
    )


def pages(content: Content, paper: str, per_page: int) -> Iterator[Scene]:
    """Each page repeats the head and the foot, so that it can be handed out alone."""
    if paper.lower() not in PAPERS:
        raise InputError(f"there is no paper {paper!r}; choose from {', '.join(PAPERS)}")
    if per_page < 1:
        raise InputError(f"a page must hold at least one position, not {per_page}")
    width, height = (side - 2 * PAPER_MARGIN for side in PAPERS[paper.lower()])
    board = content.panels[0].board
    if len(content.panels) == 1 and board.width > max(width / SMALLEST_CELL, 2 * board.height):
        width, height = height, width
    head, foot = content.head(width), content.foot(width)
    grid = _grid_on_paper(content.panels, per_page, width, height - _height(head), _height(foot))
    for first in range(0, len(content.panels), per_page):
        rows = _rows(content.panels[first : first + per_page], grid, width)
        for blocks in _broken([*head, *rows, *foot], height):
            page = stacked(blocks)._replace(width=width, height=height)
            yield page.padded(PAPER_MARGIN, PAPER_MARGIN, PAPER_MARGIN, PAPER_MARGIN)


def _grid_on_paper(panels: Sequence[Panel], per_page: int, width: float, height: float, foot: float) -> Grid:
    """The foot runs on to another page only where it would make the cells too small to write in."""
    height = max(height, width / 2)  # a very long head pushes the boards to the next page
    alone, with_foot = (
        _best_grid(panels, width, room, LARGEST_CELL_ON_PAPER, per_page) for room in (height, height - foot)
    )
    return with_foot if with_foot.cell >= min(SMALLEST_CELL, 0.6 * alone.cell) else alone


def _best_grid(
    panels: Sequence[Panel], width: float, height: float, largest: float, per_page: int = 0
) -> Grid:
    """The number of columns that gives the largest cells."""
    count = min(per_page or len(panels), len(panels))
    board_width = max(panel.board.width for panel in panels)
    board_height = max(panel.board.height for panel in panels)

    def grid(columns: int) -> Grid:
        column = _column_width(width, columns)
        caption = max(_height(panel.caption(column)) for panel in panels)
        row = height / math.ceil(count / columns) - caption - GAP
        return Grid(min(largest, column / board_width, row / board_height), columns)

    return max(map(grid, range(1, min(count, MOST_COLUMNS) + 1)))


def _column_width(width: float, columns: int) -> float:
    return (width + GAP) / columns - GAP


def _rows(panels: Sequence[Panel], grid: Grid, width: float) -> Iterator[Scene]:
    if grid.cell <= 0:
        raise InputError(f"{len(panels)} positions leave no room for their boards; put fewer on a page")
    column = _column_width(width, grid.columns)
    for first in range(0, len(panels), grid.columns):
        row = panels[first : first + grid.columns]
        boards = beside([centred(placed(panel.board, scale=grid.cell), column) for panel in row], GAP)
        captions = [stacked([centred(line, column) for line in panel.caption(column)]) for panel in row]
        under = beside([centred(caption, column) for caption in captions], GAP, align=0)
        yield stacked([boards, under]).padded(bottom=GAP)


def _broken(blocks: Sequence[Scene], height: float) -> Iterator[list[Scene]]:
    page: list[Scene] = []
    for block in blocks:
        if page and _height([*page, block]) > height + 0.01:
            yield page
            page = []
        page.append(block)
    yield page


def _height(blocks: Sequence[Scene]) -> float:
    return sum(block.height for block in blocks)
