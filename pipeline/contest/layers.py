"""A layout on any lattice as plain rows, which is how it is searched for.

The rows of a cubic board are those of its layers, one after another. Each line keeps its number.
"""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from gridproof.encodings.lattice import CUBIC, TRIANGULAR
from gridproof.encodings.packing import Packing
from gridproof.pipeline.contest.sheets import QUOTATION, WORD
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.tables import is_comment

ROW_OF_TRIANGLES = re.compile(r"^[> ]*[/\\].*", re.MULTILINE)
HEADING = re.compile(r"[\s#]*+((layer\s*+(z\s*+=)?|z\s*+=)\s*+[0-9]++[\s:|]*+)+", re.IGNORECASE)
SKIPPED = "="  # a line that only draws a frame is no row, and does not end a grid


def in_plain_rows(puzzle: Packing, text: str, is_name: Callable[[str], object]) -> str:
    if puzzle.lattice is TRIANGULAR:
        return ROW_OF_TRIANGLES.sub(lambda row: re.sub(r"[/\\]", " ", row[0]), text)
    if puzzle.lattice is not CUBIC:
        return text
    lines = [QUOTATION.sub("", line) for line in text.replace("//", "/").split("\n")]
    numbers = [int(n) for line in lines if HEADING.fullmatch(line) for n in re.findall("[0-9]{1,9}", line)]
    if numbers != sorted(numbers):
        raise InputError("the layers are not in order; send one layout, and begin with its lowest z")
    lines = [SKIPPED if HEADING.fullmatch(line) or not line.strip() else line for line in lines]
    stacked = []
    for count, run in groupby(lines, lambda line: len(_rows_in(line, puzzle.width, is_name))):
        band = list(run)
        if count > 1 and len(band) == puzzle.height:
            layers = zip(*(_rows_in(line, puzzle.width, is_name) for line in band), strict=True)
            rows = [row for layer in layers for row in layer]
            band = ["/".join(rows[start : start + count]) for start in range(0, len(rows), count)]
        stacked += band
    return "\n".join(stacked)


def _rows_in(line: str, width: int, is_name: Callable[[str], object]) -> Sequence[str]:
    """Those of the layers that stand side by side on this line."""
    words = [] if "/" in line or is_comment(line) else WORD.findall(line)
    if all(len(word) == width for word in words) and not all(map(is_name, words)):
        return words
    if len(words) % width:
        return []
    return [" ".join(words[start : start + width]) for start in range(0, len(words), width)]
