"""Splits the walk into parts, and judges the layouts that it meets."""

import hashlib
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from gridproof.pipeline.second.contract import POSITIONS_AT_A_TIME, Claim, Finding, Question, beats
from gridproof.pipeline.second.packing.budgets import Balance, plain_budgets
from gridproof.pipeline.second.packing.kernels.state import Array, Path
from gridproof.pipeline.second.packing.kernels.walk import FINISHED, FOUND, walk
from gridproof.pipeline.second.packing.matrix import Matrix
from gridproof.pipeline.second.packing.rules import SWAP, Rules
from gridproof.pipeline.second.packing.tables import as_members, build_tables, empty_path
from gridproof.pipeline.second.shapes import UNTURNED, largest_region

Prefix = tuple[int, ...]
"""The first options of a path."""

MANY_MOVES, PARTS, PREFIXES_PER_PART = 5_000, 256, 4
MOST_SEEN, WIDEST_MERGED = 2**24, 8


class PackingSearch:
    def __init__(self, question: Question, claim: Claim, parts: int | None = None) -> None:
        self.claim, self.rules = claim, Rules(question, claim)
        self.matrix = Matrix(self.rules)
        self.balance = Balance(self.matrix)
        budgets = [*plain_budgets(self.matrix), *self.balance.budgets()]
        self.tables = build_tables(self.matrix, budgets)
        self.path = empty_path(self.tables, self.matrix, budgets)
        self.symmetries = self.rules.symmetries()
        self.positions = 0
        self._number_of = {move: number for number, move in enumerate(self.matrix.moves)}
        self._judges_region = question["objective"] == "max-free-region" and "upper" in claim

        self.parts = parts or (PARTS if len(self.matrix.moves) > MANY_MOVES else 1)
        self.prefixes = self._divided(list(self._openings()))
        digest = hashlib.sha256(repr((self.parts, self.prefixes)).encode())
        for array in (self.tables.covers, self.tables.agrees, self.tables.cost, self.path.left[0]):
            digest.update(array.tobytes())
        self.plan = digest.hexdigest()

    def run(self, part: int) -> Finding:
        self.positions, count, distinct, answer = 0, 0, 0, None
        for prefix in self.prefixes[part :: self.parts]:
            for layout in self._layouts(prefix):
                if self._judges_region and not beats(self._free_region(layout), self.claim):
                    continue
                answer = answer or self.rules.answer([self.matrix.moves[move] for move in layout])
                if "count" not in self.claim:
                    return Finding(self.positions, 0, 0, answer)
                if images := self._images_counted_for(layout):
                    count, distinct = count + images, distinct + 1
        return Finding(self.positions, count, distinct, answer)

    def _layouts(self, prefix: Prefix) -> Iterator[Array]:
        """The moves of each layout that begins with the prefix and keeps to the budgets."""
        outcome, height, depth = self.follow(prefix)
        while outcome != FINISHED:
            if outcome == FOUND:
                chosen = self.path.chosen[1 : depth + 1]
                yield chosen[chosen < self.tables.moves]
            outcome, height, depth, positions = walk(
                self.tables, self._merging_path, height, POSITIONS_AT_A_TIME
            )
            self.positions += positions

    def follow(self, prefix: Prefix) -> tuple[int, int, int]:
        """Takes one step of the walk for each option, and leaves the last one's branches pending."""
        for depth, option in enumerate(prefix, 1):
            self.path.pending[0] = depth, option
            outcome, height, _, _ = walk(self.tables, self.path, 1, 1)
        self.positions += 1
        return outcome, height, len(prefix)

    def children(self, prefix: Prefix) -> list[Prefix]:
        outcome, height, _ = self.follow(prefix)
        if outcome == FOUND:
            return [prefix]
        return [(*prefix, option) for option in self.path.pending[:height, 1].tolist()]

    def _divided(self, prefixes: list[Prefix]) -> list[Prefix]:
        while len(prefixes) < (self.parts - 1) * PREFIXES_PER_PART:
            longer = [child for prefix in prefixes for child in self.children(prefix)]
            if longer == prefixes:
                break
            prefixes = longer
        return prefixes

    def _openings(self) -> Iterator[Prefix]:
        """Some empty cells, then a move on the next. Of two moves that differ only by set, one will do."""
        gaps: Prefix = ()
        for cell in np.flatnonzero(self.matrix.is_cell).tolist():
            if cell not in as_members(self.path.open[len(gaps)]):
                continue
            live = as_members(self.path.live[len(gaps)])
            for move in live[self.matrix.covers[live, cell]].tolist():
                if SWAP not in self.symmetries or move < self._number_of[SWAP.image(self.matrix.moves[move])]:
                    yield (*gaps, move)
            gaps += (self.tables.moves + cell,)
            outcome, _, _ = self.follow(gaps)
            if outcome == FOUND:
                yield gaps
            if outcome in (FOUND, FINISHED):
                return

    @cached_property
    def _merging_path(self) -> Path:
        """Positions with the same open items have the same future, if only existence matters."""
        is_narrow = min(self.rules.width, self.rules.height) <= WIDEST_MERGED
        if "count" in self.claim or self._judges_region or self.rules.ties_twins or not is_narrow:
            return self.path
        slots = min(MOST_SEEN, len(self.matrix.moves) ** 2 + 1)
        return self.path._replace(
            seen_open=np.zeros((slots, self.path.open.shape[1]), np.uint64),
            seen_left=np.zeros((slots, self.path.left.shape[1]), np.int32),
        )

    def _free_region(self, layout: Array) -> int:
        covered = (cells for move in layout for _, cells in self.matrix.moves[move])
        return largest_region((x // 2, y // 2) for x, y in self.rules.board.difference(*covered))

    def _images_counted_for(self, layout: Array) -> int:
        """One chosen image, with its sets either way round, stands for all the images of a layout."""
        images = np.sort(self._image_of[:, layout], axis=1)
        keys = [tuple(key) for key in np.hstack([self._scores[images].sum(axis=1), images]).tolist()]
        unturned = [key for key, (turn, _) in zip(keys, self.symmetries, strict=True) if turn == UNTURNED]
        return len(set(keys)) if min(keys) in unturned else 0

    @cached_property
    def _image_of(self) -> Array:
        images = [map(symmetry.image, self.matrix.moves) for symmetry in self.symmetries]
        return np.array([[self._number_of[move] for move in moves] for moves in images], int)

    @cached_property
    def _scores(self) -> Array:
        return self.balance.scores()
