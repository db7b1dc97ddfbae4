"""The table in which the walk merges positions. It starts small and grows with its use."""

import numpy as np

from gridproof.pipeline.engines.cover_search.kernels.structs import KEY, Words
from gridproof.pipeline.engines.cover_search.kernels.table import WORTH_MASK, WORTH_SHIFT, store_all

FIRST_BYTES, GROWTH = 2**21, 4
FULL_ENOUGH = 0.5
CACHE_LINE_WORDS = 8
MOST_SAVED_BYTES = 2**26


class Table:
    def __init__(self, key: int, limbs: int, memory: int) -> None:
        self.key, self.memory = key, memory
        # The last table and the one before it are both in memory for a moment, and so is a saved selection.
        self.most_bytes = memory * (GROWTH - 1) // GROWTH
        self.stored = 0
        self.slots = _empty_slots(min(FIRST_BYTES, self.most_bytes), 1 + key + limbs)

    def grow_if_full(self) -> None:
        size = self.slots.nbytes * GROWTH
        if self.stored > FULL_ENOUGH * len(self.slots) and size <= 2 * self.most_bytes:
            self._move_to(
                self.most_bytes if size * GROWTH > 3 * self.most_bytes else size, self.slots.shape[1]
            )

    def add_limb(self) -> None:
        self._move_to(self.slots.nbytes, self.slots.shape[1] + 1)

    def most_valuable(self) -> Words:
        """The slots that took the most work, as many as are worth saving."""
        room = min(MOST_SAVED_BYTES, self.memory // 16) // self.slots[0].nbytes
        worths = np.empty(len(self.slots), np.uint8)
        np.right_shift(self.slots[:, 0], WORTH_SHIFT, out=worths, casting="unsafe")
        worths &= WORTH_MASK
        least = next(worth for worth in range(1, WORTH_MASK + 2) if np.count_nonzero(worths >= worth) <= room)
        return self.slots[worths >= least]

    def take_over(self, slots: Words) -> None:
        self.stored += len(slots)
        while (before := len(self.slots)) < self.stored / FULL_ENOUGH:
            self.grow_if_full()
            if len(self.slots) == before:
                break
        self._store(slots)

    def _move_to(self, size: int, width: int) -> None:
        old = self.slots if self.slots.nbytes + size <= self.memory else self.most_valuable()
        self.slots = _empty_slots(size, width)
        self._store(old)

    def _store(self, slots: Words) -> None:
        store_all(self.slots, slots, self.key, np.zeros((1, KEY + self.slots.shape[1]), np.int64))


def _empty_slots(size: int, width: int) -> Words:
    """A pair of slots starts on a cache line, where its size allows."""
    words = 2 * max(1, size // (16 * width)) * width
    block = np.zeros(words + CACHE_LINE_WORDS, np.int64)
    first = -block.ctypes.data // 8 % CACHE_LINE_WORDS
    return block[first : first + words].reshape(-1, width)
