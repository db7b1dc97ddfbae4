"""A packing's rules in the config's own keys. A key at its default is left out, which keeps hashes stable."""

from typing import Any

from gridproof.encodings.grid import Shape, rows_of
from gridproof.encodings.packing.rules import Rules
from gridproof.encodings.packing.stock import ANY_COPIES, Copies, PieceSet


def describe_rules(rules: Rules) -> dict[str, Any]:
    question = {
        "puzzle": rules.kind,
        "objective": rules.objective,
        "board": _picture(rules, rules.board),
        **_sets(rules),
        "contact": rules.contact,
        "turns": rules.turns,
    }
    optional = {
        "merge_reflections": rules.merge_reflections or None,
        "symmetry": rules.symmetry if rules.symmetry != "none" else None,
        "same_orientation": rules.same_orientation or None,
        "r_at_most": rules.r_at_most,
        "r_at_least": rules.r_at_least,
        "distances": {name: list(limits) for name, limits in sorted(rules.distances.items())} or None,
        "cover": "all" if rules.cover and rules.cover == rules.usable else _picture(rules, rules.cover),
        "keep_empty": _picture(rules, rules.keep_empty),
        "empty": rules.empty if rules.empty != "any" else None,
        "row_counts": list(rules.row_counts) or None,
        "column_counts": list(rules.column_counts) or None,
        "score": dict(sorted(rules.score.items())) or None,
        "points": _points(rules) if rules.points else None,
    }
    return question | {key: value for key, value in optional.items() if value is not None}


def _sets(rules: Rules) -> dict[str, Any]:
    sets = rules.piece_sets
    described: dict[str, Any]
    if rules.unlike_sets:
        described = {"sets": list(map(_pieces, sets)), "copies": list(map(_copies, sets))}
    else:
        described = {"pieces": _pieces(sets[0]), "sets": rules.sets, "copies": _copies(sets[0])}
    if not any(copies for _, copies in sets):
        del described["copies"]
    return described


def _pieces(one_set: PieceSet) -> dict[str, list[str]]:
    return {name: rows_of(dict.fromkeys(shape, "X")) for name, shape in sorted(one_set.pieces.items())}


def _copies(one_set: PieceSet) -> dict[str, Any]:
    return {name: _amount(copies) for name, copies in sorted(one_set.copies.items())}


def _amount(copies: Copies) -> str | int | list[int]:
    least, most = copies
    if copies == ANY_COPIES:
        return "any"
    return least if least == most else [least, most]


def _picture(rules: Rules, cells: Shape) -> list[str] | None:
    return rows_of(dict.fromkeys(cells, "X"), rules.width, rules.height) if cells else None


def _points(rules: Rules) -> list[list[int]]:
    return [[rules.points.get((x, y), 0) for x in range(rules.width)] for y in range(rules.height)]
