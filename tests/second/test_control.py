"""At full size, where nothing can be enumerated, the search must still reach the layout on record."""

import json
from pathlib import Path

from gridproof.pipeline.second.packing.kernels.walk import FOUND
from gridproof.pipeline.second.packing.search import PackingSearch
from gridproof.pipeline.second.shapes import cells_marked

RECORD = Path(__file__).parents[2] / "records/r-4-with-l-apart.json"


def reaches(search, layout):
    """Goes down the search's own tree, always by the branch that agrees with the layout."""
    moves = [search.matrix.moves.index(move) for move in layout]
    covered = search.matrix.covers[moves].any(axis=0)
    options = {*moves, *(search.tables.moves + item for item in range(len(covered)) if not covered[item])}
    prefixes = search.prefixes
    while prefix := next(filter(options.issuperset, prefixes), None):
        if search.follow(prefix)[0] == FOUND:
            return True
        prefixes = search.children(prefix)
    return False


def test_the_search_for_r_at_most_4_reaches_the_known_layout_but_not_all_its_images():
    record = json.loads(RECORD.read_text())
    question = {key: value for key, value in record["question"].items() if key != "distances"}
    search = PackingSearch(question, {"infeasible": True}, parts=1)
    rules = search.rules
    layout = [
        frozenset({(mark, rules.centred(cells_marked(record["layout"], mark)))}) for mark in rules.marks
    ]
    reached = [reaches(search, map(symmetry.image, layout)) for symmetry in search.symmetries]
    assert len(reached) == 16 and 1 <= sum(reached) <= 2
