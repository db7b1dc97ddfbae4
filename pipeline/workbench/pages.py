"""The site's rules, editor and game, rendered in memory for a server to hand out."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from gridproof.pipeline.config import build_instance
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.records.best import load_records
from gridproof.pipeline.settings import Settings
from gridproof.pipeline.workbench.opening import PAGES, Opening
from gridproof.reports.site.catalogue import can_play, crosses_catalogue, packing_catalogue, start_of
from gridproof.reports.site.edition import Edition
from gridproof.reports.site.pages import assets, puzzle_pages, templates
from gridproof.reports.words import LANGUAGES, Words

# These suit any question that the page may go on to ask. `target`, for one, does not.
SETTINGS_CARRIED_OVER = ("engine", "time_limit", "random_seed", "threads", "beam_width", "memory_limit_mb")


def first_page(opened: Opening | None) -> str:
    if opened is None:
        return PAGES["packing"]
    return f"{PAGES[opened.instance.puzzle.kind]}#{urlencode({'start': _start(opened)['name']})}"


def served_files(opened: Opening | None, records: Path) -> dict[str, str]:
    """The text of each file, by its path from the root."""
    catalogues = {"packing": packing_catalogue([]), "crosses": crosses_catalogue([])}
    for catalogue in catalogues.values():
        catalogue["server"] = {"settings": {"time_limit": Settings().time_limit}}
    if opened:
        catalogues[opened.instance.puzzle.kind]["server"]["settings"] |= _settings(opened.instance)
    for opening in filter(None, [opened, *_recorded(records)]):
        catalogues[opening.instance.puzzle.kind]["starts"].append(_start(opening))
    environment, site = templates(), Edition(None, [Words(language) for language in LANGUAGES])
    files = dict(assets(environment))
    for words in site.languages:
        files.update(puzzle_pages(environment, site, words, catalogues))
    return files


def _settings(instance: Instance) -> dict[str, Any]:
    return {key: value for key, value in instance.describe().items() if key in SETTINGS_CARRIED_OVER}


def _start(opening: Opening) -> dict[str, Any]:
    """Many files are called puzzle.yaml, so the name has a digest: an old address opens no other puzzle."""
    start = start_of(*opening)
    return start | {"name": f"{start['name']}-{digest(start)[:8]}", "is_offered": True}


def _recorded(folder: Path) -> Iterator[Opening]:
    try:
        records = load_records(folder)
    except InputError as error:
        logging.getLogger(__name__).warning("note: the records are not offered. %s", error)
        return
    for record in records.values():
        instance = build_instance(record["question"], record["name"])
        if can_play(instance.puzzle):
            yield Opening(instance, record)
