"""Counting the open cells of a window that no shape can cover."""

from gridproof.pipeline.engines.cover_search.kernels.machine import bit_count, row_of, shifted_down
from gridproof.pipeline.engines.cover_search.kernels.structs import CELL, KEY, Words
from gridproof.pipeline.jit.decorators import kernel


@kernel
def count_dead(positions: Words, ahead: Words, shapes: Words, scratch: Words, counts: Words) -> None:
    """`ahead` has, by cell, two windows of the empty board. A shape is a row of offsets."""
    window, free, reached = ahead.shape[1] // 2, row_of(scratch, 0), row_of(scratch, 1)
    for number in range(len(positions)):
        position = row_of(positions, number)
        for word in range(2 * window):
            closed = position[KEY + word] if word < window else 0
            free[word], reached[word] = row_of(ahead, position[CELL])[word] & ~closed, 0
        for word in range(window):
            for shape in range(len(shapes)):
                fits, offsets = -1, row_of(shapes, shape)
                for index in range(shapes.shape[1]):
                    at, shift = word + (offsets[index] >> 6), offsets[index] & 63
                    fits &= shifted_down(free[at], shift) | free[at + 1] << 1 << 63 - shift
                for index in range(shapes.shape[1]):
                    at, shift = word + (offsets[index] >> 6), offsets[index] & 63
                    reached[at] |= fits << shift
                    reached[at + 1] |= shifted_down(shifted_down(fits, 1), 63 - shift)
            counts[number] += bit_count(free[word] & ~reached[word])
