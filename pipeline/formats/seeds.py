"""Seed files in every format, told apart by their content."""

from collections.abc import Callable
from pathlib import Path

from gridproof.encodings.grid import Shape, rows_of
from gridproof.pipeline.formats import life
from gridproof.pipeline.formats.messages import within
from gridproof.pipeline.formats.pictures import grid_of, lines_of, shape_of
from gridproof.pipeline.formats.tables import read_table, table_text, without_comments
from gridproof.pipeline.formats.text import latin, read_text


def read_seed(path: Path) -> Shape:
    with within(path):
        return parse_seed(read_text(path))


def parse_seed(text: str) -> Shape:
    lines = latin(text).split("\n")
    life.refuse_what_is_no_seed(lines)
    for reader in (life.read_life, life.read_rle, life.read_cells):
        if (seed := reader(lines)) is not None:
            return seed
    text = without_comments(text)
    return shape_of(read_table(text) or grid_of(lines_of(text)))


def _rows(seed: Shape) -> list[str]:
    return rows_of(dict.fromkeys(seed, "X"))


SEED_WRITERS: dict[str, Callable[[Shape], str]] = {
    "picture": lambda seed: "\n".join(_rows(seed)) + "\n",
    "csv": lambda seed: table_text(_rows(seed)),
    "tsv": lambda seed: table_text(_rows(seed), "\t"),
    "rle": life.rle_text,
    "cells": life.cells_text,
    "life": life.life_106_text,
}
