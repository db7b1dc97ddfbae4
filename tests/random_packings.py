"""Small packings with a random mix of all the keys, written as a user would write them."""

from functools import cache
from itertools import islice
from random import Random

from brute_force import layouts

from gridproof.encodings.grid import picture_of
from gridproof.encodings.packing import CONTACTS, OBJECTIVES, Packing
from gridproof.encodings.packing.objectives import TERMS, TWIN_TERMS
from gridproof.pipeline.config import build_instance

SHAPES = ["X", "XX", "XX", "XXX", "XX/X.", "XX/X.", "X.X", "X./.X", ".X/X./X.", "XX/XX", "XXX/.X.", "XXX/X.."]
MIRROR_PAIR = {"S": "XX./.XX", "Z": ".XX/XX."}
NAMES = ["A", "B", "C", "D", "Ship", "7"]
COPIES = [2, 2, 3, "any", "any", [0, 1], [1, 2], [0, 2], [1, "any"], 0]
SIZES = [(3, 2), (3, 3), (3, 3), (4, 2), (4, 3), (4, 3), (3, 4), (4, 4), (5, 3), (6, 1)]
MOST_LAYOUTS = 600


@cache
def random_packing(
    seed: int, objectives=tuple(name for name in OBJECTIVES if name != "max-enclosed")
) -> Packing:
    """The clues are read off one layout, and sometimes spoilt, so most puzzles have layouts and some none."""
    random = Random(seed)
    objective = random.choice(
        [*objectives, *(name for name in objectives if name == "count" or "score" in name)]
    )
    has_twins = objective in ("min-r", "max-r") or (objective != "max-pieces" and random.random() < 0.3)
    while True:
        keys = {"puzzle": "packing", "objective": "max-pieces" if objective == "max-pieces" else "any"}
        keys |= _board(random) | _pieces(random, has_twins)
        puzzle = build_instance(keys).puzzle
        found = list(islice(layouts(puzzle), MOST_LAYOUTS + 1))
        if 1 < len(found) <= MOST_LAYOUTS:
            break
    keys |= {"objective": objective} | _clues(random, puzzle, random.choice(found))
    if has_twins:
        keys |= _twin_rules(random, puzzle)
    if "score" in objective:
        keys |= _score(random, puzzle)
    return build_instance(keys).puzzle


def _sometimes(random, chance, **keys):
    return {key: value for key, value in keys.items() if random.random() < chance}


def _board(random):
    width, height = random.choice(SIZES)
    cells = [(x, y) for x in range(width) for y in range(height)]
    holes = random.sample(cells, random.choice([0, 0, 0, 0, 1, 2]))
    return {"board": picture_of({cell: "X" for cell in cells if cell not in holes}, (width, height))}


def _one_set(random):
    return {name: random.choice(SHAPES) for name in random.sample(NAMES, random.choice([1, 1, 2, 2, 3]))}


def _pieces(random, has_twins):
    keys = {"contact": random.choice(CONTACTS), "turns": random.choice(["free", "free", "rotate", "fixed"])}
    sets = [_one_set(random)] * (2 if has_twins else random.choice([1, 1, 1, 2, 2, 3, 4]))
    if keys["turns"] == "rotate" and random.random() < 0.6:
        keys["merge_reflections"] = random.random() < 0.8
        sets = [MIRROR_PAIR | random.choice([{}, {"M": "X"}])] * len(sets)
    if has_twins:
        return keys | {"sets": sets}
    if random.random() < 0.3:
        sets[random.randrange(len(sets))] = _one_set(random)
    by_set = [{name: random.choice(COPIES) for name in pieces if random.random() < 0.5} for pieces in sets]
    return keys | {"sets": sets, "copies": random.choice([1, random.choice(COPIES), by_set[0], by_set])}


def _clues(random, puzzle, layout):
    covered = {cell for piece in layout for cell in piece.cells}
    if random.random() < 0.1:
        covered ^= {random.choice(sorted(puzzle.board))}

    def some_of(cells):
        chosen = random.sample(sorted(cells), min(len(cells), random.randint(1, 2)))
        return picture_of(dict.fromkeys(chosen, "X"), puzzle.size)

    def counts(axis, length):
        share = random.choice([0.4, 1])
        return [
            sum(c[axis] == at for c in covered) if random.random() < share else "?" for at in range(length)
        ]

    # Two given twins could break a rule about twins, which is bad input.
    given = random.sample(layout, min(len(layout), 1 if puzzle.has_twins else random.randint(1, 3)))
    return _sometimes(
        random,
        0.17,
        cover="all" if random.random() < 0.3 or covered == puzzle.board else some_of(covered),
        keep_empty=some_of(puzzle.board - covered),
        empty="connected",
        row_counts=counts(1, puzzle.height),
        column_counts=counts(0, puzzle.width),
        given=[piece.describe() for piece in given] or None,
    )


def _twin_rules(random, puzzle):
    return _sometimes(
        random,
        0.12,
        symmetry="central",
        same_orientation=True,
        r_at_least=random.randint(0, 3),
        r_at_most=random.randint(0, 6),
        distances={random.choice(list(puzzle.shapes)): sorted([random.randint(0, 2), random.randint(0, 2)])},
    )


def _score(random, puzzle):
    terms = [*TERMS, *TWIN_TERMS] if puzzle.has_twins else [term for term in TERMS if term not in TWIN_TERMS]
    terms = [term for term in terms if term not in ("piece_points", "enclosed")]
    score = {term: random.choice([1, 1, 2, 5, -1, -3]) for term in random.sample(terms, random.randint(1, 3))}
    if "points" not in score:
        return {"score": score}
    rows = [[random.randint(-3, 5) for _ in range(puzzle.width)] for _ in range(puzzle.height)]
    is_mirrored = random.random() < 0.4
    return {
        "score": score,
        "points": [list(map(max, row, row[::-1])) if is_mirrored else row for row in rows],
    }
