"""What every page knows of the site as a whole."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from gridproof.pipeline.config import Site
from gridproof.pipeline.instance import canonical_json, in_language
from gridproof.reports.site import downloads
from gridproof.reports.site.catalogue import can_play
from gridproof.reports.site.entry import Background
from gridproof.reports.site.examples import SUBJECTS, subjects_of
from gridproof.reports.site.front import Front
from gridproof.reports.site.knowledge import Fact, Source
from gridproof.reports.site.report import Report
from gridproof.reports.site.topics import Section
from gridproof.reports.words import Words

# Pages are on one puzzle if they agree in these keys, whatever else they ask of it.
KEYS_OF_A_PUZZLE = ("puzzle", "lattice", "board", "pieces", "sets", "seed", "final", "shift")
PLAY_PAGES = {"packing": "editor", "crosses": "game"}
EVIDENCE_IN_ORDER = (
    *("witness", "trivial", "checked-proof", "checked-dual"),
    *("exhaustive", "second", "sat-proof", "tally", "uncertified", "solver-claim"),
)


@dataclass(frozen=True)
class Edition:
    """The site in one language. With no `front`, it has only the pages that need no results."""

    background: Background | None
    languages: Sequence[Words]
    reports: Sequence[Report] = ()
    front: Front | None = None
    files: Mapping[str, downloads.Files] = field(default_factory=dict)
    sections: Sequence[Section] = ()

    @property
    def config(self) -> Site:
        return self.background.site if self.background else Site()

    @cached_property
    def kinds(self) -> set[str]:
        """The puzzles, and the parts of their rules, that the page of rules explains."""
        return subjects_of(self.reports) if self.front else set(SUBJECTS)

    @cached_property
    def playable(self) -> list[str]:
        """The pages on which one of the site's puzzles can be played."""
        kinds = {report.kind for report in self.reports if can_play(report.run.instance.puzzle)}
        return [page for kind, page in PLAY_PAGES.items() if kind in kinds or not self.front]

    @cached_property
    def evidence(self) -> list[str]:
        """The kinds that some page rests on."""
        kinds = {fact.evidence for report in self.reports for fact in report.known.chain}
        kinds.update(report.confirmation.source.origin for report in self.reports if report.confirmation)
        return [kind for kind in EVIDENCE_IN_ORDER if kind in kinds]

    def title(self, words: Words) -> str:
        return in_language(self.config.title, words.language) or words("site.title")

    def intro(self, words: Words) -> str:
        """Without the author's own, a sentence for each kind of puzzle that the site has."""
        if own := in_language(self.config.intro, words.language):
            return own
        keys = [f"intro.{kind}" for kind in PLAY_PAGES if kind in self.kinds]
        if any(not report.is_hidden for report in self.reports):
            keys.append("intro.results")
        return " ".join(map(words, keys))

    def folder_of(self, words: Words) -> str:
        """The first language is at the root."""
        return "" if words is self.languages[0] else f"{words.language}/"

    def report_behind(self, source: Source, fact: Fact | None = None) -> Report | None:
        """A record has no page of its own, so it is sought on a page of the question that `fact` is about."""
        if source.origin != "record":
            return self._by_name.get(source.name)
        return next((one for one in self.reports if fact and one.puzzle_hash == fact.puzzle_hash), None)

    def others_on_the_puzzle(self, report: Report) -> list[Report]:
        """The other runs of its question, and then the first page of each other question."""
        pages = self._by_puzzle[_puzzle_key(report)]
        firsts = {page.puzzle_hash: page for page in reversed(pages)}
        same = [page for page in pages if page.puzzle_hash == report.puzzle_hash and page is not report]
        firsts.pop(report.puzzle_hash, None)
        return same + [page for page in pages if firsts.get(page.puzzle_hash) is page]

    @cached_property
    def _by_name(self) -> dict[str, Report]:
        return {report.name: report for report in self.reports}

    @cached_property
    def _by_puzzle(self) -> dict[str, list[Report]]:
        groups = defaultdict(list)
        for report in self.reports:
            if not report.is_spent_estimate:
                groups[_puzzle_key(report)].append(report)
        return groups


def _puzzle_key(report: Report) -> str:
    return canonical_json([report.question.get(key) for key in KEYS_OF_A_PUZZLE])
