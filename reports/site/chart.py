"""Both bounds over time. The chart has no words, so one file serves every language; the page has the key."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gridproof.reports.pictures import palette

History = Sequence[Mapping[str, Any]]

SIDE_COLOURS = {"lower": palette.SEARCHED[0].fill, "upper": palette.SEARCHED[1].outline}
SIDE_DASHES = {"lower": "solid", "upper": "dashed"}
GLYPHS = {"search": "●", "sat": "■", "ilp": "▲", "dual": "◆", "counting": "▼"}
WIDTH, HEIGHT = 560, 290
LEFT, TOP, RIGHT, BOTTOM = 85, 24, 530, 244
INTERVALS = 4
WIDEST_LINEAR_RATIO = 50
SHORTEST_AXIS = 0.1
HIGHEST = 10**250  # a count can outgrow every machine number


def glyph_of(engine: str) -> str:
    return GLYPHS.get(engine, "★")


class _Axes:
    """Values are on a logarithmic scale if they span too much for a linear one."""

    def __init__(self, history: History, seconds: float) -> None:
        values = [min(change["value"], HIGHEST) for change in history]
        self.end = max(seconds, SHORTEST_AXIS, *(change["seconds"] for change in history))
        self.is_linear = max(values) <= WIDEST_LINEAR_RATIO * max(1, min(values))
        self.least, self.most = self._scaled(min(values)), self._scaled(max(*values, min(values) + 1))

    def x(self, seconds: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * seconds / self.end, 1)

    def y(self, value: int) -> float:
        share = (self._scaled(value) - self.least) / (self.most - self.least or 1)
        return round(BOTTOM - (BOTTOM - TOP) * share, 1)

    def value_ticks(self) -> list[int]:
        steps = (self.least + (self.most - self.least) * step / INTERVALS for step in range(INTERVALS + 1))
        return sorted({round(step if self.is_linear else math.sinh(step)) for step in steps})

    def _scaled(self, value: int) -> float:
        return float(min(value, HIGHEST)) if self.is_linear else math.asinh(min(value, HIGHEST))


def bounds_chart(history: History, seconds: float) -> str:
    """As SVG."""
    axes = _Axes(history, seconds)
    marks = [*_frame(axes), *(mark for side in SIDE_COLOURS for mark in _side(axes, side, history))]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" '
        f'font-size="14" text-anchor="middle" style="background:{palette.WHITE}">{"".join(marks)}</svg>\n'
    )


def _frame(axes: _Axes) -> Iterator[str]:
    for value in axes.value_ticks():
        yield f'<path d="M{LEFT} {axes.y(value)}H{RIGHT}" stroke="{palette.GRID}"/>'
        yield _text(LEFT / 2, axes.y(value), f"{value:.2g}" if value >= 10**6 else str(value), palette.MUTED)
    for step in range(INTERVALS + 1):
        seconds = axes.end * step / INTERVALS
        yield _text(axes.x(seconds), (BOTTOM + HEIGHT) / 2, f"{float(f'{seconds:.2g}'):g}", palette.MUTED)


def _side(axes: _Axes, side: str, history: History) -> Iterator[str]:
    changes = sorted((change for change in history if change["side"] == side), key=lambda one: one["seconds"])
    points = [(axes.x(change["seconds"]), axes.y(change["value"])) for change in changes]
    if not points:
        return
    path = "M{} {}".format(*points[0]) + "".join(f"H{x}V{y}" for x, y in points[1:]) + f"H{RIGHT}"
    dashes = "6 4" if SIDE_DASHES[side] == "dashed" else "none"
    stroke = f'stroke="{SIDE_COLOURS[side]}" stroke-width="2" stroke-dasharray="{dashes}"'
    yield f'<path d="{path}" fill="none" {stroke}/>'
    for (x, y), change in zip(points, changes, strict=True):
        yield _text(x, y, glyph_of(change["engine"]), SIDE_COLOURS[side])


def _text(x: float, y: float, text: str, colour: str) -> str:
    return f'<text x="{x}" y="{y}" dominant-baseline="central" fill="{colour}">{text}</text>'
