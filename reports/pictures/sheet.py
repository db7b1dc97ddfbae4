"""A printable sheet: a title, a board, a smaller drawing under it, and a caption."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from gridproof.reports.pictures import palette
from gridproof.reports.pictures.figure import printable
from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Scene

# All lengths are in points.
MARGIN = 22
GAP = 14
NARROWEST = 330
WIDEST = 520  # fits both A4 and Letter
LARGEST_CELL, SMALLEST_CELL, FOOTER_CELL = 34, 13, 17
CHARACTER_WIDTH = 0.6  # of the font size, with room for wide scripts


class Block(NamedTuple):
    scene: Scene
    scale: float


def sheet(board: Scene, title: str | None, footer: Scene | None, caption: Sequence[str]) -> Figure:
    cell = max(SMALLEST_CELL, min(LARGEST_CELL, WIDEST / max(board.width, board.height)))
    width = max(NARROWEST, cell * board.width)
    zoom = max(1, width / WIDEST)  # an oversize sheet is shrunk to be seen, so its words start larger
    blocks = [
        *([_paragraphs([title], 15 * zoom, width, palette.INK)] if title else []),
        Block(board, cell),
        *([Block(footer, min(FOOTER_CELL * zoom, width / footer.width))] if footer else []),
        *([_paragraphs(caption, 10 * zoom, width, palette.MUTED)] if caption else []),
    ]
    height = sum(scene.height * scale + GAP for scene, scale in blocks) - GAP
    figure = Figure(figsize=((width + 2 * MARGIN) / 72, (height + 2 * MARGIN) / 72))
    top = height + MARGIN
    for scene, scale in blocks:
        left = MARGIN + (width - scene.width * scale) / 2
        to_points = Affine2D().translate(-scene.left, -scene.top).scale(scale, -scale).translate(left, top)
        transform = to_points.scale(1 / 72) + figure.dpi_scale_trans
        for mark in (mark for group in scene.groups if not group.is_hint for mark in group.marks):
            figure.add_artist(_artist(mark, scale, transform))
        top -= scene.height * scale + GAP
    return figure


def _paragraphs(paragraphs: Sequence[str], size: float, width: float, colour: str) -> Block:
    columns = int(width / size / CHARACTER_WIDTH)
    lines = [line for text in paragraphs for line in textwrap.wrap(printable(text), columns)]
    labels = [Label((0, 1.4 * (number + 0.5)), line, 1, colour) for number, line in enumerate(lines)]
    return Block(Scene(0, 0, 0, 1.4 * len(lines), [Group(labels)]), size)


def _artist(mark: Mark, scale: float, transform: Transform) -> Text | PathPatch:
    match mark:
        case Label((x, y), text, size, colour):
            baseline = y + 0.35 * size
            return Text(x, baseline, text, color=colour, size=size * scale, ha="center", transform=transform)
        case Lines(lines, stroke, width, fill):
            paths = [Path([*line, line[0]], closed=True) if fill else Path(line) for line in lines]
        case Discs(centres, radius, fill, stroke, width):
            paths = [Path.circle(point, radius) for point in centres]
    return PathPatch(
        Path.make_compound_path(*paths),
        facecolor=fill or "none",
        edgecolor=stroke,
        linewidth=width * scale,
        joinstyle="round",
        capstyle="round",
        transform=transform,
    )
