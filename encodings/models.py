"""Which model belongs to which puzzle."""

from collections.abc import Callable
from typing import Any

from gridproof.encodings.crosses_model import encode_crosses
from gridproof.encodings.encoding import Encoding, Query
from gridproof.encodings.model import Model
from gridproof.encodings.packing_model import PackingEncoding
from gridproof.encodings.puzzle import Puzzle

ENCODERS: dict[str, Callable[[Any, Query, Model], Encoding]] = {
    "packing": PackingEncoding,
    "crosses": encode_crosses,
}


def encode(puzzle: Puzzle, query: Query, most_literals: int | None = None) -> Encoding:
    return ENCODERS[puzzle.kind](puzzle, query, Model(most_literals))
