"""The keys of `puzzle: packing`. Those about boards, pieces and clues have readers of their own."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridproof.encodings.packing import CONTACTS, EMPTIES, OBJECTIVES, SYMMETRIES, TURNS, Packing
from gridproof.encodings.packing.objectives import POINTS, SCORE, TERMS, TWIN_TERMS, R
from gridproof.encodings.packing.pieces import FAMILIES
from gridproof.pipeline.config import values
from gridproof.pipeline.config.boards import read_board, read_board_sizes, rectangle
from gridproof.pipeline.config.clues import BOARD_CLUES, is_all, read_clues, read_given
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.keys import FLAG, PICTURE, RANGE, TEXT, WHOLE, Key, Schema
from gridproof.pipeline.config.piece_sets import by_piece, read_sets
from gridproof.pipeline.config.sweeps import Member
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits


def _either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def _list_of(schema: Schema) -> Schema:
    return {"type": "array", "items": schema}


def _mapping_to(schema: Schema) -> Schema:
    return {"type": "object", "additionalProperties": schema}


INTEGER: Schema = {"type": "integer"}
PIECES = _either({"enum": list(FAMILIES)}, TEXT, _list_of(TEXT), _mapping_to(PICTURE))
AMOUNT = _either(RANGE, {"const": "any"}, _list_of(_either(WHOLE, {"const": "any"})))
COUNTS = _either(_list_of(_either(WHOLE, {"enum": [None, "?"]})), TEXT)
PLACEMENT: Schema = {
    "type": "object",
    "properties": {"piece": TEXT, "set": WHOLE, "cells": _list_of(_list_of(WHOLE))},
    "required": ["piece", "cells"],
}
TWIN_KEYS = {
    "symmetry": Key("`central`: a half turn of the board swaps all twins.", {"enum": list(SYMMETRIES)}),
    "same_orientation": Key("Each piece is a translation of its twin.", FLAG),
    "r_at_most": Key("The largest r that a layout may have.", WHOLE),
    "r_at_least": Key("The smallest r that a layout may have.", WHOLE),
    "distances": Key(
        "How far apart the twins of each name are: a number, or [min, max].", _mapping_to(RANGE)
    ),
}
KEYS = {
    "objective": Key("What to find.", {"enum": list(OBJECTIVES)}),
    "board": Key("WIDTHxHEIGHT, or a picture in which empty cells are holes.", PICTURE),
    "pieces": Key("A family's name, pentomino letters, or a mapping of name to picture.", PIECES),
    "copies": Key(
        "How many of each piece a set holds: a number, `any`, [min, max], or a mapping of name to those.",
        _either(AMOUNT, _mapping_to(AMOUNT), _list_of(_mapping_to(AMOUNT))),
    ),
    "sets": Key(
        "How many sets there are, or a list with each set's pieces.",
        _either(INTEGER | {"minimum": 1, "maximum": limits.SETS}, _list_of(PIECES)),
    ),
    "contact": Key("What two pieces of one set may share.", {"enum": list(CONTACTS)}),
    "turns": Key("Whether pieces turn and flip, only turn, or lie as drawn.", {"enum": list(TURNS)}),
    "merge_reflections": Key("With `turns: rotate`, count a layout and its mirror image as one.", FLAG),
    "given": Key(
        "Pieces already placed: a layout picture, or a list.", _either(PICTURE, _list_of(PLACEMENT))
    ),
    "cover": Key("`all`, or a picture of the cells that must be covered.", PICTURE),
    "keep_empty": Key("A picture of the cells that must stay empty.", PICTURE),
    "empty": Key("`connected`: the uncovered cells are joined by edges.", {"enum": list(EMPTIES)}),
    "row_counts": Key("How many cells are covered in each row; null or ? for no clue.", COUNTS),
    "column_counts": Key("How many cells are covered in each column; null or ? for no clue.", COUNTS),
    "score": Key(
        "For `min-score` and `max-score`: one term, or a mapping of term to weight.",
        _either({"enum": list(TERMS)}, _mapping_to(INTEGER) | {"propertyNames": {"enum": list(TERMS)}}),
    ),
    "points": Key(
        "For the term `points`: rows of whole numbers, one for each cell.",
        _either(_list_of(_either(_list_of(_either(INTEGER, {"enum": [None, "."]})), TEXT)), TEXT),
    ),
    **TWIN_KEYS,
}


def read_puzzle(fields: Fields, folder: Path) -> Packing:
    width, height, board = fields.require(
        "board", read_board, "write WIDTHxHEIGHT, as in 12x12, or a picture"
    )
    puzzle = replace(_rules(fields), width=width, height=height, board=board)
    puzzle = read_clues(fields, puzzle)
    return replace(puzzle, given=fields.get("given", lambda value: read_given(value, puzzle), ()))


def read_sweep(fields: Fields) -> list[Member]:
    fields.refuse(["board"], "the sweep supplies the boards; remove this key")
    fields.refuse(["given"], "given pieces belong to one board, and cannot be swept")
    fields.refuse(BOARD_CLUES, "this key belongs to one board, and cannot be swept")
    if not fields.get("cover", is_all, True):
        fields.refuse(["cover"], "a picture belongs to one board; a sweep takes only `cover: all`")
    rules = _rules(fields)
    # A quarter turn takes every layout to the transposed board, unless the pieces may not turn.
    sizes = fields.require("sweep", lambda value: read_board_sizes(value, rules.turns != "fixed"), "")
    boards = (replace(rules, width=w, height=h, board=rectangle(w, h)) for w, h in sizes)
    return [Member(f"{b.width}x{b.height}", f"{b.width}×{b.height}", read_clues(fields, b)) for b in boards]


def _rules(fields: Fields) -> Packing:
    """The puzzle with all that does not depend on the board, and no board yet."""
    puzzle = Packing(
        objective=fields.choice("objective", OBJECTIVES),
        width=0,
        height=0,
        board=frozenset(),
        contact=fields.choice("contact", CONTACTS),
        empty=fields.choice("empty", EMPTIES),
        **read_sets(fields),
    )
    puzzle = replace(puzzle, score=_read_score(fields, puzzle))
    return replace(puzzle, **_twin_rules(fields, puzzle))


def _read_score(fields: Fields, puzzle: Packing) -> Mapping[str, int]:
    if puzzle.criterion.measure != SCORE:
        fields.refuse(["score", "points"], "this key is for the objectives `min-score` and `max-score` only")
        return {}
    score = fields.require("score", _score, f"name a term ({', '.join(TERMS)}), or give each a weight")
    if POINTS not in score:
        fields.refuse(["points"], "`score` does not use the term `points`")
    return score


def _score(value: object) -> dict[str, int]:
    if not isinstance(value, Mapping):
        return {values.one_of(TERMS)(value): 1}
    if not value:
        raise InputError("there are no terms; give at least one")
    terms, weight = Fields(value, TERMS), values.whole(-limits.WEIGHT, limits.WEIGHT)
    named = sorted(map(values.one_of(TERMS), value))
    return {term: terms.require(term, weight, "give its weight") for term in named}


def _twin_rules(fields: Fields, puzzle: Packing) -> dict[str, Any]:
    names = [name for name, _ in puzzle.stock]
    rules: dict[str, Any] = {
        "symmetry": fields.choice("symmetry", SYMMETRIES),
        "same_orientation": fields.get("same_orientation", values.flag, False),
        "r_at_most": fields.get("r_at_most", values.whole(0, 10**9), None),
        "r_at_least": fields.get("r_at_least", values.whole(0, 10**9), None),
        "distances": fields.get("distances", lambda v: by_piece(v, names, values.whole_range(0, 10**9)), {}),
    }
    if not puzzle.has_twins:
        cause = _why_no_twins(puzzle)
        asked = [key for key, rule in rules.items() if rule != getattr(puzzle, key)]
        fields.refuse(asked, f"this key is about twins, and {cause}")
        for term in TWIN_TERMS:
            if term in puzzle.score:
                fields.refuse(["score"], f"`{term}` is about twins, and {cause}")
        if puzzle.criterion.measure == R:
            fields.refuse(["objective"], f"r is about twins, and {cause}")
    return rules


def _why_no_twins(puzzle: Packing) -> str:
    if puzzle.sets == 1:
        return "`sets: 1` has none"
    if puzzle.criterion.leaves_pieces_out:
        return "under `max-pieces` a piece need not have one"
    return "twins need two sets of the same pieces, with one copy of each"
