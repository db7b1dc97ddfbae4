"""Expanding many positions at once, for the beam and for dividing a search into parts."""

from gridproof.pipeline.engines.cover_search.kernels.machine import bit_count, row_of
from gridproof.pipeline.engines.cover_search.kernels.moves import add_children, hash_of
from gridproof.pipeline.engines.cover_search.kernels.regions import open_regions
from gridproof.pipeline.engines.cover_search.kernels.structs import (
    BLOCK,
    CELL,
    KEY,
    PARENT,
    NoteRules,
    Row,
    Rules,
    Sizes,
    Words,
)
from gridproof.pipeline.engines.cover_search.kernels.words import bits_before
from gridproof.pipeline.jit.decorators import inline, kernel

# The columns of a child's features.
HASH, FILLED, EDGES, REGIONS, FEATURES = range(5)


@kernel
def expand(
    rules: Rules, notes: NoteRules, parents: Words, children: Words, features: Words
) -> tuple[int, int]:
    """Returns how many parents had room for their children, and how many children there are."""
    facts = rules.facts[0]
    sizes = Sizes(facts.window, facts.key, facts.has_notes != 0)
    done, top = 0, -1
    while done < len(parents) and top + BLOCK * rules.allowed.shape[1] + 1 < len(children):
        first, parent = top + 1, row_of(parents, done)
        for block in range(rules.cells[parent[CELL]].blocks):
            top = add_children(rules, notes, sizes, parent, block, children, top)
        for number in range(first, top + 1):
            child, feature = row_of(children, number), row_of(features, number)
            child[PARENT], feature[HASH] = done, hash_of(sizes, child)
            feature[REGIONS] = open_regions(facts, child) if facts.joins_empty else 0
            _measure(
                child, row_of(rules.holes, child[CELL]), sizes.window, facts.planes, facts.stride, feature
            )
        done += 1
    return done, top + 1


@inline
def _measure(position: Row, holes: Row, window: int, planes: int, stride: int, feature: Row) -> None:
    """The bits of the window that moves have set, and the edges that part open bits from closed ones."""
    feature[FILLED] = feature[EDGES] = 0
    for word in range(window):
        feature[FILLED] += bit_count(position[KEY + word] & ~holes[word])
        for step in (planes, planes * stride):
            feature[EDGES] += bit_count(position[KEY + word] ^ bits_before(position, word, step))
