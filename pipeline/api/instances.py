"""Making instances."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridproof.pipeline import config
from gridproof.pipeline.api.arguments import FileName
from gridproof.pipeline.instance import Instance


def load_instance(path: FileName, name: str | None = None) -> Instance:
    """Read an instance file, or the instance `name` of a config file."""
    return config.load_instance(Path(path), name)


def build_instance(data: Mapping[str, Any] | None = None, name: str = "instance", **keys: Any) -> Instance:
    """Make an instance from the config's keys, given as a mapping, as keywords, or both."""
    return config.build_instance({**(data or {}), **keys}, name)
