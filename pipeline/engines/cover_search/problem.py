"""A list of moves, made into the arrays that the kernels read."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Placement
from gridproof.encodings.packing.objectives import FREE_REGION, SHARED_EDGES
from gridproof.pipeline.engines.cover_search.kernels import structs
from gridproof.pipeline.engines.cover_search.kernels.structs import KEY, NoteRules, Records, Rules, Words
from gridproof.pipeline.engines.cover_search.key import Counter, KeyLayout
from gridproof.pipeline.engines.cover_search.moves import Move, MoveList
from gridproof.pipeline.engines.cover_search.note_rules import build_note_rules, count_ranges, first_notes
from gridproof.pipeline.engines.cover_search.ordering import in_trial_order
from gridproof.pipeline.engines.cover_search.scan import as_flags, as_words, lowest
from gridproof.pipeline.engines.cover_search.scoring import Scoring
from gridproof.pipeline.engines.cover_search.sieves import Sieves, build_sieves
from gridproof.pipeline.engines.cover_search.traits import limits_r

# The first position's move: it decides nothing, and counts once.
NO_MOVE = Move((), 0, 0)
# A position takes about as long as its fixed part and this many words or sieves.
PLAIN_POSITION_COST = 20
REMEMBERED_PLAYS = 2**14


class Problem:
    def __init__(self, listing: MoveList) -> None:
        self.scoring = Scoring(listing)
        self.listing = replace(listing, moves=in_trial_order(listing, self.scoring))
        self.puzzle, self.scan, self.layout = listing.puzzle, listing.scan, KeyLayout(self.listing)
        self.moves = [*self.listing.moves, NO_MOVE]
        self.no_move = len(self.moves) - 1
        self.value = KEY + self.layout.words  # the column at which a position's value begins
        self._placements_of = lru_cache(REMEMBERED_PLAYS)(
            lambda cell, move: self.moves[move].placements(self.scan, cell)
        )

        sieves = build_sieves(self.layout)
        move_facts = self._move_facts()
        self.notes: NoteRules = build_note_rules(self.layout, self.scoring, move_facts)
        self.rules = Rules(
            facts=self._facts(),
            cells=self._cell_facts(sieves),
            moves=move_facts,
            allowed=sieves.allowed,
            # The cells after the scan count as open, so that every position has a first open cell.
            holes=self.layout.windows(~self.layout.scanned & (2**self.scan.end - 1)),
            must_cover=self.layout.windows(listing.must_cover),
            masks=as_words(self.layout.masks, self.layout.words),
            sieves=sieves.sieves,
            first_sieve=sieves.first_sieve,
        )
        self.facts = self.rules.facts[0]
        self.most_children = structs.BLOCK * sieves.allowed.shape[1]
        sieves_per_cell = len(sieves.sieves) * sieves.allowed.shape[1] // (len(sieves.first_sieve) - 1)
        self.position_cost = 1 + (3 * self.layout.words + sieves_per_cell) // PLAIN_POSITION_COST

    def fingerprint(self) -> str:
        """Of all that a saved search depends on."""
        arrays = [*self.rules, *self.notes, self.start()]
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()

    def start(self) -> Words:
        """The first position as one row without a value, or no row if some piece cannot be placed."""
        position = np.zeros((1, self.value), np.int64)
        cell = lowest(self.layout.scanned | 1 << self.scan.end)
        position[0, [structs.MOVE, structs.CELL, structs.ROOM]] = self.no_move, cell, self.listing.room
        position[0, structs.HOPE] = -structs.NO_GOAL
        position[0, structs.CELL_HOPE] = self.scoring.prices.sum()
        position[0, structs.STOCK_HOPE] = self.scoring.stock_hope
        position[0, KEY : KEY + self.layout.window] = self.rules.holes[cell]
        placed = {piece.kind for move in self.moves for piece in move.pieces}
        lacks_moves = any(piece.least and kind not in placed for kind, piece in self.puzzle.stock.items())
        is_another_parts = self.facts["part"] > 0 and cell >= self.facts["cut"]  # no move would cross the cut
        if self.listing.room < 0 or lacks_moves or is_another_parts or self.listing.demands.is_contradictory:
            return position[:0]
        first_notes(self.layout, position[0])
        return position

    def placements(self, plays: Iterable[tuple[int, int]]) -> list[Placement]:
        """The pieces laid by some moves, each given as its cell and its number."""
        return [piece for play in plays for piece in self._placements_of(*play)]

    def _facts(self) -> Records:
        puzzle, layout, stride = self.puzzle, self.layout, self.scan.stride
        shapes = [piece.shape for piece in puzzle.stock.values()]
        can_isolate = (
            puzzle.lattice is SQUARE and layout.planes == 1 and not self.listing.is_folded and stride < 64
        )
        can_isolate = can_isolate and all(
            len(shape) > 1 and len(SQUARE.regions(shape)) == 1 for shape in shapes
        )
        facts = {
            "window": layout.window,
            "key": layout.words,
            "planes": layout.planes,
            "stride": stride,
            "end": self.scan.end,
            "longest_shift": 63 // layout.planes * layout.planes,
            "first_plane": as_words([layout.in_planes(2**64 - 1, 1)], 1).item(),
            "can_isolate": can_isolate,
            "has_notes": layout.has_notes,
            "is_scored": bool(puzzle.criterion.sense),
            "counts_vertices": layout.counts_vertices,
            "vertex_notes": layout.vertex_notes,
            "counts": len(self.listing.demands.counts),
            "count_notes": layout.count_notes,
            "optional_cells": sum(
                (piece.most - piece.least) * len(piece.shape) for piece in puzzle.stock.values()
            ),
            "joins_empty": puzzle.empty == "connected",
            "measures_region": puzzle.criterion.measure == FREE_REGION,
            "region_notes": layout.region_notes,
            "names": len(layout.twin_names),
            "twin_words": layout.twin_words,
            "same_orientation": puzzle.same_orientation,
            "edge_gain": self.scoring.weights[SHARED_EDGES],
            "limits_r": limits_r(puzzle),
            "r_least": min(puzzle.r_at_least or 0, -structs.NO_GOAL),
            "r_most": -structs.NO_GOAL
            if puzzle.r_at_most is None
            else min(puzzle.r_at_most, -structs.NO_GOAL),
            "cut": 0,
            "part": 0,
            "parts": 1,
        }
        return np.array([tuple(facts[name] for name in structs.FACTS.names or ())], structs.FACTS)

    def _cell_facts(self, sieves: Sieves) -> Records:
        cells = np.zeros(self.scan.end + 1, structs.CELL_FACTS)
        cells["y"], cells["x"] = np.divmod(np.arange(len(cells)), self.scan.stride)
        cells["points"], cells["price"] = self.scoring.points, self.scoring.prices
        cells["first_count"], cells["end_count"] = count_ranges(self.layout)
        corners = as_flags([self.scan.vertices(self.listing.board)], len(cells))[0]
        cells["vertices_ahead"] = np.cumsum(corners[::-1])[::-1]
        cells["first_block"], cells["blocks"] = sieves.first_block, sieves.blocks
        for kind, moves in self.listing.by_kind().items():
            counter = self.layout.counters[kind]
            if (
                counter.word == KEY + self.layout.window
                and counter.ceiling == self.puzzle.stock[kind].least == 1
            ):
                cells["due"][max(move.starts for move in moves).bit_length() :] |= 1 << counter.shift
        return cells

    def _move_facts(self) -> Records:
        facts = np.zeros(len(self.moves), structs.MOVE_FACTS)
        no_counter = Counter(KEY + self.layout.window, 0, 0)
        for row, move in zip(facts, self.moves, strict=True):
            kind = move.kind
            counter = self.layout.counters[kind] if kind else no_counter
            row["weight"], row["gain"] = move.weight, self.scoring.gain(move)
            row["uses"] = sum(piece.kind == kind for piece in move.pieces) or 1
            row["size"] = move.cells.bit_count() // row["uses"]
            row["stock_word"], row["stock_shift"], row["ceiling"] = counter
            row["stock_mask"], row["most"] = counter.mask, 1
            if kind:
                row["least"], row["most"] = self.puzzle.stock[kind].least, self.puzzle.stock[kind].most
                row["set_index"], row["vertices"] = kind[1], self.scan.vertices(move.cells).bit_count()
                row["best_gain"] = self.scoring.best_gains[kind]
        return facts
