"""The table in which the walk merges positions. It starts small and grows with its use."""

import numpy as np

from gridproof.pipeline.engines.cover_search.kernels.structs import KEY, Words
from gridproof.pipeline.engines.cover_search.kernels.table import WORTH_MASK, WORTH_SHIFT, store_all

FEWEST_BYTES, GROWTH = 2**20, 4
FULL_ENOUGH = 1.0  # positions stored for each slot
CACHE_LINE_WORDS = 8
MOST_SAVED_BYTES = 2**26


class Table:
    """At its largest it leaves room in `memory` for the table before it, and for the slots to be saved."""

    def __init__(self, key: int, limbs: int, memory: int, slots: int = 0) -> None:
        self.key, self.memory, self.stored = key, memory, slots
        self._sizes = [memory * (GROWTH - 1) // GROWTH]
        while self._sizes[-1] // GROWTH > max(FEWEST_BYTES, 8 * (1 + key + limbs) * slots / FULL_ENOUGH):
            self._sizes.append(self._sizes[-1] // GROWTH)
        self.slots = _empty_slots(self._sizes[-1], 1 + key + limbs)

    def grow_if_full(self) -> None:
        if self.stored > FULL_ENOUGH * len(self.slots) and len(self._sizes) > 1:
            self._sizes.pop()
            self._move(self.slots.shape[1])

    def add_limb(self) -> None:
        self._move(self.slots.shape[1] + 1)

    def most_valuable(self) -> Words:
        """The slots that took the most work, as many as are worth saving."""
        room = min(MOST_SAVED_BYTES, self.memory // 16) // self.slots[0].nbytes
        worths = np.empty(len(self.slots), np.uint8)
        np.right_shift(self.slots[:, 0], WORTH_SHIFT, out=worths, casting="unsafe")
        worths &= WORTH_MASK
        least = next(worth for worth in range(1, WORTH_MASK + 2) if np.count_nonzero(worths >= worth) <= room)
        return self.slots[worths >= least]

    def store(self, slots: Words) -> None:
        store_all(self.slots, slots, self.key, np.zeros((1, KEY + self.slots.shape[1]), np.int64))

    def _move(self, width: int) -> None:
        size = self._sizes[-1]
        old = self.slots if self.slots.nbytes + size <= self.memory else self.most_valuable()
        self.slots = _empty_slots(size, width)
        self.store(old)


def _empty_slots(size: int, width: int) -> Words:
    """A pair of slots starts on a cache line, where its size allows."""
    words = 2 * max(1, size // (16 * width)) * width
    block = np.zeros(words + CACHE_LINE_WORDS, np.int64)
    first = -block.ctypes.data // 8 % CACHE_LINE_WORDS
    return block[first : first + words].reshape(-1, width)
