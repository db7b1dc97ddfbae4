"""The tables that say, 64 moves at a time, which moves fit a position."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gridproof.pipeline.engines.cover_search.kernels.structs import BLOCK, KEY, SIEVE, Records, Words
from gridproof.pipeline.engines.cover_search.key import KeyLayout
from gridproof.pipeline.engines.cover_search.moves import Move
from gridproof.pipeline.engines.cover_search.scan import as_flags, as_words

BYTE_VALUES = np.arange(256, dtype=np.uint8)[:, None]


class Sieves(NamedTuple):
    sieves: Records
    first_sieve: Words  # by block
    allowed: Words  # by cell, for its `blocks` blocks from its `first_block` on
    first_block: Words
    blocks: Words


def build_sieves(layout: KeyLayout) -> Sieves:
    moves, cells = layout.listing.moves, layout.scan.end + 1
    blocks = [moves[first : first + BLOCK] for first in range(0, len(moves) or 1, BLOCK)]
    sieves = [_sieves_of(layout, block) for block in blocks]
    first_sieve = np.cumsum([0, *map(len, sieves)])

    allowed = np.stack(
        [_packed(as_flags((move.starts for move in block), cells).T) for block in blocks], axis=1
    )
    is_used = allowed != 0
    first_block = is_used.argmax(axis=1)
    used_blocks = (len(blocks) - is_used[:, ::-1].argmax(axis=1) - first_block) * is_used.any(axis=1)
    columns = np.minimum(first_block[:, None] + np.arange(max(1, used_blocks.max())), len(blocks) - 1)
    allowed = np.take_along_axis(allowed, columns, axis=1)
    return Sieves(np.concatenate(sieves), first_sieve, allowed, first_block, used_blocks)


def _sieves_of(layout: KeyLayout, block: Sequence[Move]) -> Records:
    """One for each byte of the key that some move of the block depends on."""
    must_be_clear = as_words(map(layout.must_be_clear, block), layout.words).view(np.uint8).T
    must_be_set = as_words(map(layout.must_be_set, block), layout.words).view(np.uint8).T
    places = np.flatnonzero((must_be_clear | must_be_set).any(axis=1))
    sieves = np.zeros(len(places), SIEVE)
    sieves["word"], sieves["shift"] = KEY + places // 8, 8 * (places % 8)
    clashes = BYTE_VALUES & must_be_clear[places, None] | ~BYTE_VALUES & must_be_set[places, None]
    sieves["passes"] = _packed(clashes == 0)
    return sieves


def _packed(flags: Records) -> Words:
    """The last axis, of up to 64 flags, as one word."""
    packed = np.zeros((*flags.shape[:-1], 8), np.uint8)
    packed[..., : -(-flags.shape[-1] // 8)] = np.packbits(flags, axis=-1, bitorder="little")
    return packed.view(np.int64)[..., 0]
