"""Making instances, and what a script needs to write their conditions."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridproof.encodings.packing import Packing, Placement
from gridproof.pipeline import config
from gridproof.pipeline.api.arguments import FileName
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance


def load_instance(path: FileName, name: str | None = None) -> Instance:
    """Read an instance file, or the instance `name` of a config file."""
    return config.load_instance(Path(path), name)


def build_instance(data: Mapping[str, Any] | None = None, name: str = "instance", **keys: Any) -> Instance:
    """Make an instance from the config's keys, given as a mapping, as keywords, or both."""
    return config.build_instance({**(data or {}), **keys}, name)


def places(instance: Instance) -> list[dict[str, Any]]:
    """Every `{"piece", "set", "cells"}` that fits the empty board, whatever the clues say."""
    puzzle = instance.puzzle
    if not isinstance(puzzle, Packing):
        raise InputError(f"instance {instance.name}: only a packing has pieces to place")
    room = puzzle.room(puzzle.board)
    return [
        Placement(*key, cells).describe()
        for key in puzzle.stock
        for shape in puzzle.orientations(*key)
        for cells in room.places(shape)
    ]
