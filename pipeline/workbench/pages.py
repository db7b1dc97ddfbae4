"""The site's rules, editor and game, rendered in memory for a server to hand out."""

from typing import Any
from urllib.parse import urlencode

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.settings import Settings
from gridproof.reports.site.catalogue import crosses_catalogue, packing_catalogue, start_of
from gridproof.reports.site.pages import Edition, assets, puzzle_pages, templates
from gridproof.reports.words import LANGUAGES, Words

PAGES = {"packing": "editor.html", "crosses": "game.html"}
# These suit any question that the page may go on to ask. `target`, for one, does not.
SETTINGS_CARRIED_OVER = ("engine", "time_limit", "random_seed", "threads", "beam_width", "memory_limit_mb")


def first_page(opened: Instance | None) -> str:
    if opened is None:
        return PAGES["packing"]
    if opened.puzzle.kind not in PAGES:
        raise InputError(f"instance {opened.name}: only {' and '.join(PAGES)} can be edited")
    return f"{PAGES[opened.puzzle.kind]}#{urlencode({'start': opened.name})}"


def served_files(opened: Instance | None) -> dict[str, str]:
    """The text of each file, by its path from the root."""
    server = {"objective": None, "is_symmetric": False, "settings": {"time_limit": Settings().time_limit}}
    catalogues = {"packing": packing_catalogue([]), "crosses": crosses_catalogue([])}
    catalogues = {kind: catalogue | {"server": server} for kind, catalogue in catalogues.items()}
    if opened is not None:
        catalogues[opened.puzzle.kind] |= _opening(opened)
    environment, site = templates(), Edition(None, [Words(language) for language in LANGUAGES])
    files = dict(assets(environment))
    for words in site.languages:
        files.update(puzzle_pages(environment, site, words, catalogues))
    return files


def _opening(instance: Instance) -> dict[str, Any]:
    start = start_of(instance.name, instance.title or instance.name, instance.puzzle.describe(), None)
    keys = {"time_limit": instance.settings.time_limit} | instance.describe()
    settings = {key: keys[key] for key in SETTINGS_CARRIED_OVER if key in keys}
    is_symmetric = keys.get("symmetry", "none") != "none"
    server = {"objective": keys["objective"], "is_symmetric": is_symmetric, "settings": settings}
    return {"starts": [start | {"is_offered": True}], "server": server}
