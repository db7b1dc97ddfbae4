"""The config's topics: each gathers the questions that bear on one larger matter."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from gridproof.encodings.grid import Cell
from gridproof.pipeline.config.topics import Topic
from gridproof.pipeline.results.fields import total_of
from gridproof.reports.site.entry import Pricing
from gridproof.reports.site.prices import Prices, prices_picture
from gridproof.reports.site.quadrants import Quadrants, quadrants_picture
from gridproof.reports.site.rectangles import Rectangles, rectangles_among
from gridproof.reports.site.report import Report
from gridproof.reports.site.wording import estimate_of, evidence_in_short, in_short
from gridproof.reports.words import Phrase


class Headline(NamedTuple):
    """One line of "at a glance". Without a `report` it sums up one of the topic's tables."""

    topic: Topic
    heading: Literal["proved", "claimed", "open"]
    answer: Phrase
    details: Sequence[Phrase]
    report: Report | None = None


class Section:
    """A topic with its pages. `strips` has, for each shift, the widest strip that is ruled out."""

    def __init__(self, topic: Topic, reports: Sequence[Report], pricing: Pricing | None) -> None:
        self.topic, self._pricing = topic, pricing
        pages = [report for name in topic.instances for report in reports if _is_called(report, name)]
        self.members = [page for page in pages if not (page.is_hidden or page.is_spent_estimate)]
        ruled_out = sorted(filter(_rules_out_a_strip, self.members), key=_width_ruled_out)
        self.strips: dict[Cell, Report] = {tuple(report.question["shift"]): report for report in ruled_out}
        self.rectangles = rectangles_among(self.members, reports)
        self.listed = [page for page in pages if not (_rules_out_a_strip(page) or page.is_spent_estimate)]
        self.headlines = list(self._headlines())

    def __contains__(self, report: Report) -> bool:
        return any(_is_called(report, name) for name in self.topic.instances)

    def is_control(self, report: Report) -> bool:
        return any(_is_called(report, name) for name in self.topic.controls)

    def explains(self, report: Report) -> bool:
        """Whether the page rests on one of this topic's exhaustive searches."""
        searched = {fact.source.name for fact in report.known.chain if fact.evidence == "exhaustive"}
        return any(member.name in searched for member in self.members)

    @cached_property
    def quadrants(self) -> Quadrants | None:
        return quadrants_picture(self.members)

    @cached_property
    def prices(self) -> Prices | None:
        return prices_picture(self.members, self._pricing) if self._pricing else None

    @property
    def processor_seconds(self) -> float:
        return sum(total_of(report.run.result, "processor_seconds") for report in self.members)

    def _headlines(self) -> Iterator[Headline]:
        chosen = [one for name in self.topic.headlines for one in self.members if _is_called(one, name)]
        if chosen := chosen or list(filter(_grows_for_ever, self.members)):
            yield from (_headline_of(self.topic, report) for report in chosen)
        elif self.rectangles and self.rectangles.smallest:
            yield _smallest_rectangle(self.topic, self.rectangles)
        elif self.strips:
            details = [Phrase("growth.shifts_ruled_out", value=len(self.strips))]
            yield Headline(self.topic, "open", Phrase("growth.none_known"), details)
        elif self.members and self.members[0].run.instance.sweep is None:
            yield _headline_of(self.topic, self.members[0])


def _headline_of(topic: Topic, report: Report) -> Headline:
    heading = _heading(report.known.state != "open", [report])
    details = evidence_in_short(report.known.chain)
    if estimate := estimate_of(report):
        details.append(estimate.in_short)
    return Headline(topic, heading, in_short(report), details, report)


def _heading(is_closed: bool, rests_on: Sequence[Report]) -> Literal["proved", "claimed", "open"]:
    if not is_closed:
        return "open"
    return "claimed" if any(report.known.is_claimed for report in rests_on) else "proved"


def _smallest_rectangle(topic: Topic, table: Rectangles) -> Headline:
    assert table.smallest is not None
    board, state = table.smallest, "settled" if table.is_smallest_proved else "open"
    answer = Phrase("rectangles.board", width=board.width, height=board.height, cells=board.cells)
    chain = [fact for report in table.proof_of_smallest for fact in report.known.chain]
    heading = _heading(table.is_smallest_proved, table.proof_of_smallest)
    return Headline(topic, heading, answer, [Phrase(f"rectangles.{state}"), *evidence_in_short(chain)])


def _is_called(report: Report, name: str) -> bool:
    return name in (report.name, report.run.instance.sweep)


def _is_strip(report: Report) -> bool:
    return report.kind == "growth" and not report.question.get("wraps")


def _grows_for_ever(report: Report) -> bool:
    return _is_strip(report) and report.best is not None


def _rules_out_a_strip(report: Report) -> bool:
    return _is_strip(report) and report.known.state == "impossible"


def _width_ruled_out(report: Report) -> float:
    return width_ruled_out(report) or float("inf")


def width_ruled_out(report: Report) -> int | None:
    """None if the strip is ruled out at every width."""
    believed = () if report.overruled_by else report.run.bounds
    return None if any("width" not in fact.rules for fact in believed) else report.question.get("width")
