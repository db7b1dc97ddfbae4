"""The JSON Schema of a config or an instance file, from the keys' own declarations."""

from collections.abc import Mapping

from gridproof.pipeline.config.instances import READERS_BY_PUZZLE
from gridproof.pipeline.config.keys import RANGE, TEXT, WHOLE, Key, Schema
from gridproof.pipeline.instance import LANGUAGES
from gridproof.pipeline.settings import SETTINGS, Settings


def _mapping(keys: Mapping[str, Key], required: tuple[str, ...] = ()) -> Schema:
    """A key with no value counts as absent, so null is allowed for each."""
    properties = {
        name: {"description": meaning, "anyOf": [schema, {"type": "null"}]}
        for name, (meaning, schema) in keys.items()
    }
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


def _named(entry: Schema) -> Schema:
    return {"type": "object", "additionalProperties": entry}


NAMES: Schema = {"type": "array", "items": TEXT}
LANGUAGE: Schema = {"enum": list(LANGUAGES)}
WORDS: Schema = {
    "anyOf": [{"type": ["string", "number"]}, _mapping({code: Key("", TEXT) for code in LANGUAGES})]
}
PUBLISHED = {
    "value": Key("A number, or words such as `open`.", WORDS),
    "by": Key("Who found it.", WORDS),
    "note": Key("A remark on it.", WORDS),
}
SWEEP = {
    "cells": Key("The size of the seeds, or the area of the boards.", RANGE),
    "max_cells": Key("In place of `cells`: from 1 up to this many.", WHOLE),
    "box": Key("For crosses: take every seed that fits this box, such as 4x4, joined or not.", TEXT),
    "width": Key("For a packing: the widths of the boards.", RANGE),
    "height": Key("For a packing: the heights of the boards.", RANGE),
    "boards": Key("For a packing: a list of sizes.", NAMES),
    "period": Key("For growth: the rows that one shift goes down.", RANGE),
}
EVERY_PUZZLE = {
    "title": Key("The instance's heading on the site and on drawings.", WORDS),
    "published": Key("Somebody else's figure, to show beside ours.", {"anyOf": [WORDS, _mapping(PUBLISHED)]}),
    "text": Key("The setter's own words for a printed sheet.", WORDS),
    "language": Key("The language of a printed sheet.", LANGUAGE),
    "sweep": Key("Turns this entry into many instances.", _mapping(SWEEP)),
}
TOPIC = {
    "title": Key("The matter, as a heading.", WORDS),
    "answer": Key("What is known about it, in your own words.", WORDS),
    "text": Key("An explanation.", WORDS),
    "instances": Key("The instances and sweeps that bear on it.", NAMES),
    "headlines": Key("The instances whose status the front page shows.", NAMES),
    "controls": Key("The instances that only test the search.", NAMES),
    "picture": Key("A picture that explains the argument.", TEXT),
}
LANGUAGE_KEYS = dict.fromkeys(
    ("languages", "language"),
    Key("The site's languages.", {"anyOf": [TEXT, {"type": "array", "items": LANGUAGE}]}),
)
SITE = {
    "title": Key("The site's name.", WORDS),
    "repository": Key("The web address from which readers can install gridproof.", TEXT),
    "questions": Key("Larger matters, each with the instances that bear on it.", _named(_mapping(TOPIC))),
    **LANGUAGE_KEYS,
}


def config_schema() -> Schema:
    instance = {"$ref": "#/definitions/instance"}
    config = {
        "instances": Key("Each instance or sweep, under its name.", _named(instance)),
        "defaults": Key("Settings for every instance that they fit.", _mapping(_settings())),
        "site": Key("How the site looks.", _mapping(SITE)),
        **LANGUAGE_KEYS,
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A gridproof config, or one instance",
        "definitions": {"instance": _instance(), "config": _mapping(config, required=("instances",))},
        "if": {"required": ["puzzle"]},
        "then": instance,
        "else": {"$ref": "#/definitions/config"},
    }


def _instance() -> Schema:
    cases = [
        {
            "if": {"properties": {"puzzle": {"const": puzzle}}, "required": ["puzzle"]},
            "then": _mapping({"puzzle": Key("", TEXT)} | EVERY_PUZZLE | reader.KEYS | _settings(puzzle)),
        }
        for puzzle, reader in READERS_BY_PUZZLE.items()
    ]
    puzzle_key = {"description": "Which puzzle this is.", "enum": list(READERS_BY_PUZZLE)}
    return {"type": "object", "properties": {"puzzle": puzzle_key}, "required": ["puzzle"], "allOf": cases}


def _settings(puzzle: str | None = None) -> dict[str, Key]:
    return {
        name: Key(declared.meaning, declared.schema | {"default": getattr(Settings, name)})
        for name, declared in SETTINGS.items()
        if puzzle is None or declared.puzzle in (None, puzzle)
    }


def settings_table() -> str:
    """For docs/instances.md. `gridproof schema --settings` prints it, and a test compares the two."""
    rows = ["| Key | Values | Default | Meaning |", "|---|---|---|---|"]
    for name, declared in SETTINGS.items():
        default = "unset" if getattr(Settings, name) is None else f"`{getattr(Settings, name)}`".lower()
        only = f" For {declared.puzzle} only." if declared.puzzle else ""
        rows.append(f"| `{name}` | {_in_words(declared.schema)} | {default} | {declared.meaning}{only} |")
    return "\n".join(rows)


def _in_words(schema: Schema) -> str:
    match schema:
        case {"enum": choices}:
            return ", ".join(f"`{choice}`" for choice in choices)
        case {"type": "integer", "minimum": least, "maximum": most}:
            return (
                "a whole number"
                if least < 0
                else f"{least} to {most:,}"
                if most < 10**8
                else f"{least} or more"
            )
    return "`true`, `false`" if schema["type"] == "boolean" else "above 0"
