"""A stored proof is valid only for the very clauses that it refutes, so released formulas must not change.

fe8895c.json was written by that release. Each case has a plain query, and one that uses every option.
"""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from gridproof import build_instance
from gridproof.encodings.model.cnf import Cnf, dimacs_lines
from gridproof.encodings.model.encoding import Query
from gridproof.pipeline.puzzles import encode

CASES = json.loads(Path(__file__).with_name("fe8895c.json").read_text())
DIGITS = 16


def cnf_digest(encoding):
    clauses = list(Cnf(encoding.model).new_clauses())
    return sha256("".join(dimacs_lines(encoding.model.size, clauses)).encode()).hexdigest()[:DIGITS]


@pytest.mark.parametrize("case", CASES)
def test_hashes_bounds_and_clauses_are_as_released(case):
    instance, answer = build_instance(case["keys"]), {"layout": case["layout"]}
    queries = [Query(), Query(case["goal"], (answer,), symmetry_breaking=True, part=(1, 3))]
    encodings = [encode(instance.puzzle, query) for query in queries]
    assert instance.puzzle.has_plain_sets
    assert case["expected"] == {
        "puzzle_hash": instance.puzzle_hash[:DIGITS],
        "hash": instance.hash[:DIGITS],
        "value_range": list(instance.puzzle.value_range()),
        "shape_key": encodings[0].shape_key(answer),
        "cnfs": list(map(cnf_digest, encodings)),
    }
