"""Matplotlib figures that look the same everywhere and give the same bytes every time."""

import io
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

STYLE = {
    "text.parse_math": False,  # a title such as `$x^$` is text
    "svg.fonttype": "none",
    "svg.hashsalt": "gridproof",
    "pdf.fonttype": 42,
    "font.sans-serif": ["DejaVu Sans"],
}
UNDATED: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}
FORMATS = tuple(UNDATED)
DOTS_PER_INCH = 160
MOST_DOTS = 5000


@contextmanager
def house_style() -> Iterator[None]:
    """Figures are made and saved inside this block, out of reach of the user's matplotlibrc."""
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        # A title may be in a script that the font lacks; SVG still holds it as text.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def file_of(figure: Figure, file_format: str) -> bytes:
    stream = io.BytesIO()
    dpi = min(DOTS_PER_INCH, MOST_DOTS / max(figure.get_size_inches()))
    figure.savefig(stream, format=file_format, dpi=dpi, metadata=UNDATED[file_format])
    return stream.getvalue()


def printable(text: str) -> str:
    """Control characters become spaces: XML cannot hold them."""
    return "".join(" " if unicodedata.category(char) in ("Cc", "Cs", "Cn") else char for char in text)
