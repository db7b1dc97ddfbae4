"""A packing's rules in the config's own keys. A key at its default is left out, which keeps hashes stable."""

from collections.abc import Mapping
from typing import Any

from gridproof.encodings.grid import Picture, Shape, picture_of
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.conditions import described
from gridproof.encodings.packing.objectives import PIECE_POINTS
from gridproof.encodings.packing.rules import PackingRules
from gridproof.encodings.packing.stock import ANY_COPIES, Copies, PieceSet

BASIC_KEYS = ("puzzle", "objective", "board", "pieces", "sets", "contact", "turns")


def describe_rules(rules: PackingRules) -> dict[str, Any]:
    is_all_covered = rules.cover and rules.cover == rules.board - rules.keep_empty
    question = {
        "puzzle": rules.kind,
        "objective": rules.objective,
        "lattice": rules.lattice.name if rules.lattice is not SQUARE else None,
        "board": _picture(rules, rules.board),
        **_sets(rules),
        "contact": rules.contact,
        "turns": rules.turns,
        "merge_reflections": rules.merge_reflections or None,
        "symmetry": rules.symmetry if rules.symmetry != "none" else None,
        "same_orientation": rules.same_orientation or None,
        "r_at_most": rules.r_at_most,
        "r_at_least": rules.r_at_least,
        "distances": {name: list(limits) for name, limits in sorted(rules.distances.items())} or None,
        "cover": "all" if is_all_covered else _picture(rules, rules.cover),
        "keep_empty": _picture(rules, rules.keep_empty),
        "empty": rules.empty if rules.empty != "any" else None,
        "covered": rules.covered if rules.covered != "any" else None,
        "row_counts": list(rules.row_counts) or None,
        "column_counts": list(rules.column_counts) or None,
        "require": list(map(described, rules.require)) or None,
        "blocks": _pieces(rules.blocks) if isinstance(rules.blocks, Mapping) else rules.blocks,
        "score": dict(sorted(rules.score.items())) or None,
        "points": _points(rules, rules.size) if rules.points else None,
        "piece_points": dict(sorted(rules.piece_points.items())) if PIECE_POINTS in rules.score else None,
    }
    return {key: value for key, value in question.items() if value is not None}


def _sets(rules: PackingRules) -> dict[str, Any]:
    sets = rules.piece_sets
    has_copies = any(one_set.copies for one_set in sets)
    if rules.has_like_sets:
        return {"pieces": _pieces(rules.shapes), "sets": len(sets), "copies": _copies(sets[0]) or None}
    return {
        "sets": [_pieces(one_set.pieces) for one_set in sets],
        "copies": list(map(_copies, sets)) if has_copies else None,
    }


def _pieces(shapes: Mapping[str, Shape]) -> dict[str, Picture]:
    return {name: picture_of(dict.fromkeys(shape, "X")) for name, shape in sorted(shapes.items())}


def _copies(one_set: PieceSet) -> dict[str, Any]:
    return {name: _amount(copies) for name, copies in sorted(one_set.copies.items())}


def _amount(copies: Copies) -> str | int | list[int]:
    least, most = copies
    if copies == ANY_COPIES:
        return "any"
    return least if least == most else [least, most]


def _picture(rules: PackingRules, cells: Shape) -> Picture | None:
    return picture_of(dict.fromkeys(cells, "X"), rules.size) if cells else None


def _points(rules: PackingRules, size: tuple[int, ...], later: tuple[int, ...] = ()) -> Any:
    """Nested like a picture. `later` has the coordinates that the outer lists have fixed."""
    if not size:
        return rules.points.get(later, 0)
    return [_points(rules, size[:-1], (at, *later)) for at in range(size[-1])]
