"""The HTML pages of one language."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gridproof.pipeline.instance import in_language
from gridproof.pipeline.results.fields import total_of
from gridproof.pipeline.results.wording import status_word
from gridproof.reports.pictures import crosses, packing, palette
from gridproof.reports.pictures.inline import inline_svg
from gridproof.reports.pictures.markings import Marking
from gridproof.reports.site import chart, climb, downloads, recheck, wording
from gridproof.reports.site.catalogue import can_play, crosses_catalogue, packing_catalogue
from gridproof.reports.site.classes import best_classes, classes_of
from gridproof.reports.site.edition import PLAY_PAGES, Edition
from gridproof.reports.site.examples import examples, pentomino_question
from gridproof.reports.site.reasons import reasons
from gridproof.reports.site.report import Report
from gridproof.reports.site.searched import duration, formats_solved, outcome, searched
from gridproof.reports.site.topics import width_ruled_out
from gridproof.reports.words import Phrase, Words

LONGEST_BESIDE_TEXT = 20  # cells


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
    for helper in (*modules, *of_pages, *of_runs, best_classes, classes_of, definitions, examples):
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
