"""Scenes as matplotlib figures, which look the same everywhere and give the same bytes every time."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from gridproof.reports.pictures.scene import Discs, Label, Lines, Mark, Scene
from gridproof.reports.pictures.text import FONT, fonts_for, lacking_in_house_font, printable

STYLE = {
    "text.parse_math": False,  # a title such as `$x^$` is text
    "text.hinting": "no_hinting",  # hinting would change the widths by which lines were wrapped
    "svg.fonttype": "none",
    "svg.hashsalt": "gridproof",
    "pdf.fonttype": 42,
    "font.sans-serif": [FONT],
}
UNDATED: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}
DOTS_PER_INCH = 160
MOST_DOTS = 5000
SMALLEST_TEXT = 1  # points; matplotlib would enlarge a smaller one


class Picture(Figure):
    """A figure of a scene in points, which a notebook shows without pyplot."""

    def __init__(self, scene: Scene, fonts: Sequence[str] = ("sans-serif",)) -> None:
        super().__init__(figsize=(scene.width / 72, scene.height / 72))
        bottom = scene.top + scene.height
        to_inches = Affine2D().translate(-scene.left, -bottom).scale(1 / 72, -1 / 72)
        self._placement, self._fonts = to_inches + self.dpi_scale_trans, list(fonts)
        self.add_marks(scene.marks)

    def add_marks(self, marks: Iterable[Mark]) -> list[Artist]:
        legible = (mark for mark in marks if not isinstance(mark, Label) or mark.size >= SMALLEST_TEXT)
        return [self.add_artist(_artist(mark, self._placement, self._fonts)) for mark in legible]

    def _repr_png_(self) -> bytes:
        with house_style():
            return file_of(self, "png")


@contextmanager
def house_style() -> Iterator[None]:
    """Figures are made and saved inside this block, out of reach of the user's matplotlibrc."""
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        # `fonts_for` says this once, and an SVG leaves the fonts to its viewer.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def fonts_of(scenes: Iterable[Scene]) -> list[str]:
    return fonts_for(
        "".join(mark.text for scene in scenes for mark in scene.marks if isinstance(mark, Label))
    )


def file_of(figure: Figure, file_format: str) -> bytes:
    stream = io.BytesIO()
    dpi = min(DOTS_PER_INCH, MOST_DOTS / max(figure.get_size_inches()))
    figure.savefig(stream, format=file_format, dpi=dpi, metadata=UNDATED[file_format])
    return stream.getvalue()


def file_of_pages(pages: Sequence[Scene], file_format: str) -> bytes:
    """Only a PDF has more than one."""
    if file_format == "svg":
        return file_of(Picture(pages[0]), file_format)
    fonts = fonts_of(pages)
    if file_format == "png":
        return file_of(Picture(pages[0], fonts), file_format)

    from matplotlib.backends.backend_pdf import PdfPages  # slow to load

    stream = io.BytesIO()
    with PdfPages(stream, metadata=UNDATED["pdf"]) as document:
        for page in pages:
            document.savefig(Picture(page, fonts))
    return stream.getvalue()


def _artist(mark: Mark, transform: Transform, fonts: list[str]) -> Artist:
    match mark:
        case Label():
            return _text(mark, transform, fonts)
        case Lines(lines, stroke, width, fill):
            paths = [Path([*line, line[0]], closed=True) if fill else Path(line) for line in lines]
        case Discs(centres, radius, fill, stroke, width):
            paths = [Path.circle(point, radius) for point in centres]
    return PathPatch(
        Path.make_compound_path(*paths),
        facecolor=fill or "none",
        edgecolor=stroke,
        linewidth=width,
        joinstyle="round",
        capstyle="round",
        transform=transform,
    )


def _text(label: Label, transform: Transform, fonts: list[str]) -> Text:
    (x, y), to_baseline = label.centre, 0.35 * label.size
    is_borrowed = len(fonts) > 1 and bool(lacking_in_house_font(label.text))  # such fonts seldom have a bold
    return Text(
        *((x + to_baseline, y) if label.runs_upwards else (x, y + to_baseline)),
        printable(label.text),
        color=label.colour,
        size=label.size,
        family=fonts if is_borrowed else fonts[0],
        weight="bold" if label.is_bold and not is_borrowed else "normal",
        horizontalalignment="left" if label.is_prose else "center",
        rotation=90 * label.runs_upwards,
        rotation_mode="anchor",
        transform=transform,
        zorder=PathPatch.zorder,  # so that marks are drawn in their own order
    )
