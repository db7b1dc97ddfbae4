"""Checks what a result says about positions of crosses: its `gallery`, `census` and `unplayable`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from gridproof.encodings.crosses.census import TURNS_BY_SYMMETRY, moves_of, shape_key, symmetries_of
from gridproof.encodings.crosses.rules import Crosses, answer_of, play_in_order
from gridproof.encodings.grid import Shape, shifted
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.verify import check

COLUMNS = ("count", "distinct", *TURNS_BY_SYMMETRY)
CHECKED_IN_FULL = ("gallery", "unplayable")
FIELDS = (*CHECKED_IN_FULL, "census")


def position_errors(puzzle: Puzzle, result: Mapping[str, Any]) -> list[str]:
    if not isinstance(puzzle, Crosses):
        return [f"form: `{field}` belongs to the puzzle of crosses" for field in FIELDS if field in result]
    errors = list(_gallery_errors(puzzle, result))
    if "census" in result and not errors:
        errors += _census_errors(result)
    if "unplayable" in result:
        _, left_over = play_in_order(puzzle.seed, puzzle.added)
        if result["unplayable"] != answer_of(left_over)["moves"]:
            errors.append(f"unplayable: the crosses that no order plays are {quoted(left_over)}")
    return errors


def _gallery_errors(puzzle: Crosses, result: Mapping[str, Any]) -> Iterator[str]:
    gallery, question, shapes = result.get("gallery", []), puzzle.describe(), set()
    for number, entry in enumerate(gallery, 1):
        if errors := check(question, entry).errors:
            yield f"gallery entry {number}: {errors[0]}"
            continue
        position = puzzle.seed.union(moves_of(entry))
        facts = {"size": len(position), "symmetry": symmetries_of(position)}
        if "part" not in result:  # a part counts only the copies that it met
            facts["count"] = _copies(puzzle.seed, position)
        for key, fact in facts.items():
            if entry.get(key) != fact:
                yield f"gallery entry {number}: its `{key}` is {fact}, not {quoted(entry.get(key))}"
        if (shape := shape_key(position)) in shapes:
            yield f"gallery entry {number}: it repeats the shape of an earlier one"
        shapes.add(shape)


def _copies(seed: Shape, position: Shape) -> int:
    """How many turned and shifted copies of the position can be played from the seed."""
    seed_x, seed_y = min(seed)
    copies = (
        shifted(image, seed_x - x, seed_y - y)
        for image in SQUARE.orientations(position)
        for x, y in image
        if all((u - seed_x + x, v - seed_y + y) in image for u, v in seed)
    )
    return sum(not play_in_order(seed, copy - seed)[1] for copy in copies)


def _census_errors(result: Mapping[str, Any]) -> Iterator[str]:
    census = result["census"]
    for column, field in (("count", "count"), ("distinct", "count_distinct")):
        total = sum(row[column] for row in census)
        if result.get(field) not in (None, total):
            yield f"census: its column `{column}` adds up to {total}, and `{field}` is {result[field]}"
    rows = {row["size"]: row for row in census}
    if len(rows) < len(census):
        yield "census: it has two rows for one size"
    if "part" not in result:
        yield from _differences_from_gallery(rows, result.get("gallery", []))


def _differences_from_gallery(rows: Mapping[int, Any], gallery: list[Any]) -> Iterator[str]:
    """The gallery gives a least figure for every row, and the exact one where it has all the row's shapes."""
    shown: dict[int, Counter[str]] = defaultdict(Counter)
    for entry in gallery:
        shown[entry["size"]].update(dict.fromkeys(["count", *entry["symmetry"]], entry["count"]), distinct=1)
    for size in sorted(shown.keys() | rows.keys()):
        row = rows.get(size, Counter())
        has_every_shape = shown[size]["distinct"] == row["distinct"]
        for column in COLUMNS:
            stated, least = row[column], shown[size][column]
            if stated < least or (has_every_shape and stated > least):
                yield f"census: it has `{column}` {stated} for size {size}, and the gallery shows {least}"
            elif stated > row["count"]:
                yield f"census: `{column}` exceeds `count` for size {size}"
