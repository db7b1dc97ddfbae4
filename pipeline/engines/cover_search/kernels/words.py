"""Reading and writing the bits of a position's key."""

from gridproof.pipeline.engines.cover_search.kernels.machine import shifted_down
from gridproof.pipeline.engines.cover_search.kernels.structs import KEY, NOTE_BITS, NOTES_PER_WORD, Row, Sizes
from gridproof.pipeline.jit.decorators import inline

NOTE_MASK = 2**NOTE_BITS - 1


@inline
def bits_before(position: Row, word: int, distance: int) -> int:
    """For each bit of a word of the window, the one that is `distance` earlier. Scanned cells are closed."""
    source, shift = word - (distance >> 6), distance & 63
    high = position[KEY + source] if source >= 0 else -1
    low = position[KEY + source - 1] if source >= 1 else -1
    return int(high << shift | shifted_down(shifted_down(low, 1), 63 - shift))


@inline
def bits_after(position: Row, sizes: Sizes, word: int, distance: int) -> int:
    """The same for a later bit, from 1 to 63 on. Cells past the window are taken to be open."""
    high = position[KEY + word + 1] if word + 1 < sizes.window else 0
    return int(shifted_down(position[KEY + word], distance) | high << (64 - distance))


@inline
def note_of(position: Row, number: int) -> int:
    return int(position[number // NOTES_PER_WORD] >> (number % NOTES_PER_WORD * NOTE_BITS) & NOTE_MASK)


@inline
def set_note(position: Row, number: int, value: int) -> None:
    change = value ^ note_of(position, number)
    position[number // NOTES_PER_WORD] ^= change << (number % NOTES_PER_WORD * NOTE_BITS)
