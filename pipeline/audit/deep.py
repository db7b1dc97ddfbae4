"""Repeats what a result claims with no certificate: by the second program, or else by a checked SAT proof."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path
from typing import Any

import platformdirs

from gridproof.pipeline.audit import proving
from gridproof.pipeline.audit.confirmation import (
    PROOF,
    Confirmation,
    Tally,
    claim_of,
    in_words,
    read_confirmation,
)
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.second.contract import Claim, Question, Search, UnsupportedError
from gridproof.pipeline.storage import read_json_object, write_json

Report = Callable[[str], None]
EVERY_PART = slice(None)
SHORTEST_SILENCE, LONGEST_SILENCE = 5, 30  # in seconds
FEW_ANSWERS = 1_000
CLUE_KEYS = {"row_counts", "column_counts", "require"}


def confirm_result(
    instance: Instance,
    result: Mapping[str, Any],
    folder: Path | None = None,
    report: Report = lambda _: None,
    *,
    share: slice = EVERY_PART,
    kept: Iterable[Confirmation] = (),
) -> Confirmation:
    """Searches that `share` of the parts. Processes with different shares may use one folder at once.

    Finished parts are saved in `folder`, and not searched again. Nor are those of `kept`. Whoever can write
    to that folder can forge a confirmation, so by default it is in the user's own cache.
    """
    question, claim = instance.puzzle.describe(), claim_of(instance, result)
    if claim is None:
        return Confirmation(question, {}, obstacle="no claim here rests on a search that left no certificate")
    folder = folder or platformdirs.user_cache_path("gridproof") / "confirmations" / digest([question, claim])
    report(f"Repeating the claim that {in_words(claim)}. {_expected_time(result)}")
    return Repetition(instance, result, claim, folder, report, share, list(kept)).confirmation()


def _expected_time(result: Mapping[str, Any]) -> str:
    seconds = result.get("processor_seconds") or result.get("seconds")
    if not isinstance(seconds, int | float) or not 0 <= seconds < 1e9:
        return "The result does not say how long its own run took."
    if seconds < 10:
        return "Its own run took only seconds, so expect under a minute."
    return f"Its own run took {_roughly(seconds)} on one core, so expect up to ten times that."


@dataclass(frozen=True)
class Repetition:
    instance: Instance
    result: Mapping[str, Any]
    claim: Claim
    folder: Path
    report: Report
    share: slice
    kept: list[Confirmation]

    def confirmation(self) -> Confirmation:
        question, refusals = self.instance.puzzle.describe(), []
        for count in self.kept:
            if bound := count.as_bound_on_r(question, self.claim):
                self.report("The second program's kept count of the layouts with a large r settles it.")
                self._save(bound)
                return bound
        for name, way in self._ways(question):
            try:
                return way()
            except UnsupportedError as error:
                refusals.append(f"by {name}, {error}")
        return Confirmation(question, self.claim, obstacle="; ".join(refusals))

    def _ways(self, question: Question) -> list[tuple[str, Callable[[], Confirmation]]]:
        """The likeliest to finish first."""
        from gridproof.pipeline.second.searches import COUNT, searches_for  # Numba is slow to load

        searches = searches_for(question, self.claim)
        ways: list[tuple[str, Callable[[], Confirmation]]] = [
            (f"the second program's {name}", partial(self._by_search, make))
            for name, make in searches.items()
        ]
        # A setter's puzzle has few answers, and few of its beginnings merge: SAT is done before the count.
        is_tiling = question.get("contact") == "any" and CLUE_KEYS.isdisjoint(question)
        suits_sat = COUNT in searches and not is_tiling and self.claim.get("count", 0) <= FEW_ANSWERS
        ways.insert(list(searches).index(COUNT) if suits_sat else len(ways), ("a SAT proof", self._by_proof))
        return ways

    def _by_proof(self) -> Confirmation:
        unproved = Confirmation(self.instance.puzzle.describe(), self.claim, parts=1, by=PROOF)
        if (earlier := self._with_earlier_work(unproved)).is_over:
            return earlier
        allowed = _roughly(proving.seconds_allowed(self.instance, self.claim))
        if self.share.start:
            raise UnsupportedError("it is not shared among jobs")
        self.report(f"The SAT solver looks for a proof, which is then checked. It is given {allowed}.")
        with _reporting(self.report, lambda _: "the SAT solver is at work"):
            confirmation = proving.prove(self.instance, self.result, self.claim)
        self._save(confirmation)
        return confirmation

    def _by_search(self, make: Callable[[Question, Claim], Search]) -> Confirmation:
        question = self.instance.puzzle.describe()
        with _reporting(self.report, lambda _: "the second program is being set up"):
            search = make(question, self.claim)
        confirmation = self._with_earlier_work(Confirmation(question, self.claim, search.plan, search.parts))
        parts = [part for part in range(search.parts)[self.share] if part not in confirmation.finished]
        if confirmation.is_over or not parts:
            return confirmation
        saved = f". Each of its {search.parts} parts is saved as it ends" if search.parts > 1 else ""
        self.report(f"The second program {search.method}{saved}.")
        before = len(confirmation.finished)

        def status(seconds: float) -> str:
            ended = len(confirmation.finished)
            done = (ended - before + search.done) / len(parts)
            if not 0 < done < 1:
                return "the second program is at work"
            share, left = (ended + search.done) / search.parts, seconds / done - seconds
            return f"about {share:.0%} is searched, with {_roughly(left)} to go"

        with _reporting(self.report, status):
            for part in parts:
                confirmation = confirmation.joined(_search_part(search, confirmation, part))
                self._save(confirmation)
                if confirmation.is_over:
                    break
        return confirmation

    def _with_earlier_work(self, confirmation: Confirmation) -> Confirmation:
        return reduce(Confirmation.joined, (*self.kept, *saved_in(self.folder)), confirmation)

    def _save(self, confirmation: Confirmation) -> None:
        search = digest([confirmation.question, confirmation.claim, confirmation.plan])[:16]
        self.folder.mkdir(parents=True, exist_ok=True)
        write_json(self.folder / f"share-{self.share.start or 0}-{search}.json", confirmation.describe())


def saved_in(folder: Path) -> list[Confirmation]:
    saved = (read_confirmation(read_json_object(path)) for path in sorted(folder.glob("share-*.json")))
    return [confirmation for confirmation in saved if confirmation]


def _search_part(search: Search, confirmation: Confirmation, part: int) -> Confirmation:
    started = time.process_time()
    positions, count, count_distinct, answers = search.run(part)
    search.done = 0
    tally = Tally(positions, round(1000 * (time.process_time() - started)), count, count_distinct)
    return replace(confirmation, finished={part: tally}, answers=answers)


@contextmanager
def _reporting(report: Report, status: Callable[[float], str]) -> Iterator[None]:
    """Reports the status, given the seconds so far, at ever longer intervals."""
    has_ended, started = threading.Event(), time.monotonic()

    def keep_reporting() -> None:
        seconds = 0.0
        while not has_ended.wait(min(max(SHORTEST_SILENCE, seconds), LONGEST_SILENCE)):
            seconds = time.monotonic() - started
            report(f"After {_roughly(seconds).removeprefix('about ')}: {status(seconds)}.")

    threading.Thread(target=keep_reporting, daemon=True).start()
    try:
        yield
    finally:
        has_ended.set()


def _roughly(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {max(1, seconds):.0f} s"
