"""A list of moves as an exact cover, for the tight walk. kernels/tight.py explains the terms."""

import hashlib
from collections.abc import Iterable

import numpy as np

from gridproof.encodings.packing import Placement
from gridproof.pipeline.engines.cover_search.kernels.chunks import CHUNK
from gridproof.pipeline.engines.cover_search.kernels.structs import Records, Words
from gridproof.pipeline.engines.cover_search.kernels.tight import FACTS, KIND, Matrix
from gridproof.pipeline.engines.cover_search.moves import MoveList
from gridproof.pipeline.engines.cover_search.ordering import hardness
from gridproof.pipeline.engines.cover_search.scan import as_flags, as_words, members

NO_CUT = -1


class ExactCover:
    """Empty cells are the copies of one more kind, so every cell is used exactly once.

    The places of one item come first, class by class. Every layout then has an image whose first place is the
    first of one of those classes, and the walk begins only with these.
    """

    def __init__(self, listing: MoveList) -> None:
        self.listing, self.puzzle, self.group = listing, listing.puzzle, listing.puzzle.symmetries.group()
        self._kinds = {kind: number for number, kind in enumerate(self.puzzle.stock)}
        self._cells = list(map(listing.scan.cell, members(listing.board)))
        self._first_cell = len(self._kinds) + 1
        self._item_of = {cell: item for item, cell in enumerate(self._cells, self._first_cell)}
        self._item_count = self._first_cell + len(self._cells)
        needed = [self._kinds[kind] for kind, one in self.puzzle.stock.items() if one.least == one.most == 1]
        needed += range(self._first_cell, self._item_count)

        items = self._items()
        images = self._images(items)
        uses = np.zeros((self._item_count, len(items)), bool)
        uses[items, np.arange(len(items))[:, None]] = True
        classes = images.min(axis=1)
        lead = min(needed, key=lambda item: (len(np.unique(classes[uses[item]])), uses[item].sum()))
        is_lead = np.isin(classes, classes[uses[lead]])
        order = np.lexsort((~uses[lead], np.where(is_lead, classes, len(items))))
        firsts = np.unique(classes[order][: is_lead.sum()], return_index=True)[1]

        chunks = len(items) // (64 * CHUNK) + 1
        columns = _packed(np.vstack([uses[:, order], np.isin(np.arange(len(items)), firsts)]), CHUNK * chunks)
        self.first_frame = np.append(np.arange(64 * CHUNK * chunks), columns).reshape(-1, CHUNK)
        closes = np.vstack([uses[:, order].T, np.isin(np.arange(self._item_count), needed)])
        self.matrix = Matrix(
            facts=np.array([(self._item_count, chunks, listing.room, NO_CUT, 0, 1)], FACTS),
            kinds=self._kind_facts(),
            items=items[order],
            closes=_packed(closes, -(-self._item_count // 64)),
            touches=np.bitwise_or.reduce(self._neighbours()[items[order]], axis=1),
            images=np.ascontiguousarray(np.argsort(order)[images[order]]),
        )
        self.facts = self.matrix.facts[0]

    def fingerprint(self) -> str:
        """Of all that a saved search depends on."""
        arrays = [*self.matrix, self.first_frame]
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()

    def placements(self, places: Iterable[int]) -> list[Placement]:
        kinds = list(self._kinds)
        return [
            Placement(
                kinds[kind][0],
                kinds[kind][1],
                frozenset(self._cells[item - self._first_cell] for item in cells),
            )
            for kind, *cells in self.matrix.items[list(places)].tolist()
            if kind < len(kinds)
        ]

    def _kind_facts(self) -> Records:
        pieces = [(one.most, one.most - one.least, len(one.shape)) for one in self.puzzle.stock.values()]
        return np.array([*pieces, (self.listing.room, self.listing.room, 1)], KIND)

    def _neighbours(self) -> Words:
        beside = [set(self.puzzle.lattice.beside(cell)) & self._item_of.keys() for cell in self._cells]
        bits = [sum(1 << self._item_of[cell] for cell in cells) for cells in beside]
        return as_words([0] * self._first_cell + bits, -(-self._item_count // 64))

    def _items(self) -> Words:
        """The hardest pieces come first, so that a first layout is met early."""
        end = self.listing.scan.end
        moves = sorted(self.listing.moves, key=lambda move: (not move.pieces, -hardness(self.listing, move)))
        item_at = self._first_cell - 1 + as_flags([self.listing.board], end)[0].cumsum(dtype=np.int64)
        largest, rows = max(move.cells.bit_count() for move in moves), []
        for move, starts in zip(moves, as_flags((move.starts for move in moves), end), strict=True):
            offsets = [0, *members(move.cells)]
            offsets += offsets[-1:] * (1 + largest - len(offsets))
            rows.append(item_at[np.add.outer(np.flatnonzero(starts), offsets)])
            rows[-1][:, 0] = self._kinds[move.kind] if move.kind else len(self._kinds)
        return np.concatenate(rows)

    def _images(self, items: Words) -> Words:
        """A place is looked up by a sum of random numbers. That is exact, since no two places share one."""
        maps = [
            [
                *(self._kinds[symmetry.key(kind)] for kind in self._kinds),
                len(self._kinds),
                *(self._item_of[symmetry.image[cell]] for cell in self._cells),
            ]
            for symmetry in self.group
        ]
        codes = np.random.RandomState(0).randint(2**62, size=self._item_count, dtype=np.int64)
        is_new = np.diff(items, prepend=-1) != 0
        sums = np.stack([(codes[image][items] * is_new).sum(axis=1) for image in maps], axis=1)
        known, places = np.unique(sums[:, 0], return_index=True)
        images: Words = places[np.searchsorted(known, sums)]
        assert len(known) == len(items) and (sums[images, 0] == sums).all()
        return images


def _packed(flags: Records, words: int) -> Words:
    packed = np.zeros((len(flags), 8 * words), np.uint8)
    packed[:, : -(-flags.shape[1] // 8)] = np.packbits(flags, axis=1, bitorder="little")
    return packed.view("<i8").astype(np.int64)
