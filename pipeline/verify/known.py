"""The rules that the verifier knows. It gives no verdict under any other."""

from collections.abc import Collection, Mapping
from typing import Any

from gridproof.pipeline.verify.lattices import LATTICES
from gridproof.pipeline.verify.packing import MEASURED_TERMS, VALUE_BY_OBJECTIVE
from gridproof.pipeline.verify.symmetry import BOX_MOTIONS

Known = Mapping[str, Collection[str] | None]
"""Each key, with its values if they are words."""

PACKING: Known = {
    **dict.fromkeys(["board", "pieces", "sets", "copies", "merge_reflections", "given", "require", "blocks"]),
    **dict.fromkeys(["cover", "keep_empty", "row_counts", "column_counts", "points", "piece_points"]),
    **dict.fromkeys(["same_orientation", "r_at_most", "r_at_least", "distances"]),
    "objective": VALUE_BY_OBJECTIVE,
    "lattice": LATTICES,
    "contact": ("none", "corners", "any"),
    "turns": ("free", "rotate", "fixed"),
    "empty": ("any", "connected"),
    "covered": ("any", "connected"),
    "symmetry": ("none", "central", *BOX_MOTIONS),
    "score": MEASURED_TERMS,
}
CROSSES: Known = {
    **dict.fromkeys(["seed", "final"]),
    "objective": ("max-crosses", "min-crosses", "count", "order"),
    "symmetry": ("none", "mirror", "central", "quarter"),
}
GROWTH: Known = {**dict.fromkeys(["shift", "width", "wraps"]), "objective": ("any",)}


def unknown_rule(question: Mapping[str, Any], known: Known) -> str | None:
    for key, value in question.items():
        if key not in known and key != "puzzle":
            return key
        if (words := known.get(key)) is not None:
            for word in [value] if isinstance(value, str) else value:
                if word not in words:
                    return f"{key}: {word}"
    return None
