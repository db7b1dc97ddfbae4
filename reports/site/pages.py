"""The HTML pages of one language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gridproof.pipeline.config import Site
from gridproof.pipeline.instance import canonical_json, in_language
from gridproof.pipeline.results.fields import total_of
from gridproof.pipeline.results.wording import status_word
from gridproof.reports.pictures import crosses, packing, palette
from gridproof.reports.pictures.inline import inline_svg
from gridproof.reports.pictures.markings import Marking
from gridproof.reports.site import chart, climb, downloads, recheck, wording
from gridproof.reports.site.catalogue import can_play, crosses_catalogue, packing_catalogue
from gridproof.reports.site.entry import Background
from gridproof.reports.site.examples import SUBJECTS, examples, pentomino_question, subjects_of
from gridproof.reports.site.front import Front
from gridproof.reports.site.knowledge import Fact, Source
from gridproof.reports.site.reasons import reasons
from gridproof.reports.site.report import Report
from gridproof.reports.site.searched import duration, formats_solved, outcome, searched
from gridproof.reports.site.topics import Section, width_ruled_out
from gridproof.reports.words import Phrase, Words

# Pages are on one puzzle if they agree in these keys, whatever else they ask of it.
KEYS_OF_A_PUZZLE = ("puzzle", "board", "pieces", "sets", "seed", "final", "shift")
LONGEST_BESIDE_TEXT = 20  # cells
PLAY_PAGES = {"packing": "editor", "crosses": "game"}
EVIDENCE_IN_ORDER = (
    *("witness", "trivial", "checked-proof", "checked-dual"),
    *("exhaustive", "second", "tally", "uncertified", "solver-claim"),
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
        if any(report.confirmation for report in self.reports):
            kinds.add("second")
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


def page_of(report: Report) -> str:
    """Instances have a folder to themselves, so that no name can collide with the site's own files."""
    return f"instances/{report.name}.html"


def page_of_position(report: Report, number: int) -> str:
    return f"positions/{report.name}/{number}.html"


def is_long(report: Report) -> bool:
    """A long board takes the page's whole width, and on a phone it scrolls."""
    scene = report.presentation.board(report.question, None, detailed=False)
    return scene.width > LONGEST_BESIDE_TEXT and scene.width > 1.5 * scene.height


def definitions(report: Report) -> Iterable[Phrase]:
    """Of the words in the task and the rules."""
    return report.presentation.definitions(report.question, frozenset({Marking.RULES}))


def download_folder(report: Report) -> str:
    return f"files/{report.name}/"


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"svg": inline_svg, "url": quote, "in_language": in_language}
    environment.globals["play_pages"] = PLAY_PAGES
    modules = (chart, climb, crosses, downloads, packing, palette, recheck, wording)
    of_pages = (page_of, page_of_position, download_folder, can_play, is_long, reasons, width_ruled_out)
    of_runs = (duration, formats_solved, outcome, searched, status_word, total_of)
    for helper in (*modules, *of_pages, *of_runs, definitions, examples):
        environment.globals[helper.__name__.rpartition(".")[2]] = helper
    return environment


def pages(environment: Environment, site: Edition, words: Words) -> Iterator[tuple[str, str]]:
    """Each page's path from the root, and its HTML."""
    page = partial(_page, environment, site, words)
    yield page("index.html", "index.html", front=site.front)
    if site.sections:
        yield page("questions.html", "questions.html")
    catalogues = {"packing": packing_catalogue(site.reports), "crosses": crosses_catalogue(site.reports)}
    yield from puzzle_pages(environment, site, words, catalogues)
    for report in site.reports:
        yield page(page_of(report), f"{report.kind}.html", report=report, files=site.files[report.name])
        for number, position in enumerate(report.run.result.get("gallery", ()), 1):
            path = page_of_position(report, number)
            yield page(path, "position.html", report=report, position=position, number=number)


def puzzle_pages(
    environment: Environment, site: Edition, words: Words, catalogues: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    """The rules, the editor and the game."""
    page = partial(_page, environment, site, words)
    yield page("rules.html", "rules.html", pentominoes=pentomino_question())
    yield page("editor.html", "editor.html", catalogue=catalogues["packing"])
    yield page("game.html", "game.html", catalogue=catalogues["crosses"])


def assets(environment: Environment) -> Iterator[tuple[str, str]]:
    """The style sheets, scripts and icon: each one's path from the root, and its text."""
    for asset in (Path(__file__).parent / "static").glob("*.*"):
        yield f"assets/{asset.name}", asset.read_text(encoding="utf-8")
    yield "assets/palette.css", environment.get_template("palette.css").render()


def _page(
    environment: Environment, site: Edition, words: Words, path: str, template: str, **content: Any
) -> tuple[str, str]:
    """`home` leads from the page to its language's folder, and `root` to the site's."""
    full_path = site.folder_of(words) + path
    home, root = "../" * path.count("/"), "../" * full_path.count("/")
    html = environment.get_template(template).render(
        site=site, t=words, path=path, home=home, root=root, **content
    )
    return full_path, html
