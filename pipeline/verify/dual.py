"""Checks a certificate for an upper bound on r, in whole numbers, as docs/methods/solvers.md argues.

Nothing in the file is believed. It only suggests cuts, case splits and prices, and any suggestion gives
a true bound, because the capacity of each cut and the best pair of each letter are worked out here.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.pipeline.verify.dual_cuts import Core, capacity
from gridproof.pipeline.verify.dual_pairs import Twins
from gridproof.pipeline.verify.dual_places import Places
from gridproof.pipeline.verify.geometry import Point, connected_parts, marked
from gridproof.pipeline.verify.known import PACKING, unknown_rule
from gridproof.pipeline.verify.pieces import has_twins, is_letter

FORMAT = 1
MOST_BYTES = 64 << 20
LARGEST_NUMBER = 10**30
NO_LAYOUT = -1
# The other rules only take layouts away, so a bound that ignores them holds.
KNOWN = {**PACKING, "lattice": ("square",), "symmetry": ("none", "central")}


class Inequality(NamedTuple):
    """In every layout of the case at hand, the weights of the places used add up to at most `limit`."""

    weights: Mapping[int, int]
    limit: int


def check_dual(question: Mapping[str, Any], certificate: Path) -> int:
    """The upper bound on r that the file proves, or -1 if there is no layout at all."""
    if question.get("puzzle") != "packing" or not has_twins(question):
        raise ValueError("the question has no twins, so it has no r")
    if rule := unknown_rule(question, KNOWN):
        raise ValueError(f"a dual certificate cannot speak of `{rule}`")
    for name, drawing in question["pieces"].items():
        if not is_letter(name) or len(connected_parts(marked(drawing)["X"])) > 1:
            raise ValueError(
                f"a dual certificate needs joined pieces that are named by letters, unlike {name}"
            )
    try:
        data = _read(certificate)
        if data["format"] != FORMAT:
            raise ValueError(f"the format is not {FORMAT}")
        return max(NO_LAYOUT, *Proof(question, data).bounds(data["tree"], []))
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"the file is not a dual certificate for this question ({error!r})") from None


def _read(certificate: Path) -> Any:
    try:
        with gzip.open(certificate) as file:
            text = file.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"the file cannot be read: {error}") from None
    if len(text) > MOST_BYTES:
        raise ValueError(f"the file unpacks to more than {MOST_BYTES} bytes")
    return json.loads(text)


class Proof:
    def __init__(self, question: Mapping[str, Any], data: Mapping[str, Any]) -> None:
        self.places = Places(question)
        self.twins = [Twins(question, self.places, letter) for letter in question["pieces"]]
        self.scale = _whole(data["scale"], "the scale", least=1)
        motions = [self.places.motion(matrix) for matrix in data["symmetries"]]
        self.cuts = []
        for cut in data["cuts"]:
            cores = [Core(_whole(weight, "a weight", least=1), _points(cells)) for weight, cells in cut]
            weights: Counter[int] = Counter()
            # A capacity depends on the shape of a cut alone, so it holds for each turned copy.
            for motion in motions:
                weights.update(self._weights([Core(w, frozenset(map(motion, cells))) for w, cells in cores]))
            self.cuts.append(Inequality(weights, len(motions) * capacity(cores, question["contact"])))

    def _weights(self, cores: Sequence[Core]) -> dict[int, int]:
        """A place weighs as much as the heaviest core that it contains."""
        weights: dict[int, int] = {}
        for weight, cells in sorted(cores, key=lambda core: core.weight):
            weights.update(dict.fromkeys(self.places.containing(cells), weight))
        return weights

    def bounds(self, node: Mapping[str, Any], case: list[Inequality]) -> Iterator[int]:
        """One for each leaf. A number of pieces is either at most k or at least k + 1."""
        if "at_most" not in node:
            yield self._leaf_bound(node, case)
            return
        most = _whole(node["at_most"], "a split")
        counted = self.places.meeting(node["letters"], _points(node["region"]))
        yield from self.bounds(node["few"], [*case, Inequality(dict.fromkeys(counted, 1), most)])
        yield from self.bounds(node["many"], [*case, Inequality(dict.fromkeys(counted, -1), -most - 1)])

    def _leaf_bound(self, leaf: Mapping[str, Any], case: Sequence[Inequality]) -> int:
        if len(leaf["split_prices"]) != len(case):
            raise ValueError("a leaf does not have one price for each split above it")
        priced = [
            (self.cuts[_whole(number, "a cut's number")], price) for number, price in leaf["cut_prices"]
        ]
        costs, total = [0] * len(self.places.cells), 0
        for (weights, limit), price in [*priced, *zip(case, leaf["split_prices"], strict=True)]:
            total += _whole(price, "a price") * limit
            for place, weight in weights.items():
                costs[place] += price * weight
        for twins in self.twins:
            floor = _whole(leaf["floors"][twins.letter], "a floor", least=-LARGEST_NUMBER)
            total += twins.best_profit(costs, self.scale, floor)
        return total // self.scale


def _whole(number: object, what: str, least: int = 0) -> int:
    if type(number) is not int or not least <= number <= LARGEST_NUMBER:
        raise ValueError(f"{what} must be a whole number from {least} to {LARGEST_NUMBER:.0e}")
    return number


def _points(cells: Sequence[Sequence[object]]) -> frozenset[Point]:
    if not cells:
        raise ValueError("a core or a region has no cells")
    return frozenset((_whole(x, "a coordinate"), _whole(y, "a coordinate")) for x, y in cells)
