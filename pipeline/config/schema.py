"""The JSON Schema of a config or an instance file, and the manual's tables, from the keys' declarations."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from gridproof.pipeline.config import files, presentation, topics
from gridproof.pipeline.config.instances import PUZZLE_KEY, READERS_BY_PUZZLE
from gridproof.pipeline.keys import Key, Keys, section
from gridproof.pipeline.settings import SETTINGS

TABLES: dict[str, Keys] = {
    "config": files.CONFIG_KEYS,
    "site": files.SITE_KEYS,
    "topic": topics.KEYS,
    "instance": PUZZLE_KEY | presentation.KEYS,
    "settings": SETTINGS,
    **{name: reader.KEYS for name, reader in READERS_BY_PUZZLE.items()},
    **{f"{name}-sweep": reader.SWEEP_KEYS for name, reader in READERS_BY_PUZZLE.items()},
}


def config_schema() -> dict[str, Any]:
    forms = [section("config", files.CONFIG_KEYS), *map(_instance_form, READERS_BY_PUZZLE)]
    (config, *instances), definitions = msgspec.json.schema_components(forms, ref_template="#/$defs/{name}")
    for definition in definitions.values():
        definition["additionalProperties"] = False
    instance = {"$ref": "#/$defs/instance"}
    definitions["config"]["properties"]["instances"]["additionalProperties"] = instance
    definitions["instance"] = {"type": "object", "required": ["puzzle"], "allOf": list(_cases(instances))}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A gridproof config, or one instance",
        "$defs": definitions,
        "if": {"required": ["puzzle"]},
        "then": instance,
        "else": config,
    }


def _instance_form(puzzle: str) -> Any:
    settings = {name: key for name, key in SETTINGS.items() if key.puzzle in (None, puzzle)}
    own = {name: key._replace(hint=None) for name, key in READERS_BY_PUZZLE[puzzle].KEYS.items()}
    return section(puzzle, PUZZLE_KEY | presentation.KEYS | own | settings)


def _cases(instances: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    yield {"properties": {"puzzle": {"enum": list(READERS_BY_PUZZLE)}}}
    for (puzzle, reader), form in zip(READERS_BY_PUZZLE.items(), instances, strict=True):
        stated = [
            {"required": [key], "properties": {key: {"not": {"type": "null"}}}} for key in reader.ONE_OF
        ]
        yield {
            "if": {"properties": {"puzzle": {"const": puzzle}}, "required": ["puzzle"]},
            "then": {"allOf": [form, {"anyOf": stated}]},
        }


def table(name: str) -> str:
    """For the manual. `gridproof schema --table NAME` prints it, and a test compares the two."""
    rows = (f"| `{own}` | {' '.join(_sentences(key))} |" for own, key in TABLES[name].items())
    return "\n".join(["| Key | Meaning |", "|---|---|", *rows])


def _sentences(key: Key) -> Iterator[str]:
    yield key.meaning
    match inspect.type_info(key.form):
        case inspect.LiteralType(words) if not all(f"`{word}`" in key.meaning for word in words):
            in_order = key.form.__args__
            yield f"One of {', '.join(f'`{word}`' for word in in_order)}."
        case inspect.IntType(ge=int(least), le=int(most)) if least >= 0 and most < 10**8:
            yield f"From {least} to {most:,}."
    if isinstance(key.default, str | int | float):
        yield f"Default `{str(key.default).lower()}`."
    if key.puzzle:
        yield f"For {key.puzzle} only."
