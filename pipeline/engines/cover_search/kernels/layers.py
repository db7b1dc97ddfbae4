"""Expanding many positions at once, for the beam and for dividing a search into parts."""

from gridproof.pipeline.engines.cover_search.kernels.machine import bit_count, row_of, shifted_down
from gridproof.pipeline.engines.cover_search.kernels.moves import add_children, hash_of
from gridproof.pipeline.engines.cover_search.kernels.structs import (
    CELL,
    KEY,
    PARENT,
    NoteRules,
    Row,
    Rules,
    Sizes,
    Words,
)
from gridproof.pipeline.jit.decorators import inline, kernel

# The columns of a child's features.
HASH, FILLED, EDGES, FEATURES = range(4)


@kernel
def expand(
    rules: Rules, notes: NoteRules, parents: Words, children: Words, features: Words
) -> tuple[int, int]:
    """Returns how many parents had room for their children, and how many children there are."""
    facts = rules.facts[0]
    sizes = Sizes(facts.window, facts.key, facts.has_notes != 0)
    done, top = 0, -1
    while done < len(parents) and top + 64 * rules.allowed.shape[1] + 1 < len(children):
        first, top = top + 1, add_children(rules, notes, sizes, row_of(parents, done), children, top)
        for number in range(first, top + 1):
            child, feature = row_of(children, number), row_of(features, number)
            child[PARENT], feature[HASH] = done, hash_of(sizes, child)
            _measure(
                child, row_of(rules.holes, child[CELL]), sizes.window, facts.planes, facts.stride, feature
            )
        done += 1
    return done, top + 1


@inline
def _measure(position: Row, holes: Row, window: int, planes: int, stride: int, feature: Row) -> None:
    """How many bits of the window the moves have set, and how many edges part the open bits from the closed."""
    feature[FILLED] = feature[EDGES] = 0
    for word in range(window):
        feature[FILLED] += bit_count(position[KEY + word] & ~holes[word])
        for step in (planes, planes * stride):
            feature[EDGES] += bit_count(position[KEY + word] ^ _bits_at(position, window, 64 * word - step))


@inline
def _bits_at(position: Row, window: int, first: int) -> int:
    """64 bits of the window. All before it is closed."""
    word, shift = first >> 6, first & 63
    low = -1 if word < 0 else position[KEY + word]
    high = -1 if word < -1 else position[KEY + word + 1]
    return int(shifted_down(low, shift) | high << 1 << (63 - shift))
