"""Small packings with a random mix of all the keys, written as a user would write them."""

from functools import cache
from itertools import islice
from random import Random

from brute_force import PlainPacking, layouts, solve_plainly

from gridproof.encodings.grid import picture_of
from gridproof.encodings.packing import CONTACTS, OBJECTIVES, SYMMETRIES, Packing
from gridproof.encodings.packing.objectives import TERMS, TWIN_TERMS
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.errors import InputError

SHAPES = ["X", "XX", "XX", "XXX", "XX/X.", "XX/X.", "X.X", "X./.X", ".X/X./X.", "XX/XX", "XXX/.X.", "XXX/X.."]
FURTHER_SHAPES = {"triangular": [".X", ".XX", "XXXX"], "cubic": [["XX/X.", "X./.."], ["X", "X"]]}
MIRROR_PAIRS = {
    "square": {"S": "XX./.XX", "Z": ".XX/XX."},
    "hexagonal": {"S": "XX/../X.", "Z": "X.X/X.."},
    "triangular": {"S": "XXXX", "Z": ".XXXX"},
    "cubic": {"S": ["XX/.X", "../.X"], "Z": ["XX/X.", "../X."]},
}
NAMES = ["A", "B", "C", "D", "Ship", "7"]
COPIES = [2, 2, 3, "any", "any", [0, 1], [1, 2], [0, 2], [1, "any"], 0]
BOARDS = {
    "square": ["3x2", "3x3", "3x3", "4x2", "4x3", "4x3", "3x4", "4x4", "5x3", "6x1"],
    "hexagonal": ["3x3", "4x2", "3x4", ".XX/XXX/XX.", "XXXX/XXX./XX../X...", "..XX/XXXX/XXX./.X.."],
    "triangular": ["4x2", "5x2", "5x3", "XXX/XXX", "..X../.XXX./XXXXX", "XXXXX../XXXXXXX/..XXXXX"],
    "cubic": ["2x2x2", "2x2x2", "3x2x2", "2x2x3", "3x3x1", "2x1x4"],
}
LATTICES = tuple(BOARDS)
MOST_LAYOUTS = 600


@cache
def random_packing(seed: int, objectives=tuple(OBJECTIVES), lattice="square") -> Packing:
    """The clues are read off one layout, and sometimes spoilt, so most puzzles have layouts and some none."""
    random = Random(f"{seed} {lattice}")
    objectives = [name for name in objectives if lattice == "square" or not name.endswith("-r")]
    objective = random.choice(
        [*objectives, *(name for name in objectives if name == "count" or "score" in name)]
    )
    has_twins = objective.endswith("-r") or (not objective.endswith("pieces") and random.random() < 0.3)
    while True:
        keys = {"puzzle": "packing", "lattice": lattice, "objective": objective}
        keys |= _board(random, lattice) | _pieces(random, lattice, has_twins)
        plain = build_instance(keys | ({} if objective.endswith("pieces") else {"objective": "any"})).puzzle
        if not 1 < len(list(islice(layouts(plain), MOST_LAYOUTS + 1))) <= MOST_LAYOUTS:
            continue
        keys |= _whole_layout_rules(random, plain) | (_score(random, plain) if "score" in objective else {})
        try:
            puzzle = build_instance(keys).puzzle
        except InputError:  # a symmetry that the board's box does not have
            continue
        found = [puzzle.placements_in(answer) for _, answer in solve_plainly(puzzle)]
        if found or random.random() < 0.1:
            break
    layout = random.choice(found or list(layouts(plain)))
    keys |= _twin_rules(random, puzzle) if has_twins else {}
    return build_instance(keys | _clues(random, puzzle, layout)).puzzle


def _sometimes(random, chance, **keys):
    return {key: value for key, value in keys.items() if random.random() < chance}


def _board(random, lattice):
    keys = {
        "puzzle": "packing",
        "lattice": lattice,
        "pieces": {"A": "X"},
        "board": random.choice(BOARDS[lattice]),
    }
    whole = build_instance(keys).puzzle
    cells = whole.board.difference(random.sample(sorted(whole.board), random.choice([0, 0, 0, 0, 1, 2])))
    return {"board": picture_of(dict.fromkeys(cells, "X"), whole.size)}


def _one_set(random, lattice):
    shapes = SHAPES + 2 * FURTHER_SHAPES.get(lattice, [])
    return {name: random.choice(shapes) for name in random.sample(NAMES, random.choice([1, 1, 2, 2, 3]))}


def _pieces(random, lattice, has_twins):
    keys = {"contact": random.choice(CONTACTS), "turns": random.choice(["free", "free", "rotate", "fixed"])}
    sets = [_one_set(random, lattice)] * (2 if has_twins else random.choice([1, 1, 1, 2, 2, 3, 4]))
    if keys["turns"] == "rotate" and random.random() < 0.6:
        keys["merge_reflections"] = random.random() < 0.8
        sets = [MIRROR_PAIRS[lattice] | random.choice([{}, {"M": "X"}])] * len(sets)
    if has_twins:
        return keys | {"sets": sets}
    if random.random() < 0.3:
        sets[random.randrange(len(sets))] = _one_set(random, lattice)
    by_set = [{name: random.choice(COPIES) for name in pieces if random.random() < 0.5} for pieces in sets]
    return keys | {"sets": sets, "copies": random.choice([1, random.choice(COPIES), by_set[0], by_set])}


def _whole_layout_rules(random, puzzle):
    lattice = puzzle.lattice.name
    blocks = random.choice(["rest", "rest", _one_set(random, lattice)])
    keys = _sometimes(random, 0.1, empty="connected", covered="connected")
    keys |= _sometimes(random, 0.6 if puzzle.objective == "min-pieces" else 0.12, blocks=blocks)
    symmetry = random.choice([name for name in SYMMETRIES if name not in ("none", "central")])
    return keys | _sometimes(random, 0.2 * (lattice == "square"), symmetry=symmetry)


def _clues(random, puzzle, layout):
    covered = {cell for piece in layout for cell in piece.cells}
    if random.random() < 0.1:
        covered ^= {random.choice(sorted(puzzle.board))}

    def some_of(cells):
        chosen = random.sample(sorted(cells), min(len(cells), random.randint(1, 2)))
        return picture_of(dict.fromkeys(chosen, "X"), puzzle.size)

    def counts(axis):
        share = random.choice([0.4, 1])
        lines = [sum(cell[axis] == at for cell in covered) for at in range(puzzle.size[axis])]
        return [count if random.random() < share else "?" for count in lines]

    # Two given twins could break a rule about twins, which is bad input.
    given = random.sample(layout, min(len(layout), 1 if puzzle.has_twins else random.randint(1, 3)))
    keys = _sometimes(
        random,
        0.13,
        cover="all" if random.random() < 0.3 or covered == puzzle.board else some_of(covered),
        keep_empty=some_of(puzzle.board - covered),
        given=[piece.describe() for piece in given] or None,
        **({"row_counts": counts(1), "column_counts": counts(0)} if puzzle.lattice.name == "square" else {}),
    )
    return keys | _sometimes(random, 0.35, require=_conditions(random, puzzle, layout))


def _conditions(random, puzzle, layout):
    """Mostly true of the layout. Some come with their images under one symmetry, so that it still holds."""
    rules = PlainPacking(puzzle.describe())
    conditions = [
        _condition(random, puzzle, random.choice([0, 0, 1, 2])) for _ in range(random.randint(1, 2))
    ]
    conditions = [
        one if rules.meets(one, layout) or random.random() < 0.1 else {"not": one} for one in conditions
    ]
    if random.random() < 0.4:
        symmetry = random.choice(puzzle.symmetries.group())
        for _ in range(5):
            conditions.append(_image(conditions[-1], symmetry, puzzle))
        conditions = conditions[-6:]
    return conditions


def _condition(random, puzzle, depth):
    if depth:
        parts = [_condition(random, puzzle, depth - 1) for _ in range(random.choice([0, 1, 2, 2, 2, 3]))]
        return random.choice([{"any": parts}, {"all": parts}, {"not": {"any": parts}}])
    name, set_index = random.choice(list(puzzle.stock))
    if random.random() < 0.2 and (places := list(puzzle.places(name, set_index))):
        return {"placed": {"piece": name, "set": set_index + 1, "cells": sorted(random.choice(places))}}
    where = {"cells": random.sample(sorted(puzzle.board), random.choice([1, 1, 2, 3, 4]))}
    if puzzle.lattice.name == "square" and random.random() < 0.3:
        where = random.choice(
            [{"row": random.randrange(puzzle.height)}, {"column": random.randrange(puzzle.width)}]
        )
    covered = random.choice([0, 1, 2, sorted([random.randint(0, 2), random.randint(0, 5)])])
    return where | _sometimes(random, 0.3, piece=name, set=set_index + 1) | {"covered": covered}


def _image(condition, symmetry, puzzle):
    match condition:
        case {"not": part}:
            return {"not": _image(part, symmetry, puzzle)}
        case {"placed": entry}:
            name, set_index = symmetry.key((entry["piece"], entry["set"] - 1))
            return {
                "placed": {
                    "piece": name,
                    "set": set_index + 1,
                    "cells": sorted(symmetry.cells(entry["cells"])),
                }
            }
        case {"any": parts} | {"all": parts}:
            return {next(iter(condition)): [_image(part, symmetry, puzzle) for part in parts]}
    cells = PlainPacking(puzzle.describe()).counted(condition)[0]
    kept = {key: condition[key] for key in ("piece", "covered") if key in condition}
    one_set = {"set": symmetry.sets[condition["set"] - 1] + 1} if "set" in condition else {}
    return {"cells": sorted(symmetry.cells(cells))} | kept | one_set if cells else condition


def _twin_rules(random, puzzle):
    if puzzle.lattice.name != "square":
        return _sometimes(random, 0.2, same_orientation=True)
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
    has_distances = puzzle.has_twins and puzzle.lattice.name == "square"
    terms = [*TERMS, *TWIN_TERMS] if has_distances else [term for term in TERMS if term not in TWIN_TERMS]
    score = {term: random.choice([1, 1, 2, 5, -1, -3]) for term in random.sample(terms, random.randint(1, 3))}
    is_mirrored = random.random() < 0.4

    def points(size):
        if len(size) > 1:
            return [points(size[:-1]) for _ in range(size[-1])]
        row = [random.randint(-3, 5) for _ in range(*size)]
        return list(map(max, row, row[::-1])) if is_mirrored else row

    names = sorted({name for name, _ in puzzle.stock})
    by_piece = {name: random.randint(-2, 4) for name in random.sample(names, random.randint(1, len(names)))}
    tables = {"points": points(puzzle.size), "piece_points": by_piece}
    return {"score": score} | {term: table for term, table in tables.items() if term in score}
