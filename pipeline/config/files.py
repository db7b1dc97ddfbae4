"""Config files and instance files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridproof.pipeline.config import presentation, topics, values
from gridproof.pipeline.config.fields import Fields, mapping, placed
from gridproof.pipeline.config.instances import KEYS, build_instance, read_instance, read_members
from gridproof.pipeline.config.names import name_for_file, safe_name
from gridproof.pipeline.config.topics import Topic
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import listed, quoted, suggestion, within
from gridproof.pipeline.formats.text import folded, read_text
from gridproof.pipeline.formats.yaml_source import parse_yaml
from gridproof.pipeline.instance import LANGUAGES, Instance, Published
from gridproof.pipeline.keys import Key, by_name, list_of, section, word
from gridproof.pipeline.settings import SETTINGS


@dataclass(frozen=True)
class Site:
    title: str | None = None
    languages: tuple[str, ...] = LANGUAGES[:1]
    topics: tuple[Topic, ...] = ()
    repository: str | None = None
    intro: str | None = None


@dataclass(frozen=True)
class Sweep:
    title: str | None
    published: Published | None
    members: list[str]


@dataclass(frozen=True)
class Config:
    """`instances` is in the file's order, with each sweep's members in its place."""

    instances: dict[str, Instance] = field(default_factory=dict)
    sweeps: dict[str, Sweep] = field(default_factory=dict)
    site: Site = Site()


def load_config(path: Path | str) -> Config:
    path = Path(path)
    with within(path):
        data = parse_yaml(read_text(path))
        if _has_key(data, "puzzle"):
            raise InputError("this is one instance; a config lists them by name under `instances:`")
        return _config(data, path.parent)


def load_instance(path: Path | str, name: str | None = None) -> Instance:
    """From a config, the instance called `name`. A file of one instance is named `name`, or after itself."""
    path = Path(path)
    with within(path):
        data: Any = parse_yaml(read_text(path))
        if config := _as_config(data, path, name):
            return _pick(config, name)
        return build_instance(data, name or name_for_file(path.stem), path.parent)


def load_sweep(path: Path | str, name: str | None = None) -> list[Instance] | None:
    """The members of the sweep called `name`, or of a file's only entry. None if that is no sweep."""
    path = Path(path)
    with within(path):
        config = _as_config(parse_yaml(read_text(path)), path, name) or Config()
    for known, sweep in config.sweeps.items():
        is_only_entry = len(sweep.members) == len(config.instances)
        if is_only_entry if name is None else known.lower() == name.lower():
            return [config.instances[member] for member in sweep.members]
    return None


def _as_config(data: object, path: Path, wanted: str | None) -> Config | None:
    """A file of one sweep is a config with one entry, named after the file. None for a single instance."""
    if not _has_key(data, "puzzle"):
        return _config(data, path.parent, wanted) if _has_key(data, *CONFIG_KEYS) else None
    if "sweep" not in (fields := Fields(data, KEYS)):
        return None
    config = Config()
    _add_entry(config, name_for_file(path.stem), fields, path.parent, {})
    return config


def _has_key(data: object, *keys: str) -> bool:
    return any(folded(str(key)) in keys for key in mapping(data))


def _pick(config: Config, name: str | None) -> Instance:
    names = list(config.instances)
    if name is None:
        if len(names) > 1:
            raise InputError(f"choose one with --instance NAME: {listed(names)}")
        return config.instances[names[0]]
    for known, instance in config.instances.items():
        if known.lower() == name.lower():
            return instance
    for known, sweep in config.sweeps.items():
        if known.lower() == name.lower():
            raise InputError(f"{known} is a sweep; choose one of its members: {listed(sweep.members)}")
    raise InputError(f"there is no instance {quoted(name)}; {suggestion(name, names)}")


def _config(data: object, folder: Path, wanted: str | None = None) -> Config:
    """If an instance is `wanted`, the entries that cannot be it are passed over, since they may be large."""
    fields = Fields(data, CONFIG_KEYS)
    config = Config(site=_site(fields))
    defaults = {"language": config.site.languages[0], **(fields.read("defaults") or {})}
    entries = fields.read("instances")
    candidates = (
        [key for key in entries if f"{wanted}-".lower().startswith(f"{key}-".lower())] if wanted else []
    )
    spellings: dict[str, str] = {}
    for key in candidates or entries:
        with within(placed(f"instance {quoted(key)}", key)):
            for name in _add_entry(config, safe_name(key), Fields(entries[key], KEYS), folder, defaults):
                # Many file systems take two such folders for one.
                if name.lower() in spellings:
                    raise InputError(f"the name {name} repeats {spellings[name.lower()]}, letter case aside")
                spellings[name.lower()] = name
        limits.require_at_most(len(config.instances), limits.INSTANCES, "instances, with sweeps expanded")
    return config


def _entries(value: object) -> Mapping[object, object]:
    if not (entries := mapping(value)):
        raise InputError("list at least one instance by name under this key")
    limits.require_at_most(len(entries), limits.INSTANCES, "instances")
    return entries


def _add_entry(
    config: Config, name: str, fields: Fields, folder: Path, defaults: Mapping[str, Any]
) -> list[str]:
    """Returns the names that the entry takes."""
    if "sweep" not in fields:
        config.instances[name] = read_instance(fields, name, folder, defaults)
        return [name]
    members = {member.name: member for member in read_members(fields, name, defaults)}
    config.instances.update(members)
    config.sweeps[name] = Sweep(fields.read("title"), fields.read("published"), list(members))
    return [name, *members]


def _site(config: Fields) -> Site:
    site = config.read("site") or Fields({}, SITE_KEYS)
    places = [(fields, key) for fields in (site, config) for key in LANGUAGE_KEYS if key in fields]
    for fields, key in places[1:]:
        fields.refuse([key], "the languages are already given")
    languages = next((fields.read(key) for fields, key in places), LANGUAGES[:1])
    return Site(
        site.read("title"),
        languages,
        site.read("questions") or (),
        site.read("repository"),
        site.read("intro"),
    )


def _address(value: object) -> str:
    """It becomes a link and part of a command, so nothing but a plain web address will do."""
    address = values.text(value)
    if not re.fullmatch(r"https?://[\w.~:/@%+-]+", address):
        raise InputError(f"{quoted(address)} is not a web address such as https://example.org/me/gridproof")
    return address.rstrip("/")


def _languages(value: object) -> tuple[str, ...]:
    codes = re.findall(r"[^\s,]+", value) if isinstance(value, str) else value
    if not isinstance(codes, list) or not codes:
        raise InputError(f"list one or more of {', '.join(LANGUAGES)}")
    return tuple(dict.fromkeys(map(values.one_of(LANGUAGES), codes)))


LANGUAGE_KEYS = {
    "languages": Key(
        "The site's languages: any of `en`, `uk` and `ru`.", str | list_of(word(LANGUAGES)), _languages
    ),
    "language": Key("Another name for `languages`.", str | list_of(word(LANGUAGES)), _languages),
}
SITE_KEYS = {
    "title": presentation.words("The site's name."),
    "intro": presentation.words("The opening words of the front page."),
    "repository": Key("The web address from which readers can install gridproof.", str, _address),
    "questions": Key(
        "The topics, each under its name.", by_name(section("topic", topics.KEYS)), topics.read_topics
    ),
    **LANGUAGE_KEYS,
}
DEFAULT_KEYS = SETTINGS | {"solution": presentation.KEYS["solution"]}
CONFIG_KEYS = {
    "instances": Key(
        "Required: each instance or sweep, under its name.",
        dict,
        _entries,
        hint="list at least one instance by name under this key",
    ),
    "defaults": Key(
        "Settings, and `solution`, for every instance that they fit and that does not set them itself.",
        section("defaults", DEFAULT_KEYS),
        lambda value: Fields(value, DEFAULT_KEYS).stated(),
    ),
    "site": Key("How the site looks.", section("site", SITE_KEYS), lambda value: Fields(value, SITE_KEYS)),
    **LANGUAGE_KEYS,
}
