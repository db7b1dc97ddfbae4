"""The search for each kind of puzzle."""

from collections.abc import Callable

from gridproof.pipeline.second.contract import Claim, Question, Search, refuse_others
from gridproof.pipeline.second.crosses.search import CrossesSearch
from gridproof.pipeline.second.packing.search import PackingSearch

SEARCHES: dict[str, Callable[[Question, Claim, int | None], Search]] = {
    "packing": PackingSearch,
    "crosses": CrossesSearch,
}


def search_for(question: Question, claim: Claim, parts: int | None = None) -> Search:
    """Unless `parts` is given, a small question gets one part and a large one many."""
    refuse_others("puzzle", [question["puzzle"]], SEARCHES)
    return SEARCHES[question["puzzle"]](question, claim, parts)
