"""Which model belongs to which puzzle."""

from collections.abc import Callable
from typing import Any

from gridproof.encodings.crosses_model import encode_crosses
from gridproof.encodings.encoding import Encoding, Query
from gridproof.encodings.growth_model import GrowthEncoding
from gridproof.encodings.model import Model
from gridproof.encodings.packing_model import PackingEncoding
from gridproof.encodings.puzzle import Puzzle

CNF_BYTES_PER_LITERAL, ILP_BYTES_PER_LITERAL = 100, 200

ENCODERS: dict[str, Callable[[Any, Query, Model], Encoding]] = {
    "packing": PackingEncoding,
    "crosses": encode_crosses,
    "growth": GrowthEncoding,
}


def encode(
    puzzle: Puzzle, query: Query, memory_mb: int | None = None, *, is_linear: bool = False
) -> Encoding:
    """The model raises `ModelTooLargeError` once it and its translation would outgrow `memory_mb`."""
    cost = ILP_BYTES_PER_LITERAL if is_linear else CNF_BYTES_PER_LITERAL
    most_literals = None if memory_mb is None else memory_mb * 2**20 // cost
    return ENCODERS[puzzle.kind](puzzle, query, Model(most_literals, is_linear=is_linear))
