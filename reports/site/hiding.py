"""`solution: hidden`: the evidence that the site must not be built from.

It is taken away before anything is inferred, drawn or written, so no page has to remember to keep a secret.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import normalised
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.objectives import R
from gridproof.encodings.puzzle import MAXIMISE, Puzzle
from gridproof.pipeline.certificates import certificate_files
from gridproof.pipeline.instance import Instance, Settings
from gridproof.reports.site.entry import Background, Entry
from gridproof.reports.site.evidence import Evidence
from gridproof.reports.site.knowledge import Fact, Knowledge, Known
from gridproof.reports.site.knowledge.bounds import Bounds
from gridproof.reports.site.knowledge.facts import answers_in
from gridproof.reports.site.knowledge.rules import family_of, rules_of, with_any_r
from gridproof.reports.site.knowledge.witnesses import in_every_guise
from gridproof.reports.site.run import Run, run_of


def without_secrets(evidence: Evidence) -> Evidence:
    """A hidden run becomes its bare puzzle. Of a question that gives one away, nothing is left."""
    secrets = [run.instance for run in evidence.runs if run.is_hidden and not run.entry.is_spare]
    if not secrets:
        return evidence
    withheld = {secret.puzzle_hash for secret in secrets}
    knowledge, others = Knowledge(evidence.facts), _facts_by_question(evidence, withheld)
    for secret in secrets:
        known = knowledge.about(secret.puzzle)
        withheld.update(
            _with_its_answer(secret, known, others),
            _with_its_bound(secret.puzzle, known, others),
            (run.instance.puzzle_hash for run in evidence.runs if _betrays(run, secret.puzzle, known)),
        )
    runs = [
        _bare(run) if run.is_hidden else run
        for run in evidence.runs
        if (not run.entry.is_spare if run.is_hidden else run.instance.puzzle_hash not in withheld)
    ]
    return Evidence(
        runs,
        {key: record for key, record in evidence.records.items() if key not in withheld},
        {key: search for key, search in evidence.confirmations.items() if key not in withheld},
    )


def without_summaries(background: Background, secret: Sequence[Run]) -> Background:
    """What the author says of a topic or a sweep as a whole goes, if one of these runs is part of it."""
    names = {name for run in secret for name in (run.entry.name, run.instance.sweep)}
    topics = tuple(
        topic if names.isdisjoint(topic.instances) else replace(topic, answer=None, picture=None)
        for topic in background.site.topics
    )
    sweeps = {
        name: replace(sweep, published=None) if name in names else sweep
        for name, sweep in background.sweeps.items()
    }
    return replace(background, site=replace(background.site, topics=topics), sweeps=sweeps)


def _bare(run: Run) -> Run:
    """The published value goes too, and so do the settings, such as `target`. `stop_after` sets the task."""
    settings = Settings(stop_after=run.instance.settings.stop_after)
    instance = replace(run.instance, settings=settings, published=None)
    return run_of(Entry(run.entry.name, None, run.entry.folder, instance))


def _facts_by_question(evidence: Evidence, skipped: set[str]) -> dict[str, list[Fact]]:
    """All that the site would show of each question, with the answers that are not its best."""
    facts = {key: [record.fact] for key, record in evidence.records.items()}
    for key, search in evidence.confirmations.items():
        facts.setdefault(key, []).extend(search.facts)
    for run in evidence.runs:
        if run.instance.puzzle_hash not in skipped:
            gallery = answers_in(run.instance.puzzle, run.result.get("gallery", ()), run.source)
            facts.setdefault(run.instance.puzzle_hash, []).extend([*run.answers, *gallery, *run.bounds])
    return {key: some for key, some in facts.items() if key not in skipped}


def _with_its_answer(secret: Instance, known: Known, others: Mapping[str, Sequence[Fact]]) -> Iterator[str]:
    """Those with an answer that a reader could hand in. Where a number is asked, no one layout is that."""
    criterion = secret.puzzle.criterion
    if criterion.counts and secret.settings.stop_after is None and known.lower and known.lower.value > 1:
        return
    for key, facts in others.items():
        for answer in in_every_guise(secret.puzzle, [fact for fact in facts if fact.says == "answer"]):
            if known.value is None or criterion.sense * ((answer.value or 0) - known.value) >= 0:
                yield key
                break


def _betrays(run: Run, secret: Puzzle, known: Known) -> bool:
    """In some way other than by an answer or a bound that its page shows."""
    other = run.instance.puzzle
    if isinstance(secret, Crosses) and isinstance(other, Crosses) and run.result.get("census"):
        # A census has the size and the symmetry of every complete position of a seed.
        is_same_seed = normalised(other.seed) in SQUARE.orientations(secret.seed)
        if is_same_seed and not secret.criterion.takes_any_answer:
            return True
    if other.criterion.counts and certificate_files(run.result) and known.witness:
        # The formula behind a count's proof excludes each answer in turn, and so spells them all out.
        has_one_answer = not secret.criterion.counts or (known.lower and known.lower.value == 1)
        if has_one_answer and any(in_every_guise(other, [replace(known.witness, puzzle=secret)])):
            return True
    return _is_limited_at(other, secret, known.value)


def _is_limited_at(other: Puzzle, secret: Puzzle, best: int | None) -> bool:
    """To ask for that very r, or for one better, names it."""
    if best is None or secret.criterion.measure != R:
        return False
    key = "r_at_least" if secret.criterion.sense == MAXIMISE else "r_at_most"
    rules = rules_of(other)
    is_same_puzzle = with_any_r(rules) == with_any_r(rules_of(secret))
    return is_same_puzzle and rules.get(key) in (best, best + secret.criterion.sense)


def _with_its_bound(puzzle: Puzzle, known: Known, others: Mapping[str, Sequence[Fact]]) -> Iterator[str]:
    """Those from which its very value or count follows, or that it has no answer."""
    family = family_of(rules_of(puzzle))
    owners = {
        fact: key
        for key, facts in others.items()
        for fact in facts
        if _is_news(fact) and family_of(fact.rules) == family
    }
    while telling := {
        owners[fact] for fact in _telling(Bounds(puzzle, list(owners)), known) if fact in owners
    }:
        yield from telling
        owners = {fact: key for fact, key in owners.items() if key not in telling}


def _is_news(fact: Fact) -> bool:
    """That r is at least 0, say, tells a reader nothing."""
    return fact.says == "none" or (fact.says != "answer" and fact.evidence != "trivial")


def _telling(bounds: Bounds, known: Known) -> Iterator[Fact]:
    yield from bounds.refutation()
    counts = bounds.puzzle.criterion.counts
    figure = (known.lower and known.lower.value) if counts else known.value
    for bound in bounds.of_count(None) if counts else bounds.of_value(None):
        if bound and bound.value == figure:
            yield from bound.chain
