"""Where each thing lies in a position's key. kernels/structs.py describes its three parts."""

from typing import NamedTuple

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.objectives import FREE_REGION
from gridproof.pipeline.engines.cover_search.kernels.structs import KEY, NOTES_PER_WORD, Words
from gridproof.pipeline.engines.cover_search.moves import Move, MoveList
from gridproof.pipeline.engines.cover_search.scan import Bits, as_words, lowest
from gridproof.pipeline.engines.cover_search.traits import (
    Kind,
    has_twin_rules,
    plane_count,
    watches_regions,
)

USABLE_BITS = 63  # of a word of stock, whose counters must not meet the sign


class Counter(NamedTuple):
    """The used copies of a kind. It stops at `ceiling`, past which more copies change nothing."""

    word: int
    shift: int
    ceiling: int

    @property
    def mask(self) -> int:
        return (1 << self.ceiling.bit_length()) - 1

    @property
    def lowest_bit(self) -> Bits:
        """As a bit of the whole key."""
        return 1 << 64 * (self.word - KEY) + self.shift


class KeyLayout:
    """Words are numbered as columns of a position, and notes as if the whole position were notes."""

    def __init__(self, listing: MoveList) -> None:
        self.listing, self.puzzle, self.scan = listing, listing.puzzle, listing.scan
        puzzle = self.puzzle
        self.planes = plane_count(puzzle)
        self.scanned = listing.board & ~sum(1 << number for number in listing.deciders)
        windows = [self._closed_by(move) for move in listing.moves]
        self.window = -(-max(map(int.bit_length, windows), default=1) // 64)
        self.masks = [bits | self._begun_by(move) for bits, move in zip(windows, listing.moves, strict=True)]
        self.counters = self._counters()
        after_stock = max((counter.word for counter in self.counters.values()), default=KEY + self.window) + 1

        is_apart = puzzle.contact == "none" and puzzle.lattice is SQUARE and not listing.is_folded
        self.counts_vertices = is_apart and any(piece.least for piece in puzzle.stock.values())
        self.vertex_notes = NOTES_PER_WORD * after_stock
        self.count_notes = self.vertex_notes + puzzle.sets * self.counts_vertices
        notes = self.count_notes + len(listing.demands.counts)
        self.region_notes = notes + 2
        if watches_regions(puzzle):
            notes += 2 + self.scan.stride * (2 if puzzle.criterion.measure == FREE_REGION else 1)
        after_notes = -(-notes // NOTES_PER_WORD)

        self.twin_names = list(puzzle.shapes) if has_twin_rules(puzzle) else []
        self.twin_words = after_notes + 1
        self.words = (self.twin_words + len(self.twin_names) if self.twin_names else after_notes) - KEY
        self.has_notes = KEY + self.words > after_stock or bool(puzzle.criterion.sense)
        self.is_narrow = self.words == 2 and not self.has_notes

    def in_planes(self, cells: Bits, planes: Bits) -> Bits:
        """The window's bits for these cells in these planes."""
        spread = cells if self.planes == 1 else int(("0" * (self.planes - 1)).join(f"{cells:b}"), 2)
        return spread * planes

    def in_every_plane(self, cells: Bits) -> Bits:
        return self.in_planes(cells, 2**self.planes - 1)

    def must_be_clear(self, move: Move) -> Bits:
        """The bits of the key that rule the move out."""
        seen = self._seen(move)
        bits = sum(self.in_planes(piece.cells & seen, self._plane(piece.kind)) for piece in move.pieces)
        if move.kind and self.counters[move.kind].ceiling == self.puzzle.stock[move.kind].most == 1:
            bits |= self.counters[move.kind].lowest_bit
        return bits

    def must_be_set(self, move: Move) -> Bits:
        if move.kind is None:
            return 0
        kind, set_index = self.listing.comes_after.get(move.kind), self.listing.begins_after.get(move.kind[1])
        bits = self.counters[kind].lowest_bit if kind in self.counters else 0
        return bits if set_index is None else bits | self._begun(set_index)

    def windows(self, cells: Bits) -> Words:
        """Some cells, as the window shows them from each cell of the scan."""
        bits = self.in_every_plane(cells)
        return as_words((bits >> cell * self.planes for cell in range(self.scan.end + 1)), self.window)

    def _begun_by(self, move: Move) -> Bits:
        is_awaited = move.kind and move.kind[1] in self.listing.begins_after.values()
        return self._begun(move.kind[1]) if move.kind and is_awaited else 0

    def _begun(self, set_index: int) -> Bits:
        """The stock starts with a bit for each set, if any set waits for another."""
        return 1 << 64 * self.window + set_index

    def _closed_by(self, move: Move) -> Bits:
        seen, start = self._seen(move), lowest(move.starts)
        mask = self.in_every_plane(move.cells & seen)
        for piece in move.pieces:
            halo = self.scan.halo(piece.cells << start, self.puzzle.contact) >> start
            mask |= self.in_planes(halo & seen, self._plane(piece.kind))
        return mask

    def _seen(self, move: Move) -> Bits:
        """The offsets whose cells are in the scan."""
        return self.scanned >> lowest(move.starts) if self.listing.is_folded else -1

    def _plane(self, kind: Kind) -> Bits:
        return 1 if self.planes == 1 else 2 << kind[1]

    def _counters(self) -> dict[Kind, Counter]:
        counters, word, shift = {}, KEY + self.window, self.puzzle.sets if self.listing.begins_after else 0
        for kind in self.listing.by_kind():
            piece = self.puzzle.stock[kind]
            can_run_out = piece.most == 1 or (piece.most + 1) * len(piece.shape) <= len(
                self.listing.demands.usable
            )
            ceiling = piece.most if can_run_out else piece.least
            if shift + ceiling.bit_length() > USABLE_BITS:
                word, shift = word + 1, 0
            counters[kind] = Counter(word, shift, ceiling)
            shift += ceiling.bit_length()
        return counters
