"""The finite array that stands for the infinite grid around a seed."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gridproof.encodings.crosses.rules import DIRECTIONS
from gridproof.encodings.grid import ALL_TURNS, IDENTITY, Cell, Shape, Turn, bounding_box
from gridproof.encodings.lattice import SQUARE
from gridproof.pipeline.engines.crosses_search.board import (
    EDGE,
    HIT_EDGE,
    HIT_LIMIT,
    NEVER,
    RANDOM,
    REACH,
    Board,
    Cells,
    is_playable,
)
from gridproof.pipeline.jit.decorators import kernel

# One exchange clears at most 16 rows of four, for each of at most four mates. Each clearing can lift every
# cross and put it back.
JOURNAL_ENTRIES_PER_CROSS = 16 * 4 * 2 + 4
JOURNAL_SLACK = 64


class Outgrown(Exception):
    """A play reached the edge of the frame."""


class Frame:
    """The seed's bounding box with a margin. `was_cut_off` says that some play met the size limit."""

    def __init__(self, seed: Shape, margin: int, size_limit: int) -> None:
        left, top, right, bottom = bounding_box(seed)
        self.seed, self.margin = seed, margin
        self.left, self.top = left - margin, top - margin
        self.width, self.height = right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin
        self.area = self.width * self.height
        self.size_limit = min(size_limit, self.area)
        self.was_cut_off = False
        self.seed_cells = np.array([self.index(cell) for cell in sorted(seed)], np.int32)
        self.steps = np.array([dx + dy * self.width for dx, dy in DIRECTIONS], np.int64)

    def index(self, cell: Cell) -> int:
        return cell[0] - self.left + (cell[1] - self.top) * self.width

    def cells(self, indices: Cells) -> list[Cell]:
        ys, xs = np.divmod(indices, self.width)
        return list(zip((xs + self.left).tolist(), (ys + self.top).tolist(), strict=True))

    @cached_property
    def seed_words(self) -> Cells:
        grid = np.full((self.height, self.width), EDGE, np.int32)
        grid[REACH:-REACH, REACH:-REACH] = 0
        words = grid.ravel()
        for direction, step in enumerate(self.steps.tolist()):
            for offset in range(-REACH, REACH + 1):
                words[self.seed_cells - offset * step] |= 1 << (8 * direction + REACH + offset)
        return words

    @cached_property
    def openings(self) -> Cells:
        """The legal first moves."""
        found = np.empty(self.area, np.int32)
        return found[: _list_playable(self.seed_words, found)]

    def images(self, turns: Sequence[Turn]) -> Cells:
        """For each of these symmetries of the seed, where it takes each cell."""
        ys, xs = np.divmod(np.arange(self.area, dtype=np.int32), self.width)
        images = np.empty((len(turns), self.area), np.int32)
        for image, turn in zip(images, turns, strict=True):
            new_xs, new_ys = turn.xx * xs + turn.xy * ys, turn.yx * xs + turn.yy * ys
            image[:] = new_xs - new_xs.min() + (new_ys - new_ys.min()) * self.width
        return images

    def new_board(self, random_state: int = 0, mates: Sequence[Turn] = ()) -> Board:
        rank = np.full(self.area, NEVER, np.int32)
        rank[self.seed_cells] = 0
        entries = JOURNAL_ENTRIES_PER_CROSS * self.size_limit + JOURNAL_SLACK
        journal, rank_before, waiting = (np.empty(size, np.int32) for size in (entries, entries, self.area))
        state = np.zeros(HIT_EDGE + 1, np.int64)
        state[RANDOM] = random_state
        words, images = self.seed_words.copy(), self.images(mates)
        return Board(words, self.steps, rank, journal, rank_before, waiting, images, state, self.size_limit)

    def check(self, board: Board) -> None:
        """Take notice of any move that the board refused."""
        if board.state[HIT_EDGE]:
            raise Outgrown
        self.was_cut_off |= bool(board.state[HIT_LIMIT])


def symmetries_of(seed: Shape) -> list[Turn]:
    """The identity first."""
    return [turn for turn in ALL_TURNS if len(SQUARE.orientations(seed, [IDENTITY, turn])) == 1]


@kernel
def _list_playable(words: Cells, found: Cells) -> int:
    total = 0
    for cell in range(len(words)):
        if is_playable(words[cell]):
            found[total] = cell
            total += 1
    return total
