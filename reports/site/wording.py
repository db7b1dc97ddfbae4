"""What is known about a question, in words. Every page, card and table takes them from here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridproof.reports.site.knowledge import Fact
from gridproof.reports.site.knowledge.facts import CONFIRMERS, WITHOUT_CERTIFICATE
from gridproof.reports.site.knowledge.rules import is_within, rules_of
from gridproof.reports.site.report import Report
from gridproof.reports.words import SUPERSCRIPTS, Phrase, Rough


class Link(NamedTuple):
    """One link of the chain of evidence: a claim about the question, and the facts that show it."""

    claim: Phrase
    facts: Sequence[Fact]


class Estimate(NamedTuple):
    in_short: Phrase
    in_full: Phrase


def status(report: Report) -> str:
    """The word on a question's badge."""
    known, criterion = report.known, report.criterion
    if known.state in ("settled", "impossible") and known.is_claimed:
        return "claimed"
    if known.is_settled and not criterion.sense:
        return "counted" if criterion.counts else "solved"
    return known.state


def best_known(report: Report) -> Phrase:
    known = report.known
    if known.is_hidden:
        return Phrase("hidden.answer")
    if known.refutation:
        return Phrase("ours.none")
    if report.figure is not None:
        return Phrase("ours.number", value=report.figure)
    if known.lower and report.criterion.counts:
        return Phrase("ours.so_far", value=known.lower.value)
    return Phrase("ours.found" if known.witness else "ours.nothing")


def proven_range(report: Report) -> Phrase | None:
    ends = _ends(report)
    return Phrase("range.claimed", range=ends) if ends and report.known.is_claimed else ends


def _ends(report: Report) -> Phrase | None:
    lower, upper = report.known.lower, report.known.upper
    if lower is None:
        return None if upper is None else Phrase("range.at_most", upper=upper.value)
    if upper is None:
        return Phrase("range.at_least", lower=lower.value)
    key = "range.exactly" if lower.value == upper.value else "range.between"
    return Phrase(key, lower=lower.value, upper=upper.value)


def in_short(report: Report) -> Phrase:
    """The whole answer in a few words, such as "r = 5" or "10 to 12"."""
    if report.known.is_settled and report.figure is not None:
        return Phrase(f"{report.objective_key}.value", value=report.figure)
    return proven_range(report) or best_known(report)


def distinct_count(report: Report) -> int | None:
    own = [fact.distinct for fact in report.known.chain if fact.puzzle_hash == report.puzzle_hash]
    return next(filter(None, own), None) if report.known.is_settled else None


def estimate_of(report: Report) -> Estimate | None:
    """None once the count is finished, or if it lies outside the proven range."""
    known, estimate = report.known, report.estimate
    if estimate is None or known.state != "open":
        return None
    least = known.lower.value if known.lower else 0
    most = known.upper.value if known.upper else float("inf")
    value = estimate["value"]
    if (estimate.get("high") or value) < least or most < (estimate.get("low") or value):
        return None

    def within_range(figure: float) -> int | Rough:
        rounded = float(f"{figure:.1e}")
        return least if rounded < least else int(most) if rounded > most else Rough(figure)

    # Without its passes' totals, nobody can tell whether a few layouts carried an interval.
    if estimate.get("low") is None or "totals" not in estimate:
        rounded = round(float(f"{value:.0e}"))
        rough = _with_one_digit(rounded) if least <= rounded <= most else within_range(value)
        why = "estimate.no_interval" if estimate.get("low") is None else "estimate.unchecked"
        return Estimate(Phrase("ours.rough_estimate", value=rough), Phrase(why, value=rough))
    figures = {key: within_range(estimate[key]) for key in ("value", "low", "high")}
    in_full = Phrase("estimate.text", percent=round(100 * estimate["confidence"], 1), **figures)
    return Estimate(Phrase("ours.estimate", value=figures["value"]), in_full)


def _with_one_digit(number: int) -> int | Phrase:
    digit, _, exponent = f"{number:.0e}".partition("e+")
    power = Phrase("number.power", digit=digit, exponent=exponent.lstrip("0").translate(SUPERSCRIPTS))
    return number if number < 10**6 else power


def explanation(report: Report) -> Phrase:
    known, counts = report.known, report.criterion.counts
    if status(report) in ("hidden", "claimed"):
        case = status(report)
    elif known.refutation:
        case = "impossible"
    elif known.is_settled and counts:
        case = "unique" if report.figure == 1 else "counted"
    elif known.is_settled:
        case = "exists" if known.value is None else "best"
    elif counts and known.lower:
        case = "several" if report.run.is_not_unique else "uncounted"
    else:
        case = "unproved" if known.witness else "nothing"
    return Phrase(f"explanation.{case}")


def comparison(report: Report) -> str | None:
    """With the published value: `matches`, `beats`, or None."""
    published = report.published.value if report.published else None
    if not isinstance(published, int) or report.figure is None:
        return None
    if published == report.figure:
        return "matches"
    return "beats" if report.criterion.sense * (report.figure - published) > 0 else None


def evidence_in_short(chain: Sequence[Fact]) -> list[Phrase]:
    kinds = dict.fromkeys(fact.evidence for fact in chain)
    return [Phrase(f"evidence.{kind}.short") for kind in (*kinds, *confirmers(chain))]


def confirmers(chain: Sequence[Fact]) -> list[str]:
    """Empty unless they have repeated every step of the chain that left no certificate."""
    searches = [fact for fact in chain if fact.evidence in WITHOUT_CERTIFICATE]
    repeats = [fact for fact in searches if fact.source.origin in CONFIRMERS]
    firsts = {fact.puzzle_hash for fact in searches if fact not in repeats}
    is_confirmed = firsts == {fact.puzzle_hash for fact in repeats}
    return list(dict.fromkeys(fact.source.origin for fact in repeats)) if is_confirmed else []


def links(report: Report) -> Iterator[Link]:
    known = report.known
    if known.refutation:
        yield Link(Phrase("ours.none"), known.refutation)
    if known.witness and not report.criterion.sense:
        yield Link(Phrase("ours.found"), [known.witness])
    for side, bound in (("lower", known.lower), ("upper", known.upper)):
        if bound is None:
            continue
        is_reached = bound.chain[0].says == "answer"
        if report.criterion.counts and (is_reached or (side == "lower" and _is_one_count(report))):
            continue  # the link before or after says the same
        claim = "exactly" if _is_one_count(report) else side
        yield Link(
            Phrase(f"chain.{claim}", value=bound.value), known.chain[:1] if is_reached else bound.chain
        )


def _is_one_count(report: Report) -> bool:
    lower, upper = report.known.lower, report.known.upper
    if not (report.criterion.counts and lower and upper and report.known.is_settled):
        return False
    return lower.chain[0].source == upper.chain[0].source


def inference(fact: Fact, report: Report) -> list[Phrase]:
    """What a fact about another question says, and why it holds here. Empty for one about this question."""
    if fact.puzzle_hash == report.puzzle_hash:
        return []
    if fact.says == "answer":
        return [Phrase("chain.carried")]
    if fact.says == "lower" and fact.puzzle.criterion.counts:
        rule = "narrower"
    else:
        rule = "wider" if is_within(rules_of(report.run.instance.puzzle), fact.rules) else "r_ruled_out"
    return [Phrase(f"chain.there.{fact.says}", value=fact.value), Phrase(f"chain.{rule}")]
