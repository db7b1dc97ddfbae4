"""Stored work finds its puzzle by this hash, so a released one must never change."""

import json
from pathlib import Path

import pytest

from gridproof import build_instance

RELEASED = json.loads(Path(__file__).with_name("puzzle_hashes.json").read_text())


@pytest.mark.parametrize("beginning", RELEASED)
def test_a_puzzle_keeps_its_hash(beginning):
    assert build_instance(RELEASED[beginning]).puzzle_hash.startswith(beginning)
