"""The two charts, as SVG: a run's bounds over time, and the values of a sweep.

They have no words but the names in a config, so one chart serves every language. The page has the key.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from markupsafe import Markup, escape

from gridproof.reports.pictures import palette
from gridproof.reports.site.report import Report

History = Sequence[Mapping[str, Any]]

SIDE_COLOURS = {"lower": palette.SEARCHED[0].fill, "upper": palette.SEARCHED[1].outline}
SIDE_DASHES = {"lower": "solid", "upper": "dashed"}
GLYPHS = {"search": "●", "sat": "■", "ilp": "▲", "dual": "◆", "counting": "▼"}
WIDTH, HEIGHT = 560, 290
LEFT, TOP, RIGHT, BOTTOM = 85, 30, 530, 236
UNDER_THE_AXIS = 274
INTERVALS = 4
WIDEST_LINEAR_RATIO = 50
SHORTEST_AXIS = 0.1  # seconds
LABEL_ROOM = 60  # the width that one name needs
MOST_BOARDS_NAMED = 8


def glyph_of(engine: str) -> str:
    return GLYPHS.get(engine, "★")


class _ValueAxis:
    """It is logarithmic if the values span too much for a linear one. A count can outgrow any float."""

    def __init__(self, values: Sequence[int]) -> None:
        least, most = min(values), max(values)
        self.is_linear = least < 0 or most <= WIDEST_LINEAR_RATIO * max(1, least)
        self.least, self.most = self._scaled(least), self._scaled(max(most, least + 1 + abs(least) // 1000))

    def y(self, value: int) -> float:
        share = (self._scaled(value) - self.least) / (self.most - self.least or 1)
        return round(BOTTOM - (BOTTOM - TOP) * float(share), 1)

    def marks(self) -> Iterator[str]:
        steps = (self.least + (self.most - self.least) * step / INTERVALS for step in range(INTERVALS + 1))
        for value in sorted({round(step if self.is_linear else step.exp() - 1) for step in steps}):
            yield f'<path d="M{LEFT} {self.y(value)}H{RIGHT}" stroke="{palette.GRID}"/>'
            yield _text(LEFT / 2, self.y(value), f"{Decimal(value):.1e}" if value >= 10**6 else str(value))

    def _scaled(self, value: int) -> Decimal:
        return Decimal(value) if self.is_linear else (Decimal(value) + 1).ln()


def bounds_chart(history: History, seconds: float) -> str:
    """Each step has the mark of the engine that made it, and the engine's name where it took over."""
    axis = _ValueAxis([step["value"] for step in history])
    end = max(seconds, SHORTEST_AXIS, *(step["seconds"] for step in history))
    marks = list(axis.marks())
    for tick in range(INTERVALS + 1):
        rounded = float(f"{end * tick / INTERVALS:.2g}")
        marks.append(_text(_across(tick / INTERVALS), UNDER_THE_AXIS, f"{rounded:g}"))
    for side in SIDE_COLOURS:
        steps = sorted((step for step in history if step["side"] == side), key=lambda step: step["seconds"])
        points = [(_across(step["seconds"] / end), axis.y(step["value"])) for step in steps]
        if steps:
            marks += _staircase(side, points, [step["engine"] for step in steps])
    return _svg(marks) + "\n"


def _staircase(side: str, points: Sequence[tuple[float, float]], engines: Sequence[str]) -> Iterator[str]:
    colour, dashes = SIDE_COLOURS[side], "6 4" if SIDE_DASHES[side] == "dashed" else "none"
    path = "M{} {}".format(*points[0]) + "".join(f"H{x}V{y}" for x, y in points[1:]) + f"H{RIGHT}"
    yield f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>'
    named: list[tuple[float, float]] = []
    for (x, y), engine, before in zip(points, engines, (None, *engines), strict=False):
        yield _text(x, y, glyph_of(engine), colour)
        has_room = all(abs(x - u) > LABEL_ROOM or abs(y - v) > LABEL_ROOM / 4 for u, v in named)
        if engine != before and has_room:
            named.append((x, y))
            yield _text(min(x + LABEL_ROOM / 3, RIGHT), y + (15 if side == "lower" else -15), engine, colour)


def sweep_plot(members: Sequence[Report], title: str) -> Markup:
    """Each board's best value or count, with its proven range while that is open."""
    bounds = [[bound.value for bound in (one.known.lower, one.known.upper) if bound] for one in members]
    axis = _ValueAxis([value for some in bounds for value in some])
    marks, colour = list(axis.marks()), SIDE_COLOURS["lower"]
    for number, (member, ends) in enumerate(zip(members, bounds, strict=True)):
        x, known = _across((number + 0.5) / len(members)), member.known
        if number % math.ceil(len(members) / MOST_BOARDS_NAMED) == 0:
            marks.append(_text(x, UNDER_THE_AXIS, member.name.rpartition("-")[2].replace("x", "×")))
        if known.refutation:
            marks.append(_text(x, BOTTOM + 15, "×", palette.MISTAKE))
        if known.state == "open" and ends:
            low = axis.y(known.lower.value) if known.lower else BOTTOM + 8
            high = axis.y(known.upper.value) if known.upper else TOP - 16
            marks.append(f'<path d="M{x} {low}V{high}" stroke="{colour}" stroke-width="2" opacity="0.5"/>')
        value = known.lower.value if member.criterion.counts and known.lower else known.value
        if value is not None:
            paint = (
                f'fill="{colour if known.is_proved else palette.WHITE}" stroke="{colour}" stroke-width="2"'
            )
            marks.append(f'<circle cx="{x}" cy="{axis.y(value)}" r="5" {paint}/>')
    return Markup(_svg(marks, f' role="img" aria-label="{escape(title)}"'))


def _across(share: float) -> float:
    return round(LEFT + (RIGHT - LEFT) * share, 1)


def _svg(marks: Iterable[str], attributes: str = "") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" '
        f'font-size="14" text-anchor="middle" style="background:{palette.WHITE}"{attributes}>'
        f"{''.join(marks)}</svg>"
    )


def _text(x: float, y: float, text: str, colour: str = palette.MUTED) -> str:
    return f'<text x="{x}" y="{y}" dominant-baseline="central" fill="{colour}">{escape(text)}</text>'
