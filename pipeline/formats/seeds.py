"""Seed files in every format, told apart by their content."""

from pathlib import Path

from gridproof.encodings.grid import Shape
from gridproof.pipeline.formats import life, limits
from gridproof.pipeline.formats.messages import within
from gridproof.pipeline.formats.pictures import grid_of, lines_of, shape_of
from gridproof.pipeline.formats.tables import read_table, without_comments
from gridproof.pipeline.formats.text import latin, read_text


def read_seed(path: Path) -> Shape:
    with within(path):
        return parse_seed(read_text(path, limits.INPUT_BYTES))


def parse_seed(text: str) -> Shape:
    lines = latin(text).split("\n")
    life.refuse_what_is_no_seed(lines)
    for reader in (life.read_life, life.read_rle, life.read_cells):
        if (seed := reader(lines)) is not None:
            return seed
    text = without_comments(text)
    return shape_of(read_table(text) or grid_of(lines_of(text)))
