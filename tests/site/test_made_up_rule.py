"""A rule that is added to the model is refused by every part that has not learnt it."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from samples import packing

import gridproof
from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines import cover_search, packing_search
from gridproof.pipeline.engines.table import load_engine
from gridproof.pipeline.puzzles import PUZZLES
from gridproof.pipeline.second.contract import UnsupportedError
from gridproof.pipeline.second.searches import searches_for
from gridproof.pipeline.verify import check
from gridproof.reports.site.knowledge.rules import family_of, rules_of

pytestmark = pytest.mark.xdist_group("browser")

LAYOUT = {"layout": ["AA.", ".aa"]}


def refusals(puzzle):
    """Each part's reason, or None."""
    puzzle, settings, question = replace(puzzle), packing().settings, puzzle.describe()
    engines = [load_engine(name, puzzle) for name in PUZZLES["packing"].engines]
    yield from (engine.refusal(puzzle, settings) for engine in (*engines, cover_search, packing_search))
    yield " ".join(check(question, LAYOUT).errors) or None
    for search in searches_for(question, {"count": 1}).values():
        try:
            search(question | {"objective": "count"}, {"count": 1})
        except UnsupportedError as error:
            yield str(error)
        else:
            yield None
    wider = replace(puzzle, contact="any")
    yield None if family_of(rules_of(puzzle)) == family_of(rules_of(wider)) else "made_up is not compared"


def test_every_part_refuses_a_rule_that_it_does_not_name(visit, monkeypatch):
    instance = packing(board="3x2", pieces={"A": "XX"}, objective="max-r")
    assert set(refusals(instance.puzzle)) == {None}

    plain = Packing.describe
    monkeypatch.setattr(Packing, "describe", lambda puzzle: plain(puzzle) | {"made_up": True})
    reasons = list(refusals(instance.puzzle))
    assert len(reasons) == 11 and all("made_up" in reason for reason in reasons)
    with pytest.raises(gridproof.GridproofError, match="made_up"):
        gridproof.solve(replace(instance, puzzle=replace(instance.puzzle)))
    page = visit(f"editor.html#rules={json.dumps(instance.puzzle.describe())}")
    expect(page.locator("#bad-link")).to_contain_text("does not know the rule “made_up”")
