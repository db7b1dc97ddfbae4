"""The searches for each kind of puzzle."""

from collections.abc import Callable

from gridproof.pipeline.second.contract import Claim, Question, Search
from gridproof.pipeline.second.counting.search import CountingSearch
from gridproof.pipeline.second.crosses.search import CrossesSearch
from gridproof.pipeline.second.packing.search import PackingSearch

Maker = Callable[[Question, Claim], Search]
SEARCH, COUNT = "search", "count"
MOST_VISITED = 100_000  # the search meets each layout of a count


def searches_for(question: Question, claim: Claim) -> dict[str, Maker]:
    """The likeliest to finish first. Each raises `UnsupportedError` at a rule that it does not know."""
    if question["puzzle"] != "packing":
        return {SEARCH: CrossesSearch}
    if "count" in claim and (question.get("contact") == "any" or claim["count"] > MOST_VISITED):
        return {COUNT: CountingSearch, SEARCH: PackingSearch}
    return {SEARCH: PackingSearch, COUNT: CountingSearch}
