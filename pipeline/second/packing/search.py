"""Splits the walk into parts, and judges the layouts that it meets."""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from gridproof.pipeline.second.contract import (
    MOST_ANSWERS,
    POSITIONS_AT_A_TIME,
    Claim,
    Finding,
    Question,
    beats,
)
from gridproof.pipeline.second.packing.budgets import Balance, loss_budget, plain_budgets
from gridproof.pipeline.second.packing.kernels.walk import NOWHERE, Array, walk
from gridproof.pipeline.second.packing.matrix import Matrix
from gridproof.pipeline.second.packing.prices import losses_of
from gridproof.pipeline.second.packing.rules import Rules
from gridproof.pipeline.second.packing.tables import Builder
from gridproof.pipeline.second.packing.twins import pairings
from gridproof.pipeline.second.shapes import UNTURNED, largest_region

MANY_MOVES, PARTS, STARTS_PER_PART = 5_000, 256, 200
MOST_SEEN, WIDEST_MERGED = 2**23, 8


class PackingSearch:
    method = "searches the layouts, within budgets of wasted room"

    def __init__(self, question: Question, claim: Claim, parts: int | None = None) -> None:
        self.claim, self.rules = claim, Rules(question, claim)
        self.matrix = matrix = Matrix(self.rules)
        pairs = list(pairings(matrix))
        places = len(np.unique(matrix.piece)) * (2 if self.rules.is_central else 1)
        has_pairs = not self.rules.is_central and places == self.rules.least_pieces == len(self.rules.marks)
        losses = losses_of(matrix, pairs) if self.rules.least_r and has_pairs else None
        self.balance = Balance(matrix, losses)
        budgets = [*plain_budgets(matrix), *self.balance.budgets()]
        if losses:
            budgets.append(loss_budget(matrix, losses))
        self.builder = Builder(matrix, budgets, pairs, losses)
        self.tables, self.stack = self.builder.tables, self.builder.stack()
        self.symmetries = self.rules.symmetries()
        self.positions, self.done = 0, 0.0
        self._judges_region = question["objective"] == "max-free-region" and "upper" in claim

        self.parts = parts or (PARTS if len(matrix.moves) > MANY_MOVES else 1)
        self.starts = self._divided(self.stack[: int(places >= self.rules.least_pieces)].copy())
        digest = hashlib.sha256(str(self.parts).encode())
        for array in (self.starts["open"], self.starts["place"], self.starts["left"], self.builder.cost):
            digest.update(array.tobytes())
        self.plan = digest.hexdigest()

    def run(self, part: int) -> Finding:
        self.positions, count, distinct = 0, 0, 0
        answers: list[dict[str, Any]] = []
        starts = self.starts[part :: self.parts]
        for index, start in enumerate(starts):
            self.done = index / len(starts)
            for layout in self.layouts(start):
                if self._judges_region and not beats(self._free_region(layout), self.claim):
                    continue
                if "count" not in self.claim:
                    return Finding(self.positions, 0, 0, [self._answer(layout)])
                if images := self._images_counted_for(layout):
                    count, distinct = count + images, distinct + 1
                    if len(answers) < MOST_ANSWERS:
                        answers.append(self._answer(layout))
        return Finding(self.positions, count, distinct, answers)

    def _answer(self, layout: Array) -> dict[str, Any]:
        return self.rules.answer([self.matrix.moves[move] for move in layout])

    def layouts(self, start: Array) -> Iterator[Array]:
        """The moves of each layout that completes the position and keeps to the budgets."""
        self.stack[0], height = start, 1
        while height:
            height, positions, is_layout = walk(
                self.tables, self.stack, self._seen, height, POSITIONS_AT_A_TIME
            )
            self.positions += positions
            if is_layout:
                yield self.moves_in(self.stack[height])

    def moves_in(self, position: Array) -> Array:
        moves = position["place"][: len(self.rules.marks)]
        return np.asarray(moves[moves != NOWHERE], int)

    def children(self, position: Array) -> Array:
        """A layout is its own child."""
        self.stack[0] = position
        height, _, is_layout = walk(self.tables, self.stack, self._seen[:0], 1, 1)
        return self.stack[: height + is_layout].copy()

    def _divided(self, starts: Array) -> Array:
        """Each part gets starts from all over the tree, so the parts are of much the same size."""
        while 0 < len(starts) < max(self.parts - 1, 0.25) * STARTS_PER_PART:
            deeper = np.frombuffer(b"".join(self.children(start).tobytes() for start in starts), starts.dtype)
            if np.array_equal(deeper, starts):
                break
            starts = deeper
        return starts

    @cached_property
    def _seen(self) -> Array:
        """Positions with the same open cells and pieces have the same future, if only existence matters."""
        is_narrow = min(self.rules.width, self.rules.height) <= WIDEST_MERGED
        merges = is_narrow and not ("count" in self.claim or self._judges_region or self.rules.ties_twins)
        return self.builder.seen(min(MOST_SEEN, len(self.matrix.moves) ** 2 + 1) if merges else 0)

    def _free_region(self, layout: Array) -> int:
        covered = (cells for move in layout for _, cells in self.matrix.moves[move])
        return largest_region((x // 2, y // 2) for x, y in self.rules.board.difference(*covered))

    def _images_counted_for(self, layout: Array) -> int:
        """One chosen image, with its sets either way round, stands for all the images of a layout."""
        unpaid = self._unpaid(layout)
        keys = [(*self.balance.scores(image, unpaid), *sorted(image)) for image in self.image_of[:, layout]]
        unturned = [key for key, (turn, _) in zip(keys, self.symmetries, strict=True) if turn == UNTURNED]
        return len(set(keys)) if min(keys) in unturned else 0

    def _unpaid(self, layout: Array) -> Array:
        """By move, what it and its twin lose beyond their own losses."""
        if not self.builder.scale:
            return np.zeros_like(layout)
        options, twins = self.tables.options, np.roll(layout, len(layout) // 2)  # both sets are whole
        squares = self.tables.squares[layout, options["rank"][twins]].astype(int)
        return np.asarray(
            options["promise"][layout] + options["promise"][twins] - self.builder.scale * squares
        )

    @cached_property
    def image_of(self) -> Array:
        number_of = {move: number for number, move in enumerate(self.matrix.moves)}
        images = [map(symmetry.image, self.matrix.moves) for symmetry in self.symmetries]
        return np.array([[number_of[move] for move in moves] for moves in images], int)
