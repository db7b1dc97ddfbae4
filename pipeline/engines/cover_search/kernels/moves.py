"""Which moves fit a position, and the positions that they lead to."""

from typing import Any

from numpy import uint64

from gridproof.pipeline.engines.cover_search.kernels.machine import (
    bit_count,
    lowest_bit,
    row_of,
    shifted_down,
)
from gridproof.pipeline.engines.cover_search.kernels.notes import take_notes
from gridproof.pipeline.engines.cover_search.kernels.structs import (
    BLOCK,
    CELL,
    KEY,
    MOVE,
    OPENED,
    ROOM,
    UNOPENED,
    NoteRules,
    Row,
    Rules,
    Sizes,
    Words,
)
from gridproof.pipeline.engines.cover_search.kernels.words import bits_after, bits_before
from gridproof.pipeline.jit.decorators import inline

MIXER = 0x2545F4914F6CDD1D


@inline
def add_children(
    rules: Rules, notes: NoteRules, sizes: Sizes, parent: Row, block: int, rows: Words, top: int
) -> int:
    """Write the live children of one block of moves after row `top`. Returns the last row written."""
    facts, here = rules.facts[0], parent[CELL]
    first_move = BLOCK * (rules.cells[uint64(here)].first_block + block)
    fitting = _fitting_moves(rules, parent, block)
    while fitting:
        move, child = first_move + lowest_bit(fitting), row_of(rows, top + 1)
        fitting &= fitting - 1
        if not _play(rules, sizes, parent, move, child):
            continue
        if sizes.has_notes and not take_notes(facts, rules.cells, rules.moves, notes, parent, child):
            continue
        if here < facts.cut <= child[CELL] and hash_of(sizes, child) % facts.parts != facts.part:
            continue
        top += 1
    return top


@inline
def hash_of(sizes: Sizes, position: Row) -> int:
    """63 well mixed bits."""
    mixed = position[CELL] * MIXER
    for word in range(KEY, KEY + sizes.key):
        mixed = (mixed ^ position[word]) * MIXER
        mixed ^= shifted_down(mixed, 29)
    return int(shifted_down(mixed * MIXER, 1))


@inline
def _fitting_moves(rules: Rules, position: Row, block: int) -> int:
    """A bit for each move of the cell's block that the window and the single pieces in stock allow."""
    fitting = row_of(rules.allowed, position[CELL])[block]
    block += rules.cells[uint64(position[CELL])].first_block
    for number in range(rules.first_sieve[uint64(block)], rules.first_sieve[uint64(block + 1)]):
        sieve = rules.sieves[uint64(number)]
        fitting &= sieve.passes[uint64(shifted_down(position[sieve.word], sieve.shift) & 255)]
    return int(fitting)


@inline
def _play(rules: Rules, sizes: Sizes, parent: Row, number: int, child: Row) -> bool:
    facts, move, mask = rules.facts[0], rules.moves[uint64(number)], row_of(rules.masks, number)
    used = (parent[move.stock_word] >> move.stock_shift) & move.stock_mask
    room = parent[ROOM] - move.size * (max(used + move.uses, move.least) - max(used, move.least))
    if room < 0 or used + move.uses > move.most:
        return False
    child[MOVE], child[OPENED], child[ROOM] = number, UNOPENED, room
    for word in range(sizes.key):
        child[KEY + word] = parent[KEY + word] | mask[word]
    child[move.stock_word] += (min(used + move.uses, move.ceiling) - used) << move.stock_shift
    child[CELL] = parent[CELL]
    _go_to_first_open_cell(facts, rules.holes, sizes, child)

    cell = rules.cells[uint64(child[CELL])]
    if cell.due & ~child[KEY + sizes.window] or (
        facts.can_isolate and _isolates_too_many(rules, sizes, child)
    ):
        return False
    for block in range(cell.blocks):
        if _fitting_moves(rules, child, block):
            return True
    return bool(child[CELL] == facts.end)


@inline
def _go_to_first_open_cell(facts: Any, holes: Words, sizes: Sizes, position: Row) -> None:
    while position[KEY] & 1:
        # The last cell of the word stands in for an open cell that lies beyond it.
        bits = lowest_bit(~position[KEY] & facts.first_plane | 1 << facts.longest_shift)
        position[CELL] += bits if facts.planes == 1 else bits // facts.planes
        empty_board = row_of(holes, position[CELL])
        for word in range(sizes.window):
            position[KEY + word] = bits_after(position, sizes, word, bits) | empty_board[word]


@inline
def _isolates_too_many(rules: Rules, sizes: Sizes, position: Row) -> bool:
    """An open cell with no open neighbour must stay empty."""
    stride, must_cover = rules.facts[0].stride & 63, row_of(rules.must_cover, position[CELL])
    room, uncoverable = position[ROOM], 0
    for word in range(sizes.window):
        isolated = (
            ~position[KEY + word] & bits_before(position, word, 1) & bits_before(position, word, stride)
        )
        isolated &= bits_after(position, sizes, word, 1) & bits_after(position, sizes, word, stride)
        room -= bit_count(isolated)
        uncoverable |= isolated & must_cover[word]
    return bool(uncoverable != 0 or room < 0)
