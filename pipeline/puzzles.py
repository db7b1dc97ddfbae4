"""The one table of puzzles. The verifier, which shares no code with the rest, has its own.

Each part is named and not imported, since most are slow to load and a command needs only a few.
"""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, NamedTuple

from gridproof.encodings.model.constraints import Model
from gridproof.encodings.model.encoding import Encoding, Query
from gridproof.encodings.puzzle import Puzzle

CNF_BYTES_PER_LITERAL, ILP_BYTES_PER_LITERAL = 100, 200


class Kind(NamedTuple):
    keys: str  # a module with `read_puzzle`, `read_sweep`, `KEYS`, `SWEEP_KEYS` and the needed `ONE_OF`
    notation: str  # how its answers are read and written: a `Notation`
    encoder: str  # makes an `Encoding` of a puzzle, a query and an empty model
    presentation: str  # how it is drawn and put into words: a `Presentation`
    engines: Mapping[str, str]  # each engine's module in pipeline/engines
    lister: str | None = None  # the module in pipeline/listing that gives every answer


PUZZLES = {
    "packing": Kind(
        keys="pipeline.config.packing_keys",
        notation="pipeline.formats.answers:LAYOUT",
        encoder="encodings.packing.model:PackingEncoding",
        presentation="reports.puzzles:PACKING",
        engines={
            "search": ".packing",
            "sat": ".sat",
            "ilp": ".ilp",
            "dual": ".dual",
            "neighbourhoods": ".neighbourhoods",
        },
        lister="pipeline.listing.packing",
    ),
    "crosses": Kind(
        keys="pipeline.config.crosses_keys",
        notation="pipeline.formats.answers:PLAY",
        encoder="encodings.crosses.model:encode_crosses",
        presentation="reports.puzzles:CROSSES",
        engines={"search": ".crosses_search", "sat": ".sat", "ilp": ".ilp"},
        lister="pipeline.listing.crosses",
    ),
    "growth": Kind(
        keys="pipeline.config.growth_keys",
        notation="pipeline.formats.answers:BLOCK",
        encoder="encodings.growth.model:GrowthEncoding",
        presentation="reports.puzzles:GROWTH",
        engines={"sat": ".sat"},
    ),
}


def load(part: str) -> Any:
    return resolve_name(f"gridproof.{part}")


def encode(
    puzzle: Puzzle, query: Query, memory_mb: int | None = None, *, is_linear: bool = False
) -> Encoding:
    """The model raises `ModelTooLargeError` once it and its translation would outgrow `memory_mb`."""
    cost = ILP_BYTES_PER_LITERAL if is_linear else CNF_BYTES_PER_LITERAL
    model = Model(None if memory_mb is None else memory_mb * 2**20 // cost, is_linear=is_linear)
    encoding: Encoding = load(PUZZLES[puzzle.kind].encoder)(puzzle, query, model)
    return encoding
