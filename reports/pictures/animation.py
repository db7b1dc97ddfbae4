"""A play as an animated GIF."""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from gridproof.reports.pictures.arrange import centred, placed, stacked
from gridproof.reports.pictures.figure import Picture, fonts_of
from gridproof.reports.pictures.page import Blocks
from gridproof.reports.pictures.scene import Group, Mark, Scene, Stage

LARGEST_CELL, NARROWEST, WIDEST, MARGIN = 30, 260, 560, 14  # points
DOTS_PER_INCH = 96
SLOWEST_FRAME, WHOLE_PLAY, PAUSE_AT_END = 600, 20_000, 3000  # milliseconds


def gif(board: Scene, stages: Sequence[Stage], head: Blocks, caption: Callable[[Stage], Scene]) -> bytes:
    """`board` is as large as the last stage needs. A frame draws only what its stage adds."""
    cell = min(LARGEST_CELL, WIDEST / max(board.width, board.height))
    width = max(NARROWEST, cell * board.width)
    board, top = centred(board, width / cell), stacked(head(width))
    last_caption = caption(stages[-1])
    page = stacked([top, placed(board, scale=cell)]).padded(
        MARGIN, MARGIN, MARGIN, MARGIN + last_caption.height
    )
    figure = Picture(page, fonts_of([page]))
    figure.set_dpi(DOTS_PER_INCH)
    canvas: Any = FigureCanvasAgg(figure)  # its methods have no annotations
    canvas.draw()

    def paint(marks: Sequence[Mark]) -> None:
        for artist in figure.add_marks(marks):
            figure.draw_artist(artist)

    def on_board(marks: Sequence[Mark]) -> list[Mark]:
        return placed(board._replace(groups=[Group(marks)]), 0, top.height, cell).marks

    def frames() -> Iterator[Image.Image]:
        for stage in stages:
            paint(on_board(stage.added))
            lasting = canvas.copy_from_bbox(figure.bbox)
            paint(on_board(stage.passing))
            paint(placed(centred(caption(stage), width), 0, top.height + cell * board.height).marks)
            yield Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
            canvas.restore_region(lasting)

    return _file_of(list(frames()))


def _file_of(frames: Sequence[Image.Image]) -> bytes:
    first, *later = frames
    durations = [min(SLOWEST_FRAME, WHOLE_PLAY // len(frames))] * len(later) + [PAUSE_AT_END]
    stream = io.BytesIO()
    first.save(stream, "GIF", save_all=True, append_images=later, duration=durations, loop=0)
    return stream.getvalue()
