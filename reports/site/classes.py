"""All the layouts of a finished count, as one picture for each class of like ones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.objectives import R
from gridproof.encodings.packing.rules import SYMMETRIES
from gridproof.encodings.puzzle import MAXIMISE, Answer
from gridproof.pipeline.verify import check
from gridproof.reports.site.knowledge.rules import rules_of
from gridproof.reports.site.report import Report
from gridproof.reports.site.wording import distinct_count


class Member(NamedTuple):
    answer: Answer
    symmetries: list[str]


class Classes(NamedTuple):
    counted_by: Report
    members: list[Member]


def classes_of(report: Report) -> Classes | None:
    """None unless several layouts were kept, and one of every class is among them."""
    puzzle = report.run.instance.puzzle
    held = max(report.run.answers, report.confirmation.answers if report.confirmation else (), key=len)
    if not (isinstance(puzzle, Packing) and puzzle.criterion.counts and report.figure and len(held) > 1):
        return None
    firsts: dict[Sequence[Placement], Answer] = {}
    for answer in (fact.answer for fact in held if fact.answer):
        firsts.setdefault(puzzle.symmetries.representative(puzzle.placements_in(answer)), answer)
    if len(held) != report.figure and len(firsts) != distinct_count(report):
        return None
    return Classes(report, [Member(answer, _symmetries(puzzle, answer)) for answer in firsts.values()])


def best_classes(report: Report, reports: Iterable[Report]) -> Classes | None:
    """Where the best r is settled: from a count of the layouts that reach it."""
    if not (report.known.is_settled and report.criterion.measure == R):
        return None
    limit = "r_at_least" if report.criterion.sense == MAXIMISE else "r_at_most"
    rules = {**rules_of(report.run.instance.puzzle), limit: report.known.value}
    counts = (one for one in reports if one.criterion.counts and rules_of(one.run.instance.puzzle) == rules)
    return next(filter(None, map(classes_of, counts)), None)


def _symmetries(puzzle: Packing, answer: Answer) -> list[str]:
    """The verifier decides, so that a label means just what the rule of that name means."""
    question = puzzle.describe()
    unfit = ("none",) if puzzle.has_twins else ("none", "central")
    names = [name for name in SYMMETRIES if name not in unfit and "lattice" not in question]
    return [name for name in names if check(question | {"symmetry": name}, answer).valid]
