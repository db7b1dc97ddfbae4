"""Links that open an answer in the editor or the game. docs/editor.md describes their fields.

`gridproof solve` imports this, so it must not import the server or the reports.
"""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.packing import Packing
from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.config import build_instance

HOST = "127.0.0.1"
USUAL_PORT = 8512
LONGEST_LINK = 4_000  # characters; a longer one would fill the terminal


def invitation(puzzle: Puzzle, result: Mapping[str, Any]) -> str | None:
    """A line for the terminal, or None if there is no answer that a link can hold."""
    if not result["answers"]:
        return None
    if isinstance(puzzle, Packing):
        page, fields = "editor", _layout_fields(puzzle, result["answers"][0])
    elif isinstance(puzzle, Crosses):
        page, fields = "game", _play_fields(puzzle, result["answers"][0])
    else:
        return None
    link = f"http://{HOST}:{USUAL_PORT}/{page}.html#{urlencode(fields)}"
    return (
        f"Run `gridproof edit`, and this link opens the answer: {link}" if len(link) <= LONGEST_LINK else None
    )


def _layout_fields(puzzle: Packing, answer: Mapping[str, Any]) -> dict[str, str]:
    """The link names only the rules that differ from those with which the editor opens."""
    size = f"{puzzle.width}x{puzzle.height}"
    usual = build_instance({"puzzle": "packing", "objective": "min-r", "board": size}).puzzle.describe()
    rules = {key: rule for key, rule in puzzle.describe().items() if rule != usual.get(key)}
    pieces: dict[str, list[str]] = {"pieces": [], "found": []}
    for piece in puzzle.placements_in(answer):
        cells = ".".join(map(str, sorted(y * puzzle.width + x for x, y in piece.cells)))
        pieces["pieces" if piece in puzzle.given else "found"].append(
            f"{piece.set_index}{piece.name}-{cells}"
        )
    fields = {"size": size} | ({"rules": json.dumps(rules, separators=(",", ":"))} if rules else {})
    return fields | {field: "_".join(written) for field, written in pieces.items()}


def _play_fields(puzzle: Crosses, answer: Mapping[str, Any]) -> dict[str, str]:
    cells = {"seed": sorted(puzzle.seed), "shown": answer["moves"]}
    return {field: "_".join(f"{x}.{y}" for x, y in cells[field]) for field in cells}
