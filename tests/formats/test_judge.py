import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import crosses, packing

from gridproof.pipeline.contest.judge import Judge
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.result import result_of
from gridproof.pipeline.results.evidence import Evidence

EXHAUSTIVE = Evidence("exhaustive", "search")
ROW = {"board": "4x1", "pieces": {"M": "X"}}
FARTHEST = packing(**ROW, objective="max-r", keep=2)
COUNT = packing(**ROW, objective="count", keep=2)
JUNK = st.sampled_from([None, True, -1, 2.5, "x", [], [[]], [{}], {}, {"upper": []}, {"upper": {"kind": []}}])


def result_for(instance):
    ledger = Ledger(instance, Clock(1))
    for row in ("M.m.", "M..m"):
        ledger.offer({"layout": [row]}, "search")
    if instance is COUNT:
        ledger.finish_count(12, 4, EXHAUSTIVE)
    return result_of(ledger)


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    path = tmp_path_factory.mktemp("judge") / "result.json"

    def judge_stored(instance, stored):
        path.write_text(json.dumps(stored))
        return Judge(instance).standings([path])[0]

    return judge_stored


@pytest.mark.parametrize(
    ("objective", "ranking"),
    [
        ("max-r", [("d", 1, 4), ("b", 2, 1), ("e", 2, 1), ("a", 4, 0)]),
        ("min-r", [("a", 1, 0), ("b", 2, 1), ("e", 2, 1), ("d", 4, 4)]),
        ("any", [("a", 1, None), ("b", 1, None), ("d", 1, None), ("e", 1, None)]),
    ],
)
def test_entries_are_ranked_with_ties_and_no_bad_one_stops_the_rest(tmp_path, objective, ranking):
    contents = {"a": b"Mm", "b": b"M.m", "c": b"\x00\x01\x02", "d": b"1..2", "e": b".m.M", "f": b"M"}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    entries = Judge(packing(**ROW, objective=objective)).standings([tmp_path / name for name in "abcdefg"])
    assert [(entry.file[-1], entry.rank, entry.value) for entry in entries[:4]] == ranking
    assert [(entry.file[-1], entry.describe()["readable"]) for entry in entries[4:]] == [
        ("c", False),
        ("f", True),
        ("g", False),
    ]
    assert entries[5].describe() == {
        "file": str(tmp_path / "f"),
        "valid": False,
        "value": None,
        "errors": ["missing piece: m is not placed"],
        "rank": None,
        "notes": [],
        "readable": True,
        "verdict": "rejected",
        "same_as": None,
        "checked": [],
        "trusted": [],
    }


def test_a_true_result_is_valid_under_other_settings(judged):
    entry = judged(packing(**ROW, objective="max-r", title="another"), result_for(FARTHEST))
    assert (entry.valid, entry.value, entry.notes) == (True, 4, [])


def test_what_cannot_be_checked_again_is_noted(judged):
    entry = judged(COUNT, result_for(COUNT))
    assert entry.valid and "`exhaustive`" in entry.notes[0]


@pytest.mark.parametrize(
    ("instance", "changes", "error"),
    [
        (FARTHEST, {"value": 9}, "value: the file says 9, and the verifier finds 4"),
        (FARTHEST, {"value": 4.0}, "form: `value`"),
        (FARTHEST, {"layout": ["MM.m"], "placements": None}, "shape: "),
        (FARTHEST, {"layout": None, "placements": None}, "`optimal` needs an answer"),
        (FARTHEST, {"status": "infeasible"}, "holds a legal answer"),
        (FARTHEST, {"upper": 9}, "`optimal` needs `lower` and `upper`"),
        (FARTHEST, {"status": "feasible", "upper": 3}, "beats `upper`"),
        (
            FARTHEST,
            {"layout": ["M.m."], "placements": None, "value": 1, "lower": 1, "upper": 1, "answers": []},
            "has no evidence",
        ),
        (
            FARTHEST,
            {"layout": ["M.m."], "placements": None, "value": 1, "status": "feasible", "answers": []},
            "4 is reached",
        ),
        (FARTHEST, {"answers": [{"layout": ["M..."]}]}, "kept answer 1: missing piece"),
        (FARTHEST, {"answers": [{"layout": ["Mm.."], "value": 4}]}, "kept answer 1: its value is 0"),
        (FARTHEST, {"answers": [{"layout": ["M..m"]}] * 2}, "kept answer 2: it repeats"),
        (FARTHEST, {"instance": packing(**ROW).describe()}, "differs in 'objective'"),
        (FARTHEST, {"puzzle_hash": "0"}, "puzzle_hash"),
        (FARTHEST, {"format": 99}, "reads only 1"),
        (FARTHEST, {"layout": ["m..M"]}, "`layout` and `placements` differ"),
        (FARTHEST, {"moves": [[0, 0]]}, "both moves and a layout"),
        (FARTHEST, {"count": 5}, "no count"),
        (FARTHEST, {"history": [{"side": "upper"}]}, "form: `history`"),
        (COUNT, {"found": 10**9}, "`found`"),
        (COUNT, {"count": 13}, "do not agree with a finished count"),
        (COUNT, {"count": 1, "lower": 1, "upper": 1}, "fewer than the 2"),
        (COUNT, {"count_distinct": 13}, "impossible"),
        (COUNT, {"count": None}, "states none"),
        (COUNT, {"evidence": None}, "has no evidence"),
    ],
)
def test_an_altered_result_is_rejected(judged, instance, changes, error):
    entry = judged(instance, result_for(instance) | changes)
    assert not entry.valid and error in "\n".join(entry.errors)


def test_infeasible_by_counting_is_counted_again(judged):
    claim = {"status": "infeasible", "evidence": {"upper": {"kind": "trivial"}}}
    entry = judged(packing(board="3x3"), claim)
    assert (entry.valid, entry.rank) == (True, None)
    assert not judged(packing(), claim).valid


def test_a_record_must_state_its_true_value(judged):
    instance = crosses()
    record = {"question": instance.puzzle.describe(), "puzzle_hash": instance.puzzle_hash, "moves": [[2, 0]]}
    assert judged(instance, record | {"value": 5}).valid
    assert not judged(instance, record | {"value": 6}).valid
    assert not judged(crosses(seed="XX"), record | {"value": 3}).valid


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from([FARTHEST, COUNT]), st.dictionaries(st.sampled_from(list(result_for(COUNT))), JUNK))
def test_a_result_of_any_shape_gets_a_verdict(judged, instance, changes):
    entry = judged(instance, result_for(instance) | changes)
    assert entry.valid != bool(entry.errors) or entry.verdict == "unchecked"
