"""What the site is built from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridproof.encodings.grid import Cell
from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.config.files import Site, Sweep
from gridproof.pipeline.instance import Instance

PriceList = tuple[Mapping[Cell, float], Mapping[Cell, float]]  # of the cells, and of the vertices
Pricing = Callable[[Puzzle], PriceList | None]


@dataclass(frozen=True)
class Entry:
    """One instance and its stored result, if it has one. `folder` holds its certificates and verdicts."""

    name: str
    result: dict[str, Any] | None
    folder: Path
    instance: Instance | None = None  # as the config has it; by default, as the result has it
    kept_on: str | None = None  # the date, for a result from records/runs/
    is_spare: bool = False  # it gets a page only if another page rests on it
    ready_made: Mapping[str, Path] = field(default_factory=dict)  # current pictures and models, by format


@dataclass(frozen=True)
class Background:
    """All besides the entries. `pricing` is handed in because the site may call no engine."""

    site: Site = field(default_factory=Site)
    sweeps: Mapping[str, Sweep] = field(default_factory=dict)
    records: Sequence[Mapping[str, Any]] = ()
    confirmations: Sequence[Mapping[str, Any]] = ()
    source_archive: bytes | None = None
    pricing: Pricing | None = None
