"""Turns the matrix, the budgets and the rules on twins into the records that the compiled walk works on.

The board stands with its short side on top. A *stance* is a shape with one of its cells at the origin.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from gridproof.pipeline.second.packing.budgets import Budget
from gridproof.pipeline.second.packing.kernels.walk import CELLS, CONTESTED, NOWHERE, REACH, Array, Tables
from gridproof.pipeline.second.packing.matrix import Matrix
from gridproof.pipeline.second.packing.prices import SCALE, Losses
from gridproof.pipeline.second.packing.rules import KEPT_CLEAR, SWAP
from gridproof.pipeline.second.packing.twins import Pairing
from gridproof.pipeline.second.shapes import Cell, largest_region

# These three only steer the choice of a cell to branch on, and were picked by sampling.
CELLS_COMPARED, HANDICAP, LATENESS_WEIGHT = 4, 1.0, 0.15
NEAR = 4  # the largest distance at which twins are worth placing together
BUDGETS, MARKS = 8, 64
NO_TWIN, NO_PIECE = MARKS - 1, MARKS - 2
NO_LIMIT = 2**30
VECTOR_BYTES = 32
PATTERNS = 256 + 6  # of a byte, and some spare ones: tables a power of two apart would crowd the cache


def records(count: int, **fields: Any) -> Array:
    """Each field is a type, or a type and a shape. Each record starts where a vector loads fastest."""
    size = np.dtype(list(fields.items()), align=True).itemsize
    dtype = np.dtype([*fields.items(), ("padding", np.uint8, VECTOR_BYTES - size % VECTOR_BYTES)], align=True)
    memory = np.zeros(count * dtype.itemsize + VECTOR_BYTES, np.uint8)
    return memory[-memory.ctypes.data % VECTOR_BYTES :][: count * dtype.itemsize].view(dtype)


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()


def _as_words(members: Array) -> Array:
    return np.ascontiguousarray(np.packbits(members, axis=-1, bitorder="little")).view("<i8")


class Builder:
    def __init__(
        self, matrix: Matrix, budgets: list[Budget], pairings: list[Pairing], losses: Losses | None
    ) -> None:
        self.matrix, self.rules, self.budgets = matrix, matrix.rules, budgets
        self.width, self.length = sorted((self.rules.width, self.rules.height))
        self.cells = [self._upright(spot.point) for spot in np.fromiter(matrix.spots, object)[matrix.is_cell]]
        self.promise = losses.promise if losses else np.zeros(len(matrix.moves), int)
        self.scale = SCALE if losses else 0
        # By move, each piece's set, letter and cells.
        self.pieces: list[list[tuple[int, str, list[Cell]]]] = [
            [(int(mark.islower()), mark.upper(), sorted(map(self._upright, cells))) for mark, cells in move]
            for move in matrix.moves
        ]
        shapes = {(letter, _seen_from(cells[0], cells)) for move in self.pieces for _, letter, cells in move}
        self.stances = sorted(
            (letter, _seen_from(cell, shape), shape) for letter, shape in shapes for cell in shape
        )

        self.cost = np.zeros((len(matrix.moves) + len(matrix.spots), BUDGETS), int)
        self.cost[:, : len(budgets)] = np.transpose([budget.cost for budget in budgets])
        most_shared = max(int(np.max(budget.share)) for budget in budgets)
        most_spent = self.cost.sum(
            axis=0, where=np.arange(len(self.cost))[:, None] >= len(matrix.moves)
        ).max()
        most_spent += self.cost.max() + 4 * most_shared * self.promise.max(initial=0)
        self.money = np.int32 if most_spent + max(abs(one.limit) for one in budgets) < 2**31 else np.int64
        self.rows = (
            f"u{max(2, _power_of_two(self.width + 1) // 8)}",
            (2, max(16, _power_of_two(self.length + 1))),
        )
        self.words = np.int64, (2, max(8, _power_of_two(len(self.stances)) // 64))
        self.purse = self.money, (1, BUDGETS)

        options = self._options()
        self.tables = Tables(
            self._rules(),
            options,
            self._cells(),
            self._fitting(),
            self._move_at(),
            self._losses(),
            *self._tie_twins(options, pairings),
            candidates=np.zeros((2, 2 * len(self.stances) + 8), np.int64),
            trials=records(
                2 * len(self.stances) + 8,
                open=self.rows,
                lost=(self.rows[0], (CONTESTED + 1, self.rows[1][1])),
                left=self.purse,
                option=np.int64,
                r=np.int64,
            ),
        )

    def _upright(self, point: Cell) -> Cell:
        """A vertex comes to the place of the cell to its lower right."""
        along, across = self.rules.along_and_across(point)
        return (across + self.width) // 2, (along + self.length) // 2

    def _bit_rows(self, cells: Iterable[Cell]) -> list[int]:
        rows = [0] * self.rows[1][1]
        for x, y in cells:
            if x >= 0 and y >= 0:
                rows[y] |= 1 << x
        return rows

    def _stance_words(self, members: list[bool]) -> Array:
        return _as_words(np.pad(np.array(members, bool), (0, 64 * self.words[1][1] - len(members))))

    def stack(self) -> Array:
        """The empty board, and room for every option at every cell."""
        stack = records(
            len(self.cells) * len(self.tables.trials) + 2,
            open=self.rows,  # by set
            wanted=self.words,  # by set: the stances of the pieces that it still has
            left=self.purse,
            place=(np.uint16, MARKS),  # each piece's move
            placed=np.int64,
            r=np.int64,
            first=np.int64,  # no earlier cell is open
        )
        root = stack[0]
        root["open"][: self.rules.question["sets"]] = self._bit_rows(self.cells)
        root["wanted"], root["place"] = self._stance_words([True] * len(self.stances)), NOWHERE
        root["left"][0, : len(self.budgets)] = [budget.limit for budget in self.budgets]
        return stack

    def seen(self, slots: int) -> Array:
        return records(slots, open=self.rows, left=self.purse, placed=np.int64)

    def _rules(self) -> Array:
        rules, shapes = self.rules, [shape for _, _, shape in self.stances]
        values: dict[str, float] = {
            "moves": len(self.matrix.moves),
            "pieces": len(rules.marks),
            "least_pieces": rules.least_pieces,
            "least_r": min(rules.least_r, NO_LIMIT),
            "most_r": NO_LIMIT if rules.most_r is None else min(rules.most_r, NO_LIMIT),
            "scale": self.scale,
            "opening_sets": 1 if SWAP in rules.symmetries() else 2,
            "drops_scraps": all(largest_region(shape) == len(shape) > 2 for shape in shapes),
            "cells_compared": CELLS_COMPARED,
            "handicap": HANDICAP,
        }
        return np.array([tuple(values.values())], [(name, type(value)) for name, value in values.items()])

    def _options(self) -> Array:
        moves = len(self.matrix.moves)
        options = records(
            moves + len(self.cells),
            takes=self.rows,  # by set: the cells that it gets
            leaves=self.rows,  # by set: the cells that stay open
            cost=self.purse,
            share=self.purse,
            spares=self.words,  # by set: the stances that stay wanted
            **dict.fromkeys(("piece", "twin", "pieces", "rank", "promise"), np.int64),
        )
        options["piece"], options["twin"], options["spares"] = NO_PIECE, NO_TWIN, -1
        options["piece"][:moves], options["promise"][:moves] = self.matrix.piece, self.promise
        options["cost"][:moves, 0] = self.cost[:moves]
        for index, budget in enumerate(self.budgets):
            options["share"][:moves, 0, index] = np.broadcast_to(budget.share, len(self.cost))[:moves]
        steps, spares = KEPT_CLEAR[self.rules.question["contact"]], self._spares()
        takes, closes = options["takes"], options["leaves"]
        for move, pieces in enumerate(self.pieces):
            options["pieces"][move] = len(pieces)
            for set_index, letter, cells in pieces:
                takes[move, set_index] = self._bit_rows(cells)
                closes[move, set_index] = self._bit_rows((x + u, y + v) for x, y in cells for u, v in steps)
                options["spares"][move] &= spares[letter, _seen_from(cells[0], cells)][:: 1 - 2 * set_index]
        closes[moves:] = [[self._bit_rows([cell])] for cell in self.cells]
        options["leaves"] = ~(closes | takes[:, ::-1])
        return options

    def _spares(self) -> dict[tuple[str, Any], Array]:
        """By letter and shape: the stances that are left to the set that plays it, and to the other."""
        is_free, spares = not self.rules.question.get("same_orientation"), {}
        for letter, shape in {(letter, shape) for letter, _, shape in self.stances}:
            own = [other != letter for other, _, _ in self.stances]
            twin = [is_free or other != letter or way == shape for other, _, way in self.stances]
            spares[letter, shape] = np.array([self._stance_words(own), self._stance_words(twin)])
        return spares

    def _cells(self) -> Array:
        matrix = self.matrix
        cells = records(len(self.cells), x=np.int64, y=np.int64, lateness=float, live_budgets=np.int64)
        cells["x"], cells["y"] = np.transpose(self.cells)
        cells["lateness"] = [
            LATENESS_WEIGHT * matrix.lateness(matrix.spots[at].point) for at in np.flatnonzero(matrix.is_cell)
        ]
        # A budget can be charged only while a cell is open that is in a costly move, or beside a costly spot.
        index_of = {cell: index for index, cell in enumerate(self.cells)}
        starts = [min(index_of[cell] for _, _, piece in move for cell in piece) for move in self.pieces]
        for x, y in (self._upright(spot.point) for spot in matrix.spots):
            starts.append(max(index_of.get((x - u, y - v), 0) for u in (0, 1) for v in (0, 1)))
        np.bitwise_or.at(cells["live_budgets"], starts, (self.cost > 0) @ (1 << np.arange(BUDGETS)))
        cells["live_budgets"] = np.bitwise_or.accumulate(cells["live_budgets"][::-1])[::-1]
        return cells

    def _fitting(self) -> Array:
        side = 2 * REACH + 1
        needed = np.zeros((side, 64 * self.words[1][1]), int)
        for stance, (_, cells, _) in enumerate(self.stances):
            for x, y in cells:
                if max(abs(x), abs(y)) <= REACH:
                    needed[y + REACH, stance] |= 1 << x + REACH
        fitting = records(side, stances=(np.int64, (2**side, self.words[1][1])), relevant=np.int64)
        fitting["stances"] = _as_words(needed[:, None] & ~np.arange(2**side)[:, None] == 0)
        fitting["relevant"] = np.bitwise_or.reduce(needed, axis=1)
        return fitting

    def _move_at(self) -> Array:
        move_at = np.full((len(self.cells), 2, len(self.stances)), NOWHERE, np.uint16)
        index_of = {cell: index for index, cell in enumerate(self.cells)}
        stance_of = {(letter, cells): stance for stance, (letter, cells, _) in enumerate(self.stances)}
        for move, pieces in enumerate(self.pieces):
            for set_index, letter, cells in pieces:
                for cell in cells:
                    move_at[index_of[cell], set_index, stance_of[letter, _seen_from(cell, cells)]] = move
        return move_at

    def _losses(self) -> Array:
        rows, size = self.rows[1][1], np.dtype(self.rows[0]).itemsize
        by_spot = np.zeros((rows, CONTESTED + 1, 8 * size, BUDGETS), int)
        for spot, cost in zip(self.matrix.spots, self.cost[len(self.matrix.moves) :], strict=True):
            x, y = self._upright(spot.point)
            by_spot[y, spot.owner if spot.owner >= 0 else CELLS, x] = cost
        by_spot[:, CONTESTED] = by_spot[:, :CELLS].min(axis=1)
        bits_of_byte = np.arange(PATTERNS)[:, None] >> np.arange(8) & 1
        losses = records(rows, costs=(self.money, (CONTESTED + 1, size, PATTERNS, BUDGETS)))
        losses["costs"] = bits_of_byte @ by_spot.reshape(rows, CONTESTED + 1, size, 8, BUDGETS)
        return losses

    def _tie_twins(self, options: Array, pairings: list[Pairing]) -> tuple[Array, Array]:
        """Gives the squares and the partners."""
        rules, count = self.rules, len(self.matrix.moves)
        widest = max((max(pairing.squares.shape) for pairing in pairings), default=0)
        squares, partners = (
            np.full((count, widest), -1, np.int16),
            np.full((count, widest), NOWHERE, np.uint16),
        )
        for moves, twins, table in pairings:
            if rules.is_central:
                options["twin"][moves], squares[moves, :1] = options["piece"][moves], table
                continue
            for own, others, rows in ((moves, twins, table), (twins, moves, table.T)) if table.size else ():
                options["twin"][own], options["rank"][own] = options["piece"][others[0]], np.arange(len(own))
                squares[own, : len(others)] = rows
                partners[own, : len(others)] = np.sort(np.where(rows < 0, NOWHERE, others))
        is_near = any(pairing.squares.max(initial=0) <= NEAR**2 for pairing in pairings)
        needs_twins = rules.least_pieces == len(rules.marks) and not rules.is_central
        return squares, partners[:, : widest if is_near and needs_twins else 0].copy()


def _seen_from(origin: Cell, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple((x - origin[0], y - origin[1]) for x, y in cells)
