"""When one puzzle is narrower than another: each of its answers gives a different answer of the other.

A puzzle's *rules* say which answers are legal, whatever is asked about them. Puzzles of one *family* differ
only in keys whose meaning is stated here. A puzzle with any rule that is not in `UNDERSTOOD` is compared only
with its equals. Under `blocks`, for one, a layout on a small board is none on a larger one.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any

from gridproof.encodings.grid import cells_of
from gridproof.encodings.puzzle import Puzzle, unknown_rule
from gridproof.pipeline.instance import canonical_json

Rules = Mapping[str, Any]

CONTACTS_STRICTEST_FIRST = ("none", "corners", "any")
TURNS_FEWEST_FIRST = ("fixed", "rotate", "free")
IMPLIED_SYMMETRY = {"quarter": "central", "quarter-turn": "half-turn"}
R_LIMITS = ("r_at_least", "r_at_most")
SYMMETRIES = ("none", "central", "mirror", "quarter")
SYMMETRIES_OF_EACH_SET = ("left-right", "top-bottom", "diagonal", "half-turn", "quarter-turn")
UNDERSTOOD = frozenset(
    {"copies", "merge_reflections", "given", "same_orientation", "distances", *R_LIMITS, "width", "wraps"}
    | {f"symmetry: {name}" for name in (*SYMMETRIES, *SYMMETRIES_OF_EACH_SET)}
    | {f"lattice: {name}" for name in ("hexagonal", "triangular", "cubic")}
    | {f"measure: {name}" for name in ("r", "pieces", "free_region", "enclosed")}
)


def rules_of(puzzle: Puzzle) -> Rules:
    """The objective is left out, but for the two ways in which it changes what is legal."""
    rules = {key: value for key, value in puzzle.describe().items() if key != "objective"}
    return rules | {
        "is_understood": unknown_rule(puzzle, UNDERSTOOD) is None,
        "leaves_pieces_out": puzzle.criterion.leaves_pieces_out,
        "may_stop_early": puzzle.criterion.maximises("crosses") and rules["symmetry"] == "none",
    }


def family_of(rules: Rules) -> str:
    comparable = NARROWINGS if rules["is_understood"] else ()
    return canonical_json({key: value for key, value in rules.items() if key not in comparable})


def is_within(narrow: Rules, wide: Rules) -> bool:
    """For two of one family. Equal rules are within each other."""
    return all(
        narrow.get(key) == wide.get(key) or is_narrower(narrow, wide)
        for key, is_narrower in NARROWINGS.items()
    )


def r_span(rules: Rules) -> tuple[float, float]:
    """The least and the most r that the rules allow."""
    return rules.get("r_at_least", 0), rules.get("r_at_most", math.inf)


def with_any_r(rules: Rules) -> Rules:
    return {key: value for key, value in rules.items() if key not in R_LIMITS}


def is_rectangle(rules: Rules) -> bool:
    """Of squares: on the other lattices, exchanging a board's sides need not be a turn."""
    return "lattice" not in rules and not any("." in row for row in rules["board"])


def _board_fits(narrow: Rules, wide: Rules) -> bool:
    """A layout can be moved to a larger board, unless that board's centre or given pieces pin it down."""
    if "symmetry" in wide or "given" in wide:
        return False
    small, large = narrow["board"], wide["board"]
    if not is_rectangle(wide):
        return cells_of(small) <= cells_of(large)
    sides = len(small[0]), len(small)
    ways = [sides] if wide["turns"] == "fixed" else [sides, sides[::-1]]
    return any(width <= len(large[0]) and height <= len(large) for width, height in ways)


def _comes_first(key: str, order: tuple[str, ...]) -> Callable[[Rules, Rules], bool]:
    return lambda narrow, wide: order.index(narrow[key]) <= order.index(wide[key])


def _is_dropped(key: str) -> Callable[[Rules, Rules], bool]:
    return lambda _, wide: key not in wide


def _has_more_symmetry(narrow: Rules, wide: Rules) -> bool:
    return wide.get("symmetry", "none") in ("none", IMPLIED_SYMMETRY.get(narrow.get("symmetry", "none")))


def _has_tighter_r(narrow: Rules, wide: Rules) -> bool:
    (least, most), (wide_least, wide_most) = r_span(narrow), r_span(wide)
    return wide_least <= least and most <= wide_most


def _has_tighter_distances(narrow: Rules, wide: Rules) -> bool:
    own = narrow.get("distances", {})
    return all(
        name in own and least <= own[name][0] and own[name][1] <= most
        for name, (least, most) in wide.get("distances", {}).items()
    )


def _strip_fits(narrow: Rules, wide: Rules) -> bool:
    """A strip whose edges are joined is no part of any other strip."""
    if narrow.get("wraps") or wide.get("wraps"):
        return False
    return bool(narrow.get("width", math.inf) <= wide.get("width", math.inf))


# For each key in which two puzzles differ: whether the first is the narrower in it.
NARROWINGS: dict[str, Callable[[Rules, Rules], bool]] = {
    "contact": _comes_first("contact", CONTACTS_STRICTEST_FIRST),
    "turns": _comes_first("turns", TURNS_FEWEST_FIRST),
    "symmetry": _has_more_symmetry,
    "same_orientation": _is_dropped("same_orientation"),
    "given": _is_dropped("given"),
    "r_at_least": _has_tighter_r,
    "r_at_most": _has_tighter_r,
    "distances": _has_tighter_distances,
    "board": _board_fits,
    "may_stop_early": lambda _, wide: wide["may_stop_early"],
    "width": _strip_fits,
    "wraps": _strip_fits,
}
