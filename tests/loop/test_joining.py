"""Of two true results on one question, the joined one is true too, and weaker than neither."""

from pathlib import Path
from random import Random

import pytest
from loop.examples import LAYOUTS, row

from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.errors import EngineError
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.result import result_of
from gridproof.pipeline.results.evidence import Evidence
from gridproof.pipeline.store.joining import is_stronger, joined

# For each objective: its keys, the distances that its answers may have, and goals that none reaches.
CASES = {
    "max-r": ({"objective": "max-r", "r_at_most": 9}, range(4), [10, 12]),
    "min-r": ({"objective": "min-r", "distances": {"A": [2, 4]}}, range(2, 5), [3, 1]),
    "any": ({"objective": "any"}, range(5), []),
    "none": ({"objective": "max-r", "r_at_least": 5, "r_at_most": 8}, [], [None, 8]),
    "count": ({"objective": "count", "contact": "any"}, range(5), []),
}


def some_run(random, keys, distances, goals):
    instance = row(**keys, keep=random.randint(1, 3))
    ledger = Ledger(instance, Clock(60))
    for distance in random.sample(distances, random.randint(0, len(distances))):
        ledger.offer(LAYOUTS[distance], "search")
    evidence = Evidence(random.choice(["exhaustive", "solver-claim"]), "search")
    if goals and random.random() < 0.7:
        ledger.refute(random.choice(goals), evidence)
    elif ledger.is_count and random.random() < 0.5:
        ledger.finish_count(30, random.choice([None, 9]), evidence)
    elif ledger.is_count:
        ledger.count_at_least(random.randint(0, 30), "search")
    return instance, result_of(ledger)


@pytest.mark.parametrize("case", CASES)
def test_the_joined_result_passes_the_audit_and_is_weaker_than_neither(case):
    random = Random(0)
    for _ in range(40):
        (instance, old), (_, new) = (some_run(random, *CASES[case]) for _ in range(2))
        criterion = instance.puzzle.criterion
        result = joined(criterion, old, new, Path("old"))
        assert audit_result(instance, result, Path()).errors == ()
        assert not is_stronger(criterion, old, result) and not is_stronger(criterion, new, result)
        assert "notes" not in result


def test_a_claim_never_outlives_an_answer_that_beats_it():
    instance = row()
    claiming, finding = Ledger(instance, Clock(60)), Ledger(instance, Clock(60))
    claiming.refute(5, Evidence("exhaustive", "search"))
    finding.offer(LAYOUTS[3], "search")
    claim, find = result_of(claiming), result_of(finding)
    assert joined(instance.puzzle.criterion, claim, find, Path("old"))["upper"] == find["upper"]
    with pytest.raises(EngineError, match="old holds a verified answer"):
        joined(instance.puzzle.criterion, find, claim, Path("old"))
