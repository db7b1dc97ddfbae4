"""Packing sets of pieces on a board: the rules, what counting says about them, and their model."""

from gridproof.encodings.packing.objectives import OBJECTIVES
from gridproof.encodings.packing.placements import Placement, placements_of, twin_distance
from gridproof.encodings.packing.puzzle import Packing
from gridproof.encodings.packing.rules import CONNECTEDNESS, CONTACTS, SYMMETRIES, TURNS
from gridproof.encodings.packing.stock import Piece, PieceSet

__all__ = [
    "CONNECTEDNESS",
    "CONTACTS",
    "OBJECTIVES",
    "SYMMETRIES",
    "TURNS",
    "Packing",
    "Piece",
    "PieceSet",
    "Placement",
    "placements_of",
    "twin_distance",
]
