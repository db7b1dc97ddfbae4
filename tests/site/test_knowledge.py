"""The rules of inference, against plain enumeration of whole families of small puzzles."""

import json
import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from brute_force import solve_plainly
from samples import LAYOUT_109, crosses, growth, packing

from gridproof.encodings.puzzle import MAXIMISE
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.instance import canonical_json
from gridproof.reports.site.knowledge import Fact, Knowledge, Source
from gridproof.reports.site.knowledge.facts import bounds_in_claim

PIECES = [{"A": "XX", "B": "XXX"}, {"A": ".XX/XX."}, {"A": "XX/X."}, {"A": "XXX"}, {"A": "XX"}]
RULES = {
    "board": ["3x3", "4x2", "2x4", "5x2", "3x2", "6x1", "1x7", "XXX/X.X/XXX", "XXX./.XXX"],
    "contact": ["none", "corners", "any"],
    "turns": ["free", "free", "rotate", "fixed"],
}
BOXES = ["2x2x2", "3x2x1", "1x2x3", "3x2x2", "1x1x5", "3x1x1"]
TWIN_RULES = {
    "symmetry": ["none", "none", "central", "central", "left-right", "top-bottom", "half-turn"],
    "same_orientation": [False, True],
    "r_at_most": [None, 0, 0, 1],
    "r_at_least": [None, 1],
    "distances": [None, {"A": [0, 0]}, {"A": [1, 1]}, {"A": [1, 3]}],
}
OTHER_KEYS = [
    *[{}] * 5,
    {"cover": "X"},
    {"empty": "connected"},
    {"copies": [1, 2], "sets": 1},
    {"copies": [0, 2], "sets": 1, "blocks": "rest"},
    {"blocks": {"B": "XX"}},
    {"covered": "connected", "sets": 1},
    {"lattice": "cubic", "sets": 1},
    {"require": [{"not": {"row": 0, "covered": 0}}]},
    {"lattice": "hexagonal", "sets": 1},
    {"lattice": "triangular", "sets": 1, "copies": [1, 2]},
]
OBJECTIVES = ["count", "any", "min-pieces", "max-pieces", "max-free-region", "max-enclosed", "min-r", "max-r"]


def packing_family(chance):
    """Its members differ in few keys, so that many can be compared."""
    shared = {"pieces": chance.choice(PIECES), **chance.choice(OTHER_KEYS)}
    rules = RULES | {"board": BOXES} if shared.get("lattice") == "cubic" else RULES
    shared |= {key: chance.choice(values) for key, values in rules.items()}
    has_twins = "sets" not in shared
    rules = rules | TWIN_RULES if has_twins else rules
    varied = chance.sample(sorted(rules), 2)
    objectives = ["count", chance.choice(OBJECTIVES if has_twins else OBJECTIVES[:4])]
    for _ in range(8):
        keys = shared | {key: chance.choice(rules[key]) for key in varied}
        keys["objective"] = chance.choice(objectives)
        if keys["objective"].endswith("-pieces"):
            keys = {key: value for key, value in keys.items() if key not in TWIN_RULES}
        yield from with_a_given_piece_now_and_then(packing(**keys).puzzle, chance)


def with_a_given_piece_now_and_then(puzzle, chance):
    yield puzzle
    if chance.random() < 0.2 and (answers := all_answers(puzzle)):
        given = puzzle.placements_in(chance.choice(answers)[1])[:1]
        yield replace(puzzle, given=tuple(given))


def crosses_family(chance):
    seed = chance.choice(["XX", "X.X", "X../.X."])
    for objective in ("max-crosses", "min-crosses", "count"):
        for symmetry in ("none", "mirror", "central", "quarter"):
            yield crosses(seed=seed, objective=objective, symmetry=symmetry).puzzle


def all_answers(puzzle):
    return _all_answers(canonical_json(puzzle.describe()))


@cache
def _all_answers(question):
    return solve_plainly(build_instance(json.loads(question)).puzzle)


def true_facts(puzzle, source, chance):
    """What a sound run might have reported: some answer, and a bound that need not be tight."""
    answers, criterion = all_answers(puzzle), puzzle.criterion
    slack = chance.choice([0, 0, 1])
    if answers and chance.random() < 0.7:
        value, answer = chance.choice(answers)
        yield Fact(puzzle, source, "witness", "answer", value, answer)
    if not answers:
        claim = {"infeasible": True}
    elif criterion.counts:
        claim = {"lower": len(answers) - 1 or 1} if slack else {"count": len(answers)}
    elif criterion.sense:
        claim = {"upper" if criterion.sense == MAXIMISE else "lower": truth(puzzle) + slack * criterion.sense}
    else:
        claim = {}
    yield from bounds_in_claim(puzzle, claim, source, "exhaustive")


def truth(puzzle):
    answers, sense = all_answers(puzzle), puzzle.criterion.sense
    return max((value for value, _ in answers), key=lambda value: sense * value) if sense else len(answers)


def test_no_inferred_bound_is_false():
    inferred = Counter()
    for seed in range(150):
        chance = random.Random(seed)
        family = list((crosses_family if seed % 25 == 0 else packing_family)(chance))
        ran = [puzzle for puzzle in family if chance.random() < 0.6]
        sources = {Source("run", str(number)): puzzle for number, puzzle in enumerate(ran)}
        knowledge = Knowledge(
            fact for source, one in sources.items() for fact in true_facts(one, source, chance)
        )
        assert not knowledge.overruled, seed
        for puzzle in family:
            known, answers = knowledge.about(puzzle), all_answers(puzzle)
            assert not (known.refutation and answers), (seed, puzzle)
            assert answers or not (known.witness or known.is_settled), (seed, puzzle)
            if answers or puzzle.criterion.counts:
                assert known.lower is None or known.lower.value <= truth(puzzle), (seed, puzzle)
                assert known.upper is None or known.upper.value >= truth(puzzle), (seed, puzzle)
            inferred.update(fact.says for fact in known.chain if fact.puzzle != puzzle)
    assert min(inferred[says] for says in ("answer", "none", "lower", "upper")) >= 10


def stating(instance, name="run", **claim):
    return list(bounds_in_claim(instance.puzzle, claim, Source("run", name), "exhaustive"))


def test_ruled_out_values_of_r_are_chained_from_either_end():
    knowledge = Knowledge(
        stating(packing(r_at_most=1), "low", infeasible=True)
        + stating(packing(r_at_least=2, r_at_most=3, board="13x12"), "next", infeasible=True)
        + stating(packing(r_at_least=6, r_at_most=9), "apart", infeasible=True)
        + stating(packing(objective="max-r"), "top", upper=1387)
    )
    lower = knowledge.about(packing(objective="min-r").puzzle).lower
    assert (lower.value, [fact.source.name for fact in lower.chain]) == (4, ["low", "next"])
    assert knowledge.about(packing(objective="max-r", symmetry="central").puzzle).upper.value == 1387
    assert knowledge.about(packing(objective="max-r", r_at_most=8).puzzle).upper.value == 5
    states = [knowledge.about(packing(r_at_least=least).puzzle).state for least in (1387, 1388)]
    assert states == ["open", "impossible"]


def test_a_layout_fits_a_larger_board_that_stands_the_other_way():
    small = packing(board="5x1", pieces={"A": "XXXXX"}, sets=1).puzzle
    knowledge = Knowledge([Fact(small, Source("record"), "witness", "answer", None, {"layout": ["AAAAA"]})])
    tall = packing(board="2x6", pieces={"A": "XXXXX"}, sets=1).puzzle
    assert knowledge.about(tall).witness.answer["layout"] == ["A."] * 5 + [".."]


def test_a_strip_that_is_ruled_out_rules_out_only_narrower_open_strips():
    knowledge = Knowledge(stating(growth(shift=[0, 4], width=8), infeasible=True))
    strips = [{"width": 5}, {"width": 9}, {}, {"width": 4, "wraps": True}, {"width": 8, "wraps": True}]
    states = [knowledge.about(growth(shift=[0, 4], **keys).puzzle).state for keys in strips]
    assert states == ["impossible", "open", "open", "open", "open"]


def test_a_board_that_cannot_be_blocked_says_nothing_of_a_smaller_one():
    small, large = (
        packing(board=board, pieces={"A": "XX"}, sets=1, blocks={"B": "XX"}) for board in ("3x1", "9x1")
    )
    assert all_answers(small.puzzle) and not all_answers(large.puzzle)
    assert Knowledge(stating(large, infeasible=True)).about(small.puzzle).state == "open"


@pytest.mark.parametrize("claim", [{"infeasible": True}, {"lower": 110}])
def test_a_verified_answer_overrules_a_bound_for_every_question(claim):
    found = Fact(packing().puzzle, Source("record", "109"), "witness", "answer", None, {"layout": LAYOUT_109})
    knowledge = Knowledge([found, *stating(packing(objective="min-r", board="13x12"), "wrong", **claim)])
    assert knowledge.overruled == {Source("run", "wrong"): found.source}
    assert knowledge.about(packing(r_at_most=3).puzzle).state == "open"


def test_of_two_counts_that_disagree_neither_is_believed():
    count = packing(objective="count")
    knowledge = Knowledge(stating(count, "one", count=5) + stating(count, "other", count=7))
    assert len(knowledge.overruled) == 2
    assert knowledge.about(count.puzzle).lower is knowledge.about(count.puzzle).upper is None
