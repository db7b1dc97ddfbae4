import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridproof.encodings.grid import cells_of, normalised, picture_of
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.seeds import parse_seed
from gridproof.pipeline.formats.text import decode

SEEDS = st.frozensets(st.tuples(st.integers(0, 14), st.integers(0, 14)), min_size=1, max_size=90)
WRITERS = {
    "picture": "\n".join,
    "csv": lambda rows: "\n".join(",".join(row) + "," for row in rows),
    "rle": lambda rows: "x = 1, y = 1\n" + "$\n".join(rows).replace(".", "b") + "!",
    "cells": lambda rows: "\n".join(["!Name: seed", *rows]),
    "life 1.05": lambda rows: "\n".join(["#Life 1.05", "#P -3 2", *rows]).replace("o", "*"),
    "life 1.06": lambda rows: "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in cells_of(rows)),
}


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("\n.#\n##\n\n", ".X/XX"),
        ("# my seed\n# #\n# .\n", "XX/X"),
        ("oo\no", "XX/X"),
        ("1 0\n1 1", "X/XX"),
        ("XX\t\n\tX.\t", "XX/X"),
        (",x\nx,x\n", ".X/XX"),
        (";;\n;1;0\n1;1;\n;;\n", "/.X/XX"),
        ("\t\n\tX\nX\tX", "/.X/XX"),
        ('sep=;\n"";"Х"\n"1,0"; TRUE', ".X/XX"),
        ('X\n""\nX', "X//X"),
        ("o3$o!", "X///X"),
        ("#N a name\nx = 1, y = 99, rule = B3/S23\nb2o$\n1\n0bo! trailing words", ".XX/..........X"),
        ("x = 2, y = 1\noo", "XX"),
        ("2O$BO", "XX/.X"),
        ("3o", "XXX"),
        ("oo!", "XX"),
        ("OO\nOO\n!a closing comment", "XX/XX"),
        ("```text\nXX\n.X\n```\n", "XX/.X"),
        ("!Name: gap\n!\nO\n\n.O\n", "X//.X"),
        ("!Name: 2o$2o!\n\nO", "/X"),
        ("#Life 1.06\n-1 -1\n0 -1\n\n1 1\n", "XX//..X"),
        ("#Life 1.06\n0 0\n1 1", "X/.X"),
        ("#Life 1.05\n#D two blocks\n#R 23/3\n#P -1 -1\n.*\n.\n*\n#P 2 0\n**", ".X/...XX/X"),
        ("x = 3, y = 1, rule = 23/3\nA.A!", "X.X"),
        ("x = 2, y = 1, rule = B2/S/C2:T9,9\n2o!", "XX"),
        ("-5 7\n-4 7", "XX"),
    ],
)
def test_formats_are_told_apart_by_content(text, picture):
    assert parse_seed(decode(text.encode())) == cells_of(picture)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("999999999o!", "too many columns"),
        ("o999999999$o!", "too many rows"),
        ("200o$" * 60, "too many crosses"),
        ("2o$2q!", "the RLE holds '2q'"),
        ("2o$2!", "the RLE holds '2'"),
        ("#Life 1.05\n*?", "line 2 holds '*?'"),
        ("[M2] (golly 4.2)\n#R B3/S23\n**$**$", "Macrocell"),
        ("#MCell 4.20\n#GAME Life\n#L AA$AA", "MCell"),
        *(
            (text, "more than two states")
            for text in (
                "x = 3, y = 1, rule = /2/3\nABA!",
                "x = 1, y = 1, rule = B2/S/C3\nA!",
                "x = 3, y = 1, rule = WireWorld\nB.B!",
                "ABA!",
                "2A$2C!",
                "A$pA!",
                "#Life 1.06\n0 0 2",
            )
        ),
        ("#Life 1.06\n0 0\n1", "line 3 holds '1'"),
        ("#Life 1.06\n0 0\n0 99999999999", "too many rows"),
        ("A,B\nX,X", "cell (0, 0) holds 'A'"),
        ("XX,X", "cell (0, 0) holds 'XX'"),
        ('"X,X', "cannot be read as CSV"),
        ("#DIV/0!,1\n1,1", "cell (0, 0) holds '#DIV/0!'"),
        ("XX\nXX!", "cell (2, 1) holds '!'"),
        ("#X?\nXX", "cell (2, 0) holds '?'"),
    ],
)
def test_bad_seed_files(text, message):
    with pytest.raises(InputError) as refusal:
        parse_seed(text)
    assert message in str(refusal.value)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    SEEDS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]), st.sampled_from(["\n", "\r\n", "\r"])
)
def test_every_format_round_trips(seed, encoding, line_end):
    for name, write in WRITERS.items():
        data = write(picture_of(dict.fromkeys(seed, "o"))).replace("\n", line_end).encode(encoding)
        assert parse_seed(decode(data)) == (normalised(seed) if "life" in name else seed), name
