"""Counts by shape over the parts of a split count. One shape can turn up in several parts."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import Any

from gridproof.pipeline.results.fields import Result


def distinct_count(parts: list[Result]) -> int | None:
    if all("distinct_share" in part for part in parts):  # by Burnside's lemma, so only the sum is whole
        return int(sum(Fraction(*part["distinct_share"]) for part in parts))
    if any(part["count_distinct"] is None for part in parts):
        return None
    if any("shape_keys" in part for part in parts):
        return len(_shape_keys(parts))
    return sum(part["count_distinct"] for part in parts)


def shape_notes(parts: list[Result]) -> dict[str, Any]:
    """The census and the gallery, where every part that found something has them."""
    parts = [part for part in parts if part["count"]]
    if not parts or not all({"census", "gallery", "shape_keys"} <= part.keys() for part in parts):
        return {}
    return {"census": _census(parts), "gallery": _gallery(parts)}


def _shape_keys(parts: list[Result]) -> set[str]:
    return {key for part in parts for key in part.get("shape_keys", [])}


def _census(parts: list[Result]) -> list[dict[str, int]]:
    """A shape's key starts with its size and a colon."""
    distinct = Counter(int(key.partition(":")[0]) for key in _shape_keys(parts))
    sums: dict[int, Counter[str]] = defaultdict(Counter)
    for part in parts:
        for row in part["census"]:
            sums[row["size"]].update(row)
    return [dict(sums[size]) | {"size": size, "distinct": distinct[size]} for size in sorted(sums)]


def _gallery(parts: list[Result]) -> list[dict[str, Any]]:
    """A shape is left out if some part found it but did not show it, since its count would fall short."""
    holders = Counter(key for part in parts for key in part["shape_keys"])
    entries: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for part in parts:
        for entry in part["gallery"]:
            entries[entry["key"]].append(entry)
    gallery = [
        {field: value for field, value in same[0].items() if field != "key"}
        | {"count": sum(entry["count"] for entry in same)}
        for key, same in sorted(entries.items())
        if len(same) == holders[key]
    ]
    return sorted(gallery, key=lambda entry: -entry["size"])
