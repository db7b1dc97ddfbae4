"""The table of finished positions, which all threads share.

A slot is a header, a whole key and a value, so a match is never a guess. Slots come in pairs: the first keeps
the position that took the most work, and the second takes whatever comes. A writer makes the header odd while
it works and changes its version, by which a reader knows that what it read was whole.
"""

from gridproof.pipeline.engines.cover_search.kernels.machine import (
    exchange,
    read_in_order,
    row_of,
    shifted_down,
    write_last,
)
from gridproof.pipeline.engines.cover_search.kernels.moves import hash_of
from gridproof.pipeline.engines.cover_search.kernels.structs import CELL, KEY, Row, Sizes, Words
from gridproof.pipeline.jit.decorators import inline, kernel

# The header, from its lowest bit: busy (1 bit), the cell (17), the bit length of the work (6), the version.
BUSY, CELL_MASK, WORTH_SHIFT, WORTH_MASK, VERSION_SHIFT = 1, 2**18 - 1, 18, 63, 24


@inline
def first_slot(table: Words, hashed: int) -> int:
    return int(2 * shifted_down((hashed >> 31) * (len(table) >> 1), 32))


@inline
def look_up(table: Words, sizes: Sizes, position: Row, hashed: int) -> int:
    """Copy the stored value into the position and return its worth, or return 0."""
    first = first_slot(table, hashed)
    for number in range(first, first + 2):
        slot = row_of(table, number)
        header = read_in_order(slot)
        if _holds(slot, header, sizes, position):
            for word in range(sizes.key, table.shape[1] - 1):
                position[KEY + word] = slot[1 + word]
            return header >> WORTH_SHIFT & WORTH_MASK if read_in_order(slot) == header else 0
    return 0


@inline
def store(table: Words, sizes: Sizes, position: Row, hashed: int, worth: int) -> None:
    number = first_slot(table, hashed)
    slot = row_of(table, number)
    header = slot[0]
    if header >> WORTH_SHIFT & WORTH_MASK > worth and not _holds(slot, header, sizes, position):
        slot = row_of(table, number + 1)
        header = slot[0]
    if header & BUSY or not exchange(slot, header, header | BUSY):
        return
    for word in range(table.shape[1] - 1):
        slot[1 + word] = position[KEY + word]
    version = (header >> VERSION_SHIFT) + 1
    write_last(slot, version << VERSION_SHIFT | worth << WORTH_SHIFT | (position[CELL] + 1) << 1)


@inline
def _holds(slot: Row, header: int, sizes: Sizes, position: Row) -> bool:
    difference = header & CELL_MASK ^ (position[CELL] + 1) << 1
    for word in range(sizes.key):
        difference |= slot[1 + word] ^ position[KEY + word]
    return bool(difference == 0)


@kernel
def store_all(table: Words, slots: Words, key: int, scratch: Words) -> None:
    """Take over the slots of another table. `scratch` has room for one position."""
    position, sizes = row_of(scratch, 0), Sizes(0, key, False)
    for number in range(len(slots)):
        slot = row_of(slots, number)
        if slot[0]:
            position[CELL] = ((slot[0] & CELL_MASK) >> 1) - 1
            for word in range(slots.shape[1] - 1):
                position[KEY + word] = slot[1 + word]
            store(table, sizes, position, hash_of(sizes, position), slot[0] >> WORTH_SHIFT & WORTH_MASK)
