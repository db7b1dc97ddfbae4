"""Every answer that gridproof prints, in every notation, reads back as itself."""

import csv
import json
import random

import pytest
from samples import packing

from gridproof.encodings.packing import Placement
from gridproof.pipeline.cli.list import WRITERS
from gridproof.pipeline.formats.answers import answer_text, parse_answer
from gridproof.pipeline.verify import check

# Names that could be taken for a blank, a number, a row of letters, a set or each other.
NAMES = ["A", "X", "O", "V", "S", "0", "1", "12", "00", "Ship", "AA", "A1", "Fm", "true", "Кит", "Ж", "é"]
FLAT = ["X", "XX", "XXX", "XX/X.", "XX/XX", "X.X", "X./.X"]
SHAPES = {"square": FLAT, "hexagonal": FLAT, "triangular": FLAT, "cubic": [*FLAT, ["XX/X.", "X"], ["X", "X"]]}
SEEDS = 40


def random_instance(lattice, rng):
    size = [rng.randint(1, 5), rng.randint(1, 4), *[rng.randint(1, 3)] * (lattice == "cubic")]
    names = rng.sample(NAMES[: rng.choice([5, len(NAMES)])], rng.randint(1, 3))
    keys = {
        "lattice": lattice,
        "board": "x".join(map(str, size)),
        "pieces": {name: rng.choice(SHAPES[lattice]) for name in names},
        "sets": rng.choice([1, 1, 2, 3]),
        "copies": rng.choice([[0, 1], [0, 2], "any"]),
        "contact": rng.choice(["none", "corners", "any", "any"]),
        "objective": "max-pieces",
    }
    if len(size) == 2 and rng.random() < 0.3:
        points = [[rng.randint(0, 1) for _ in range(size[0])] for _ in range(size[1])]
        keys |= {"objective": "max-score", "score": {"points": 1}, "points": points}
    instance = packing(**keys)
    if rng.random() < 0.3 and (given := random_answer(instance, rng)["placements"]):
        return packing(**keys, given=given)
    return instance


def random_answer(instance, rng):
    puzzle = instance.puzzle
    places = [Placement(*key, cells) for key in puzzle.stock for cells in puzzle.places(*key)]
    placed = list(puzzle.given)
    for place in rng.sample(places, min(len(places), rng.choice([0, 2, 8, 25]))):
        if check(puzzle.describe(), {"placements": [piece.describe() for piece in (*placed, place)]}).valid:
            placed.append(place)
    return puzzle.answer_of(placed)


def printed(instance, answer, capsys):
    """What `solve` prints, and each format of `list`."""
    yield answer_text(instance.puzzle.describe(), answer)
    for name, writer in WRITERS.items():
        if name == "csv" and len(instance.puzzle.size) == 3:
            continue
        writer(instance)(answer | {"value": 1})
        text = capsys.readouterr().out
        if name == "csv":
            [row] = csv.DictReader(text.splitlines())
            yield from filter(None, (row["layout"], row["placements"]))
        else:
            yield text


@pytest.mark.parametrize("lattice", SHAPES)
def test_what_is_printed_reads_back(lattice, capsys):
    for seed in range(SEEDS):
        rng = random.Random(seed)
        instance = random_instance(lattice, rng)
        answer = random_answer(instance, rng)
        for text in printed(instance, answer, capsys):
            context = f"seed {seed}: {json.dumps(instance.puzzle.describe())}\n{text}"
            assert instance.puzzle.canonical(parse_answer(instance, text)) == answer, context
