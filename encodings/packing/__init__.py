"""Packing sets of pieces on a board: the rules, what counting says about them, and their model."""

from gridproof.encodings.packing.objectives import OBJECTIVES
from gridproof.encodings.packing.puzzle import Packing
from gridproof.encodings.packing.rules import (
    CONTACTS,
    SYMMETRIES,
    TURNS,
    Placement,
    placements_of,
    twin_distance,
)

__all__ = [
    "CONTACTS",
    "OBJECTIVES",
    "SYMMETRIES",
    "TURNS",
    "Packing",
    "Placement",
    "placements_of",
    "twin_distance",
]
