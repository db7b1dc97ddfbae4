"""The browser's rules against the Python verifier, on seeded random positions."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from samples import packing

from gridproof.encodings.crosses.rules import Crosses, is_playable
from gridproof.encodings.grid import cells_of, picture_of, shifted
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import (
    CONTACTS,
    SYMMETRIES,
    TURNS,
    Packing,
    PieceSet,
    Placement,
    twin_distance,
)
from gridproof.encodings.packing.objectives import TERMS, TWIN_TERMS
from gridproof.pipeline.verify import check

pytestmark = pytest.mark.xdist_group("browser")

SHAPES = {"A": "X", "D": "XX", "L": "XXX/X..", "S": "XX./.XX", "U": "X.X/XXX", "V": "XX/X."}
SHARED_RULES = {"shape", "contact", "symmetry", "same_orientation", "distances"}


def in_browser(page, function, cases):
    """Plain JSON both ways is far quicker than Playwright's own transfer."""
    script = f"(text) => JSON.stringify(JSON.parse(text).map({function}))"
    return json.loads(page.evaluate(script, json.dumps(cases)))


def random_puzzle(dice):
    def sometimes(value, otherwise=None):
        return value if dice.random() < 0.15 else otherwise

    width, height = dice.randint(5, 8), dice.randint(5, 7)
    cells = sorted(cells_of(["X" * width] * height))
    letters = sorted(dice.sample(list(SHAPES), dice.randint(1, 3)))
    puzzle = Packing(
        dice.choice(["min-r", "min-r", "max-free-region", "max-pieces"]),
        (width, height),
        frozenset(dice.sample(cells, len(cells) - dice.randint(0, 2))),
        (PieceSet({letter: cells_of(SHAPES[letter]) for letter in letters}),) * 2,
        contact=dice.choice(CONTACTS),
        turns=dice.choice(list(TURNS)),
    )
    if puzzle.objective != "min-r":
        return replace(puzzle, piece_sets=puzzle.piece_sets[: dice.choice([1, 2])])
    return replace(
        puzzle,
        symmetry=sometimes("central", "none"),
        same_orientation=sometimes(True, False),
        r_at_most=sometimes(8),
        r_at_least=sometimes(4),
        distances=sometimes({letters[0]: (1, 3)}, {}),
    )


def random_pieces(dice, puzzle):
    """They never overlap. Some are left out, turned against the rules, or short of a cell."""
    pieces, empty = [], set(puzzle.board)
    for letter in puzzle.shapes:
        for colour in range(puzzle.sets):
            rules = replace(puzzle, turns="free") if dice.random() < 0.1 else puzzle
            places = [cells for cells in rules.places(letter) if cells <= empty]
            if not places or dice.random() < 0.08:
                continue
            cells = dice.choice(places)
            if (
                colour
                and pieces
                and puzzle.symmetry == "central"
                and puzzle.half_turn(pieces[-1].cells) in places
            ):
                cells = puzzle.half_turn(pieces[-1].cells)
            if len(cells) > 2 and dice.random() < 0.05:
                cells -= {min(cells)}
            pieces.append(Placement(letter, colour, cells))
            empty -= cells
    return pieces


def test_layouts_are_judged_alike(visit):
    dice = random.Random(5)
    puzzles = [random_puzzle(dice) for _ in range(400)]
    cases = [(puzzle.describe(), puzzle.answer_of(random_pieces(dice, puzzle))) for puzzle in puzzles]
    judge = """([question, {layout}]) => {
        const judged = PackingRules.judge(question, PackingStock.piecesOf(question, layout));
        return [judged.isAnswer, judged.value, judged.mistakes.map(({rule}) => rule)];
    }"""
    met = Counter()
    for case, (is_answer, value, rules) in zip(
        cases, in_browser(visit("editor.html"), judge, cases), strict=True
    ):
        verdict = check(*case)
        broken = {error.partition(":")[0].replace("turns", "shape") for error in verdict.errors}
        # Once a piece is misshapen, the verifier says nothing about twins.
        compared = {"shape", "contact"} if "shape" in broken else SHARED_RULES
        assert (is_answer, value if is_answer else None) == (verdict.valid, verdict.value), case
        assert compared.intersection(rules) == compared & broken, case
        met.update(broken or ["legal"])
    assert met["legal"] > 80
    assert SHARED_RULES | {"r_at_most", "r_at_least", "missing piece"} <= met.keys()


def random_general_case(dice):
    """Copies, unlike sets, clues and scores. The clues are read off the pieces, and now and then spoilt."""
    shapes = [dict(dice.sample([*SHAPES.items(), ("Gap", "X.X")], 2)) for _ in range(3)]
    amount = dice.choice([1, 1, 2, [0, 2], "any"])
    keys = dice.choice([{"sets": shapes}, {"sets": 2, "pieces": shapes[0]}, {"sets": 1, "pieces": shapes[0]}])
    keys |= {"board": "6x5", "copies": amount, "contact": dice.choice(CONTACTS)}
    plain, pieces, covered = packing(**keys).puzzle, [], set()
    for kind in plain.stock.values():
        for _ in range(dice.choice([max(1, kind.least)] * 9 + [0, 3])):
            if places := [cells for cells in plain.places(*kind.key) if not cells & covered]:
                pieces.append(Placement(*kind.key, dice.choice(places)))
                covered |= pieces[-1].cells
    seen = covered ^ {dice.choice(sorted(plain.board))} if dice.random() < 0.4 else covered
    clues = {
        "cover": picture_of(dict.fromkeys(seen, "X"), (6, 5)),
        "keep_empty": picture_of(dict.fromkeys(plain.board - seen, "X"), (6, 5)),
        "empty": "connected",
        "row_counts": [sum(y == row for _, y in seen) for row in range(4)] + [None],
        "column_counts": [sum(x == column for x, _ in seen) for column in range(6)],
    }
    terms = [term for term in TERMS if plain.has_twins or term not in TWIN_TERMS]
    keys |= {
        "objective": "max-score",
        "score": {term: dice.randint(1, 9) * dice.choice([1, -1]) for term in terms},
        "points": [[dice.randint(-3, 3) for _ in range(6)] for _ in range(5)],
        "piece_points": {name: dice.randint(1, 5) for name, _ in plain.stock},
    }
    puzzle = packing(**keys, **dict(dice.sample(list(clues.items()), 1))).puzzle
    return puzzle.describe(), puzzle.answer_of(pieces)


def test_layouts_under_the_general_rules_are_judged_and_scored_alike(visit):
    dice = random.Random(8)
    cases = [random_general_case(dice) for _ in range(300)]
    judge = """([rules, {placements}]) => {
        const question = PackingQuestion.read(rules);
        const {isAnswer, value} = PackingRules.judge(question, PackingStock.piecesOf(question, placements));
        return [isAnswer, isAnswer ? value : null];
    }"""
    verdicts = [list(check(*case)[:2]) for case in cases]
    assert in_browser(visit("editor.html"), judge, cases) == verdicts
    assert 50 < sum(is_valid for is_valid, _ in verdicts) < 250


def random_condition(dice, puzzle, pieces, depth=2):
    form = dice.choice(["count", "count", "count", "placed", *["all", "any", "not"][: 3 * depth]])
    if form in ("all", "any"):
        return {form: [random_condition(dice, puzzle, pieces, depth - 1) for _ in range(dice.randint(1, 3))]}
    if form == "not":
        return {"not": random_condition(dice, puzzle, pieces, depth - 1)}
    key = dice.choice(list(puzzle.stock))
    if form == "placed":
        other = Placement(*key, dice.choice(list(puzzle.places(*key))))
        return {"placed": dice.choice([*pieces, other]).describe()}
    cells = [list(cell) for cell in dice.sample(sorted(puzzle.board), dice.randint(1, 4))]
    where = dice.choice([{"cells": cells}, {"row": dice.randrange(5)}, {"column": dice.randrange(5)}])
    by = dice.choice([{}, {}, {"piece": key[0]}, {"set": key[1] + 1}, {"piece": key[0], "set": key[1] + 1}])
    return where | by | {"covered": dice.choice([0, 1, 2, [0, 1], [1, 4], [2, 3]])}


def random_case_of_own_rules(dice):
    """One of the rules about the whole layout, on pieces that were laid with some care for it."""
    rule = dice.choice(["require", "require", "blocks", "covered", "symmetry", "max-enclosed", "min-pieces"])
    rule = dice.choice([rule] * 6 + ["max-enclosed"])
    keys = {
        "board": dice.choice(["5x5", "XXXXX/XXXXX/XX.XX/XXXXX/XXXXX"]),
        "sets": dice.choice([1, 2]),
        "pieces": dict(dice.sample([(name, SHAPES[name]) for name in "ADLV"], 2)),
        "copies": dice.choice(["any", "any", [0, 4]]),
        "contact": dice.choice([*CONTACTS, "any", "any"]),
        "turns": dice.choice(list(TURNS)),
        "keep_empty": dice.choice([None, None, "./.X"]),
        "symmetry": dice.choice(list(SYMMETRIES)[2:]) if rule == "symmetry" else None,
    }
    plain, pieces = packing(**keys).puzzle, []
    places = [Placement(*key, cells) for key in plain.stock for cells in plain.places(*key)]
    if rule == "max-enclosed":  # pieces at random would seldom go round a cell
        places = [place for place in places if (1, 1) not in place.cells]
    for place in dice.sample(places, min(len(places), dice.choice([3, 15, 40, 999]))):
        for piece in plain.orbit(place)[: dice.choice([1, *[4] * 9])]:
            copies = sum(other.key == piece.key for other in pieces)
            own = [other for other in pieces if other.set_index == piece.set_index]
            touches = any(plain.claimed(other.cells) & plain.claimed(piece.cells) for other in own)
            if not touches and copies < plain.stock[piece.key].most:
                pieces += [piece] * all(not other.cells & piece.cells for other in pieces)
    keys |= {
        "require": {"require": [random_condition(dice, plain, pieces)]},
        "blocks": {"blocks": dice.choice(["rest", "dominoes", {"L": SHAPES["L"]}])},
        "covered": {"covered": "connected"},
        "symmetry": {},
    }.get(rule, {"objective": rule})
    return rule, packing(**keys).puzzle.describe(), {"placements": [piece.describe() for piece in pieces]}


def test_conditions_blocking_symmetry_and_fences_are_judged_alike(visit):
    """And a part of a legal layout never shows a mistake, so the page is quiet while it is being drawn."""
    dice = random.Random(9)
    cases = [random_case_of_own_rules(dice) for _ in range(250)]
    judge = """([, rules, {placements}]) => {
        const question = PackingQuestion.read(rules);
        const pieces = PackingStock.piecesOf(question, placements);
        const {isAnswer, value} = PackingRules.judge(question, pieces);
        const {mistakes} = PackingRules.judge(question, pieces.filter((_, index) => index % 3));
        return [isAnswer, isAnswer ? value : null, isAnswer ? mistakes.length : 0];
    }"""
    met = Counter()
    for case, judged in zip(cases, in_browser(visit("editor.html"), judge, cases), strict=True):
        verdict = check(*case[1:])
        assert judged == [verdict.valid, verdict.value, 0], case
        met[case[0], verdict.valid and verdict.value != 0] += 1
    for rule in ("require", "blocks", "covered", "symmetry", "max-enclosed"):
        assert min(met[rule, True], met[rule, False]) >= 3, rule


def plain_freedom(puzzle, pieces, colour):
    """S with its long term counted as what it stands for: the vertices to spare."""
    own = {piece.name: piece.cells for piece in pieces if piece.set_index == colour}
    twins = {piece.name: piece.cells for piece in pieces if piece.set_index != colour}
    unspent = puzzle.r_at_most - sum(
        twin_distance(own[name], twins[name]) ** 2 for name in own if name in twins
    )
    used, covered = SQUARE.corners(set().union(*own.values())), set().union(*own.values(), *twins.values())
    unplaced = {letter: shape for letter, shape in puzzle.shapes.items() if letter not in own}
    free = {
        cell
        for letter in unplaced
        for cells in puzzle.places(letter)
        if not cells & covered and not SQUARE.corners(cells) & used
        if letter not in twins or twin_distance(cells, twins[letter]) ** 2 <= unspent
        for cell in cells
    }
    needed = unplaced.values()
    return min(
        len(free) - sum(map(len, needed)),
        len(SQUARE.corners(free)) - sum(len(SQUARE.corners(s)) for s in needed),
    )


def test_the_degree_of_freedom_follows_its_definition(visit):
    dice = random.Random(6)
    shapes = {letter: cells_of(SHAPES[letter]) for letter in "LSUV"}
    cases, expected = [], []
    while len(cases) < 100:
        puzzle = Packing(
            "min-r",
            (7, 6),
            cells_of(["X" * 7] * 6),
            (PieceSet(shapes),) * 2,
            r_at_most=dice.choice([1, 9, 99]),
        )
        pieces = dice.sample(pieces := random_pieces(dice, puzzle), dice.randint(0, min(4, len(pieces))))
        if all(len(piece.cells) == len(shapes[piece.name]) for piece in pieces):
            cases.append((puzzle.describe(), puzzle.answer_of(pieces)))
            expected.append([plain_freedom(puzzle, pieces, colour) for colour in (0, 1)])
    freedoms = """([question, {layout}]) => {
        const judged = PackingRules.judge(question, PackingStock.piecesOf(question, layout));
        return [0, 1].map((colour) => PackingFreedom.of(question, judged, colour).s);
    }"""
    assert in_browser(visit("editor.html"), freedoms, cases) == expected
    assert min(min(expected)) < 0 < max(max(expected))


def border(cells):
    return sorted(set().union(*(shifted(cells, dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))))


def test_plays_are_judged_alike(visit):
    dice = random.Random(7)
    cases = []
    for _ in range(300):
        seed, moves = dice.sample(sorted(cells_of(["XXXX"] * 3)), dice.randint(1, 6)), []
        for _ in range(dice.randint(0, 8)):
            crosses = {*seed, *moves}
            is_careless = dice.random() < 0.07
            if choices := [cell for cell in border(crosses) if is_careless or is_playable(crosses, cell)]:
                moves.append(dice.choice(choices))
        cases.append((seed, moves))
    judge = """([seed, moves]) =>
        [CrossesRules.isLegalPlay(seed, moves), CrossesRules.legalMoves([...seed, ...moves])]"""
    judged = in_browser(visit("game.html"), judge, cases)
    for (seed, moves), (is_legal, legal_moves) in zip(cases, judged, strict=True):
        question = Crosses("max-crosses", frozenset(seed)).describe()
        assert is_legal == check(question, {"moves": moves}).valid
        if is_legal:
            accepted = [c for c in border({*seed, *moves}) if check(question, {"moves": [*moves, c]}).valid]
            assert sorted(map(tuple, legal_moves)) == accepted
    assert 30 < sum(is_legal for is_legal, _ in judged) < 290
