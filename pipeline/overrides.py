"""Settings that a caller gives in place of an instance's own."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from gridproof.pipeline.config import build_instance
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance


def with_settings(instance: Instance, settings: Mapping[str, object]) -> Instance:
    """The values are checked as those in a config are."""
    if not settings:
        return instance
    known = asdict(instance.settings)
    if unknown := sorted(settings.keys() - known.keys()):
        raise InputError(f"`{unknown[0]}` is not a setting. The settings are {', '.join(known)}.")
    data = {key: value for key, value in (instance.describe() | dict(settings)).items() if value is not None}
    return replace(instance, settings=build_instance(data, instance.name).settings)
