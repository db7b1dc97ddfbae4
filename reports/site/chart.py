"""Both bounds over time. The chart has no words, so one file serves every language; the page has the key."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, StrMethodFormatter

from gridproof.reports.pictures import palette
from gridproof.reports.pictures.figure import file_of, house_style

History = Sequence[Mapping[str, Any]]


class Marker(NamedTuple):
    code: str
    glyph: str


SIDE_COLOURS = {"lower": palette.SEARCHED[0].fill, "upper": palette.SEARCHED[1].outline}
SIDE_DASHES = {"lower": "solid", "upper": "dashed"}
MARKERS = {
    "search": Marker("o", "●"),
    "sat": Marker("s", "■"),
    "ilp": Marker("^", "▲"),
    "dual": Marker("D", "◆"),
    "counting": Marker("v", "▼"),
}
OTHER_MARKER = Marker("*", "★")
WIDEST_LINEAR_RATIO = 50
SHORTEST_AXIS = 0.1
HIGHEST = 1e250


def marker_of(engine: str) -> Marker:
    return MARKERS.get(engine, OTHER_MARKER)


def bounds_chart(history: History, seconds: float) -> bytes:
    end = max(seconds, SHORTEST_AXIS, *(change["seconds"] for change in history))
    # A count can outgrow every machine number.
    history = [{**change, "value": float(min(change["value"], HIGHEST))} for change in history]
    with house_style():
        figure = Figure(figsize=(5.6, 2.9))
        axes = figure.add_axes((0.13, 0.13, 0.82, 0.8))
        for side in SIDE_COLOURS:
            if changes := [change for change in history if change["side"] == side]:
                _plot_side(axes, side, sorted(changes, key=lambda change: change["seconds"]), end)
        _style(axes, [change["value"] for change in history], end)
        return file_of(figure, "svg")


def _plot_side(axes: Axes, side: str, changes: History, end: float) -> None:
    times, values = [change["seconds"] for change in changes], [change["value"] for change in changes]
    colour = SIDE_COLOURS[side]
    axes.step([*times, end], [*values, values[-1]], where="post", color=colour, ls=SIDE_DASHES[side])
    for engine in dict.fromkeys(change["engine"] for change in changes):
        points = [(change["seconds"], change["value"]) for change in changes if change["engine"] == engine]
        axes.plot(
            *zip(*points, strict=True), marker_of(engine).code, color=colour, mec="white", ms=7, mew=0.5
        )


def _style(axes: Axes, values: Sequence[float], end: float) -> None:
    if max(values) > WIDEST_LINEAR_RATIO * max(1, min(values)):
        axes.set_yscale("symlog", linthresh=1, linscale=0.5)
        axes.yaxis.set_minor_locator(NullLocator())
        axes.set_ylim(min(values) * 0.6 or -0.3, max(values) * 1.6)
    else:
        room = max(1.2, (max(values) - min(values)) * 0.08, max(values) * 0.01)
        axes.set_ylim(min(values) - room, max(values) + room)
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.xaxis.set_major_locator(MaxNLocator(5))
    axes.set_xlim(-0.03 * end, 1.03 * end)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(palette.FRAME)
    axes.tick_params(length=0, pad=6, labelsize=11, labelcolor=palette.MUTED)
    axes.grid(axis="y", color=palette.GRID)
