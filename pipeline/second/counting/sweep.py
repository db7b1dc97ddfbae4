"""Counts layouts by sweeping over the cells, and adding up the beginnings that leave the same state.

A *state* is a row of words. It has a bit for each cell ahead that is covered, one for each cell ahead that
a set must keep off, and a counter for each piece and each clue. A counter is full when one more would set its
*guard* bit.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from gridproof.pipeline.second.counting.pieces import Clue, Key, Pieces, Place

Array = np.ndarray[Any, Any]
MOST_STATES = 2**20  # a larger layer is halved, and its halves are swept one after the other
GAPS: Key = ("", -1)  # the counter of empty cells


class Move(NamedTuple):
    """Places that go down together, and how many layouts each layout with them stands for."""

    places: Sequence[Place]
    weight: int = 1


class Option(NamedTuple):
    """After `adds`, no bit of `needs` may be set. Then those of `closes` are."""

    adds: Array
    needs: Array
    closes: Array
    weight: int


class Field(NamedTuple):
    shift: int
    guard: int
    least: int
    most: int


class Sweep:
    def __init__(self, pieces: Pieces, moves: Iterable[Move]) -> None:
        self.pieces, self.cells = pieces, len(pieces.centres)
        self.moves = defaultdict(list)
        self._planes = 1 + (pieces.sets if any(pieces.near) else 0)
        self._span = 1  # cells this far apart share their bits, since no move reaches from one to the other
        self._last_chance: dict[Key | Clue, int] = {}
        for move in moves:
            cells = [cell for place in move.places for cell in place.cells]
            first, last = min(cells), max(max(pieces.near[cell], default=cell) for cell in cells)
            self.moves[first].append(move)
            self._span = max(self._span, last - first + 1)
            for key in self._counted(move.places):
                self._last_chance[key] = max(first, self._last_chance.get(key, 0))
        self._must_cover = pieces.cover.union(*(place.cells for place in pieces.given))
        self.fields, bits = {}, self._span * self._planes
        for key, (least, most) in self._limits():
            width = most.bit_length() + 1
            bits += -bits % 64 if bits % 64 + width > 64 else 0
            self.fields[key], bits = Field(bits, 1 << width - 1, least, most), bits + width
        self.words = (bits + 63) // 64
        self._options: dict[int, list[Option]] = {}

    def _counted(self, places: Sequence[Place]) -> Counter[Key | Clue]:
        """What the places add to each counter. No places make a gap."""
        counted = Counter[Key | Clue]([place.key for place in places] or [GAPS])
        for clue in self.pieces.clues:
            counted[clue] = sum(len(cells & clue.cells) for key, cells in places if key in clue.keys)
        return +counted

    def _limits(self) -> Iterator[tuple[Key | Clue, tuple[int, int]]]:
        yield from ((clue, (clue.least, clue.most)) for clue in self.pieces.clues)
        spare, is_exact = self.cells, True
        for key, piece in self.pieces.stock.items():
            spare -= piece.least * len(min(piece.shapes))
            is_exact &= piece.least == piece.most
            if piece.most >= 0:
                yield key, (piece.least, min(piece.most, self.cells))
        if is_exact:
            yield GAPS, (0, max(0, spare))

    def _row(self, bits: int) -> Array:
        return np.frombuffer(bits.to_bytes(8 * self.words, "little"), "<u8")

    def _bits(self, cells: Iterable[int], plane: int) -> int:
        return sum(1 << cell % self._span * self._planes + plane for cell in cells)

    def _options_at(self, cell: int) -> Iterator[Option]:
        gap = [] if cell in self._must_cover else [Move([])]
        for places, weight in [*gap, *self.moves[cell]]:
            used = self._counted(places)
            counted = [(self.fields[key], copies) for key, copies in used.items() if key in self.fields]
            needs = sum(field.guard << field.shift for field, _ in counted) | self._bits([cell], 0)
            closes = 0
            for (_, set_index), cells in places:
                near = {other for own in cells for other in self.pieces.near[own] if other > cell} - cells
                needs |= self._bits(cells, 0) | self._bits(cells if self._planes > 1 else (), 1 + set_index)
                closes |= self._bits(cells, 0) | self._bits(near, 1 + set_index)
            if all(copies <= field.most for field, copies in counted):
                adds = sum(copies << field.shift for field, copies in counted)
                yield Option(self._row(adds), self._row(needs), self._row(closes), weight)

    def run(self) -> Iterator[tuple[int, float, int]]:
        """After each step: the states that it swept, the share of the work that it ended, and the layouts."""
        start = sum(field.guard - 1 - field.most << field.shift for field in self.fields.values())
        pending = [(0, 1.0, self._row(start)[:, None], np.ones(1, np.int64))]
        while pending:
            cell, share, states, counts = pending.pop()
            if cell == self.cells or not len(counts):
                yield 0, share, int(counts.sum())
            elif len(counts) > MOST_STATES:
                for half in (slice(len(counts) // 2), slice(len(counts) // 2, None)):
                    pending.append((cell, share / 2, states[:, half].copy(), counts[half].copy()))
            else:
                layer = _merged(*self._passed(cell, *self._decided(cell, states, counts)))
                pending.append((cell + 1, share, *layer))
                yield len(counts), 0, 0

    def _decided(self, cell: int, states: Array, counts: Array) -> tuple[Array, Array]:
        """Every way to cover the cell or leave it empty, unless it is covered already. States are columns."""
        if cell not in self._options:
            self._options[cell] = list(self._options_at(cell))
        options = self._options[cell]
        if (
            counts.dtype != object
            and counts.sum(dtype=float) * (1 + sum(one.weight for one in options)) > 2**62
        ):
            counts = counts.astype(object)
        is_covered = (states & self._row(self._bits([cell], 0))[:, None]).any(axis=0)
        children, ways = [states[:, is_covered]], [counts[is_covered]]
        states, counts = np.ascontiguousarray(states[:, ~is_covered]), counts[~is_covered]
        for adds, needs, closes, weight in options:
            fitting = np.flatnonzero(states[0] & needs[0] == 0)  # a quick look at the first word
            added = states.take(fitting, axis=1) + adds[:, None]
            fits = np.flatnonzero(~(added & needs[:, None]).any(axis=0))
            children.append(added.take(fits, axis=1) | closes[:, None])
            ways.append(counts[fitting[fits]] * weight)
        return np.concatenate(children, axis=1), np.concatenate(ways)

    def _passed(self, cell: int, states: Array, counts: Array) -> tuple[Array, Array]:
        """Forgets the cell, and each counter that no later move adds to, if it has reached its least."""
        forgotten = sum(self._bits([cell], plane) for plane in range(self._planes))
        for key, (shift, guard, least, most) in self.fields.items():
            if key != GAPS and self._last_chance.get(key, 0) == cell:
                copies = (states[shift // 64] >> shift % 64 & guard - 1).astype(int) - (guard - 1 - most)
                states, counts = states[:, copies >= least], counts[copies >= least]
                forgotten |= guard - 1 << shift
        return states & ~self._row(forgotten)[:, None], counts


def _merged(states: Array, counts: Array) -> tuple[Array, Array]:
    order = np.lexsort(states[::-1])
    states, is_first = states.take(order, axis=1), np.ones(len(order), bool)
    is_first[1:] = (states[:, 1:] != states[:, :-1]).any(axis=0)
    firsts = np.flatnonzero(is_first)
    return states.take(firsts, axis=1), np.add.reduceat(counts[order], firsts)
