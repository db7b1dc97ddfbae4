"""The keys of `puzzle: packing`. Those about boards, pieces and clues have readers of their own."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from gridproof.encodings.grid import Shape, bounding_box
from gridproof.encodings.lattice import CUBIC, HEXAGONAL, LATTICES, SQUARE, TRIANGULAR, Lattice
from gridproof.encodings.packing import CONNECTEDNESS, CONTACTS, OBJECTIVES, SYMMETRIES, TURNS, Packing
from gridproof.encodings.packing.objectives import PIECE_POINTS, POINTS, SCORE, TERMS, TWIN_TERMS, R
from gridproof.encodings.packing.pieces import FAMILIES
from gridproof.pipeline.config import values
from gridproof.pipeline.config.boards import Size, box, is_solid, read_board, read_board_sizes, sweeps_boxes
from gridproof.pipeline.config.clues import BOARD_CLUES, is_all, read_clues, read_given
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.keys import FLAG, PICTURE, RANGE, TEXT, WHOLE, Key, Schema
from gridproof.pipeline.config.piece_sets import by_piece, families_named, piece_set, read_sets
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
    "empty": Key("`connected`: the uncovered cells are joined by edges.", {"enum": list(CONNECTEDNESS)}),
    "covered": Key("`connected`: the covered cells are joined by edges.", {"enum": list(CONNECTEDNESS)}),
    "blocks": Key("`rest`, or pieces: none of them fits any more.", PIECES),
    "require": Key("Conditions that every layout must meet.", {"type": "array"}),
    "piece_points": Key("For the term `piece_points`: the points of each piece.", _mapping_to(INTEGER)),
    "lattice": Key("The shape of a cell.", {"enum": list(LATTICES)}),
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
    lattice = _lattice(fields, fields.get("board", is_solid, False))
    hint = "write WIDTHxHEIGHT, as in 12x12, or a picture"
    size, board = fields.require("board", partial(read_board, lattice), hint)
    puzzle = _on_board(fields, _rules(fields, lattice), size, board)
    return replace(puzzle, given=fields.get("given", lambda value: read_given(value, puzzle), ()))


def read_sweep(fields: Fields) -> list[Member]:
    fields.refuse(["board"], "the sweep supplies the boards; remove this key")
    fields.refuse(["given"], "given pieces belong to one board, and cannot be swept")
    fields.refuse(BOARD_CLUES, "this key belongs to one board, and cannot be swept")
    if not fields.get("cover", is_all, True):
        fields.refuse(["cover"], "a picture belongs to one board; a sweep takes only `cover: all`")
    lattice = _lattice(fields, fields.get("sweep", sweeps_boxes, False))
    rules = _rules(fields, lattice)
    sizes = fields.require("sweep", partial(read_board_sizes, lattice, _can_transpose(rules)), "")
    boards = (_on_board(fields, rules, *box(lattice, size)) for size in sizes)
    return [Member("x".join(map(str, one.size)), "×".join(map(str, one.size)), one) for one in boards]


def _can_transpose(rules: Packing) -> bool:
    """Whether some motion takes every layout to one on the board with width and height exchanged."""
    if rules.lattice is TRIANGULAR or rules.symmetry in ("left-right", "top-bottom"):
        return False
    return rules.turns == "free" or (rules.turns == "rotate" and rules.lattice is not HEXAGONAL)


def _lattice(fields: Fields, is_board_solid: bool) -> Lattice:
    implied = [CUBIC] if is_board_solid else [FAMILIES[name].lattice for name in families_named(fields)]
    usual = next((lattice for lattice in implied if lattice is not SQUARE), SQUARE)
    return LATTICES[fields.get("lattice", values.one_of(list(LATTICES)), usual.name)]


def _on_board(fields: Fields, rules: Packing, size: Size, board: Shape) -> Packing:
    if rules.symmetry in ("diagonal", "quarter-turn"):
        left, top, right, bottom = bounding_box(board)
        if right - left != bottom - top:
            shape = f"{right - left + 1}x{bottom - top + 1}"
            fields.refuse(
                ["symmetry"], f"`{rules.symmetry}` needs a board as wide as it is high, not {shape}"
            )
    return read_clues(fields, replace(rules, size=size, board=board))


def _rules(fields: Fields, lattice: Lattice) -> Packing:
    """The puzzle with all that does not depend on the board, and no board yet."""
    puzzle = Packing(
        objective=fields.choice("objective", OBJECTIVES),
        size=(),
        board=frozenset(),
        lattice=lattice,
        contact=fields.get("contact", values.one_of(CONTACTS), "none" if lattice is SQUARE else "any"),
        empty=fields.choice("empty", CONNECTEDNESS),
        covered=fields.choice("covered", CONNECTEDNESS),
        blocks=fields.get("blocks", partial(_blocks, lattice), None),
        **read_sets(fields, lattice),
    )
    puzzle = replace(puzzle, score=_read_score(fields, puzzle))
    puzzle = replace(puzzle, piece_points=_read_piece_points(fields, puzzle), **_twin_rules(fields, puzzle))
    if lattice is not SQUARE:
        _refuse_what_needs_squares(fields, puzzle)
    return puzzle


def _blocks(lattice: Lattice, value: object) -> str | Mapping[str, Shape]:
    return "rest" if values.is_word(value, "rest") else piece_set(lattice, value).pieces


def _refuse_what_needs_squares(fields: Fields, puzzle: Packing) -> None:
    keys = ["row_counts", "column_counts", "r_at_most", "r_at_least", "distances"]
    keys += ["symmetry"] if puzzle.symmetry != "none" else []
    keys += ["score", "objective"] if {*puzzle.weights, *puzzle.score}.intersection(TWIN_TERMS) else []
    fields.refuse(keys, f"this needs the square lattice, and the board is on the {puzzle.lattice.name}")


def _read_score(fields: Fields, puzzle: Packing) -> Mapping[str, int]:
    if puzzle.criterion.measure != SCORE:
        cause = "this key is for the objectives `min-score` and `max-score` only"
        fields.refuse(["score", POINTS, PIECE_POINTS], cause)
        return {}
    score = fields.require("score", _score, f"name a term ({', '.join(TERMS)}), or give each a weight")
    for term in (POINTS, PIECE_POINTS):
        if term not in score:
            fields.refuse([term], f"`score` does not use the term `{term}`")
    return score


def _read_piece_points(fields: Fields, puzzle: Packing) -> Mapping[str, int]:
    if PIECE_POINTS not in puzzle.score:
        return {}
    names, points = [name for name, _ in puzzle.stock], values.whole(-limits.WEIGHT, limits.WEIGHT)
    hint = "`score` uses the term `piece_points`, so give some pieces their points, as in {L: 3}"
    return fields.require(PIECE_POINTS, lambda value: _some(by_piece(value, names, points)), hint)


def _some(points: dict[str, int]) -> dict[str, int]:
    if not points:
        raise InputError("no piece has points; give at least one")
    return points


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
        asked = [key for key in asked if key != "symmetry" or rules[key] == "central"]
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
        return f"under `{puzzle.objective}` a piece need not have one"
    return "twins need two sets of the same pieces, with one copy of each"
