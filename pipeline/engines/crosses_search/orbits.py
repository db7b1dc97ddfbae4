"""An exact set of complete positions, up to the symmetries of the seed."""

from typing import NamedTuple

import numpy as np

from gridproof.pipeline.engines.crosses_search.board import HERE, Cells, mix
from gridproof.pipeline.engines.crosses_search.plays import Plays, append_blank, moves_of
from gridproof.pipeline.jit.decorators import inline, kernel, pasted

VACANT = -1


class Table(NamedTuple):
    plays: Plays
    slots: Cells  # open addressing: the number of a play, or VACANT
    images: Cells  # for each symmetry, where it takes each cell; the identity first


class Orbits:
    def __init__(self, images: Cells) -> None:
        self.table = Table(Plays.empty(0, 0), np.full(1, VACANT, np.int32), images)
        self._marks = np.zeros(images.shape[1], np.int32)

    @property
    def total(self) -> int:
        return self.table.plays.total

    @property
    def peak_bytes(self) -> int:
        """Growing holds the old arrays beside the new for a moment."""
        plays = self.table.plays
        return 2 * (plays.used_cells.nbytes + plays.total * plays.starts.itemsize + self.table.slots.nbytes)

    def restore(self, stored: Plays) -> None:
        """Take the plays of an earlier table. The next `add` finds their slots."""
        self.table = self.table._replace(plays=stored)

    def add(self, plays: Plays) -> Plays:
        """Store the new ones among `plays`, and return them with all their distinct images."""
        stored, slots, images = self.table
        stored = stored.with_room(plays.total, len(plays.used_cells))
        if len(slots) < 2 * (needed := stored.total + plays.total):
            slots = np.full(1 << (4 * needed).bit_length(), VACANT, np.int32)
            _fill_slots(Table(stored, slots, images))
        self.table = Table(stored, slots, images)
        new = Plays.empty(len(images) * plays.total, len(images) * len(plays.used_cells))
        _add_all(self.table, plays, self._marks, new)
        return new


@inline
def _first_slot(table: Table, moves: Cells) -> int:
    """The same for all images of a position."""
    key = 0
    for symmetry in range(len(table.images)):
        total = 0
        for cell in moves:
            total += mix(table.images[symmetry, cell])
        key += mix(total)
    return key & (len(table.slots) - 1)


@inline
def _covers(words: Cells, image: Cells, moves: Cells) -> bool:
    for cell in moves[::-1]:  # noqa: SIM110
        if not words[image[cell]] & HERE:
            return False
    return True


@inline
def is_known(table: Table, moves: Cells, words: Cells) -> bool:
    """`words` shows the crosses of `moves`. A hash only finds the candidates, and cells decide."""
    slot = _first_slot(table, moves)
    while table.slots[slot] != VACANT:
        stored = moves_of(table.plays, table.slots[slot])
        if len(stored) == len(moves):
            for symmetry in range(len(table.images)):
                if _covers(words, table.images[symmetry], stored):
                    return True
        slot = (slot + 1) & (len(table.slots) - 1)
    return False


@inline
def _take_slot(table: Table, number: int) -> None:
    slot = _first_slot(table, moves_of(table.plays, number))
    while table.slots[slot] != VACANT:
        slot = (slot + 1) & (len(table.slots) - 1)
    table.slots[slot] = number


@kernel
def _fill_slots(table: Table) -> None:
    for number in range(table.plays.filled[0]):
        _take_slot(table, number)


@inline
def _toggle_marks(marks: Cells, moves: Cells) -> None:
    for cell in moves:
        marks[cell] ^= HERE


@pasted
def _append_image(plays: Plays, image: Cells, moves: Cells) -> Cells:
    copy = append_blank(plays, len(moves))
    for place, cell in enumerate(moves):
        copy[place] = image[cell]
    return copy


@inline
def _append_orbit(plays: Plays, images: Cells, moves: Cells, marks: Cells) -> None:
    for symmetry in range(len(images)):
        copy = _append_image(plays, images[symmetry], moves)
        _toggle_marks(marks, copy)
        for earlier in range(symmetry):
            if _covers(marks, images[earlier], moves):
                plays.filled[0] -= 1
                break
        _toggle_marks(marks, copy)


@kernel
def _add_all(table: Table, plays: Plays, marks: Cells, new: Plays) -> None:
    for number in range(plays.filled[0]):
        moves = moves_of(plays, number)
        _toggle_marks(marks, moves)
        is_new = not is_known(table, moves, marks)
        _toggle_marks(marks, moves)
        if is_new:
            _append_image(table.plays, table.images[0], moves)
            _take_slot(table, table.plays.filled[0] - 1)
            _append_orbit(new, table.images, moves, marks)
