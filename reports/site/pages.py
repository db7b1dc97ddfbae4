"""The HTML pages of one language."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gridproof.reports.pictures import crosses, packing, palette
from gridproof.reports.pictures.inline import inline_svg
from gridproof.reports.site import chart
from gridproof.reports.site.catalogue import crosses_catalogue, packing_catalogue
from gridproof.reports.site.downloads import Files
from gridproof.reports.site.examples import examples, pentomino_question
from gridproof.reports.site.front import Front
from gridproof.reports.site.questions import Topic
from gridproof.reports.site.report import Report
from gridproof.reports.site.searched import duration, searched
from gridproof.reports.site.standing import is_second_solution_shown, standing_of
from gridproof.reports.words import Words


class Site(NamedTuple):
    """With no `front`, it has only the pages that need no results."""

    title: str | None
    languages: Sequence[Words]
    reports: Sequence[Report] = ()
    front: Front | None = None
    files: Mapping[str, Files] = {}
    topics: Sequence[Topic] = ()

    def folder_of(self, words: Words) -> str:
        """The first language is at the root."""
        return "" if words is self.languages[0] else f"{words.language}/"


def page_of(report: Report) -> str:
    """Instances have a folder to themselves, so that no name can collide with the site's own files."""
    return f"instances/{report.name}.html"


def files_of(report: Report) -> str:
    return f"files/{report.name}/"


def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"svg": inline_svg, "url": quote}
    environment.globals |= {
        "chart": chart,
        "crosses": crosses,
        "packing": packing,
        "palette": palette,
        "page_of": page_of,
        "files_of": files_of,
        "duration": duration,
        "searched": searched,
        "standing_of": standing_of,
        "is_second_solution_shown": is_second_solution_shown,
    }
    return environment


def pages(environment: Environment, site: Site, words: Words) -> Iterator[tuple[str, str]]:
    """Each page's path from the root, and its HTML."""
    page = partial(_page, environment, site, words)
    yield page("index.html", "index.html", front=site.front)
    if site.topics:
        yield page("questions.html", "questions.html")
    catalogues = {"packing": packing_catalogue(site.reports), "crosses": crosses_catalogue(site.reports)}
    yield from puzzle_pages(environment, site, words, catalogues)
    for report in site.reports:
        yield page(page_of(report), f"{report.kind}.html", report=report, files=site.files[report.name])


def puzzle_pages(
    environment: Environment, site: Site, words: Words, catalogues: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    """The rules, the editor and the game."""
    page = partial(_page, environment, site, words)
    yield page("rules.html", "rules.html", examples=examples(), pentominoes=pentomino_question())
    yield page("editor.html", "editor.html", catalogue=catalogues["packing"])
    yield page("game.html", "game.html", catalogue=catalogues["crosses"])


def assets(environment: Environment) -> Iterator[tuple[str, str]]:
    """The style sheets, scripts and icon: each one's path from the root, and its text."""
    for asset in (Path(__file__).parent / "static").glob("*.*"):
        yield f"assets/{asset.name}", asset.read_text(encoding="utf-8")
    yield "assets/palette.css", environment.get_template("palette.css").render()


def _page(
    environment: Environment, site: Site, words: Words, path: str, template: str, **content: Any
) -> tuple[str, str]:
    """`home` leads from the page to its language's folder, and `root` to the site's."""
    full_path = site.folder_of(words) + path
    home, root = "../" * path.count("/"), "../" * full_path.count("/")
    html = environment.get_template(template).render(
        site=site, t=words, path=path, home=home, root=root, **content
    )
    return full_path, html
