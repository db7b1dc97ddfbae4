"""The moves of a puzzle, before they are made into tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gridproof.encodings.grid import Shape
from gridproof.encodings.packing import Packing, Placement
from gridproof.pipeline.engines.cover_search.demands import Demands
from gridproof.pipeline.engines.cover_search.scan import Bits, Scan, members
from gridproof.pipeline.engines.cover_search.traits import Kind, watches_regions


class Laid(NamedTuple):
    """A piece as a move lays it. `cells` are offsets from the first open cell."""

    kind: Kind
    orientation: int
    cells: Bits


class Move(NamedTuple):
    """`starts` are the first open cells at which it may be made. With no pieces, it leaves `cells` empty."""

    pieces: tuple[Laid, ...]
    cells: Bits
    starts: Bits
    weight: int = 1

    @property
    def kind(self) -> Kind | None:
        """The kind whose copies it is counted against."""
        return min((piece.kind for piece in self.pieces), default=None)

    def placements(self, scan: Scan, start: int) -> list[Placement]:
        return [Placement(*piece.kind, scan.cells(piece.cells << start)) for piece in self.pieces]


@dataclass(frozen=True)
class MoveList:
    """Every layout is one sequence of these moves.

    `deciders` has the cells that the scan skips, each with the earlier cell whose move also decides it.
    A kind in `comes_after` may be placed only once the kind that it names has been, and likewise
    a set in `begins_after`.
    """

    puzzle: Packing
    demands: Demands
    scan: Scan
    moves: list[Move]
    deciders: Mapping[int, int] = field(default_factory=dict)
    comes_after: Mapping[Kind, Kind] = field(default_factory=dict)
    begins_after: Mapping[int, int] = field(default_factory=dict)
    factor: int = 1  # the layouts that each sequence of moves stands for, beside its moves' weights
    is_folded: bool = False  # each move has one start, and may lay several pieces

    @property
    def board(self) -> Bits:
        """The cells that moves decide. Those that stay empty anyway matter only to rules about regions."""
        return self.scan.bits(self.puzzle.board if watches_regions(self.puzzle) else self.demands.usable)

    @property
    def must_cover(self) -> Bits:
        return self.scan.bits(self.demands.must_cover)

    @property
    def room(self) -> int:
        needed = sum(piece.least * len(piece.shape) for piece in self.puzzle.stock.values())
        return self.board.bit_count() - needed

    def by_kind(self) -> dict[Kind, list[Move]]:
        groups = defaultdict(list)
        for move in self.moves:
            if move.kind:
                groups[move.kind].append(move)
        return groups


def plain_moves(puzzle: Packing) -> MoveList:
    """One move for each orientation of each kind, and one that leaves a cell empty."""
    listing = MoveList(puzzle, Demands(puzzle), Scan(puzzle.lattice, puzzle.board), [])
    if listing.demands.is_contradictory:
        return listing
    if listing.room > 0 and (may_stay_empty := listing.board & ~listing.must_cover):
        listing.moves.append(Move((), 1, may_stay_empty))
    listing.moves.extend(_piece_moves(puzzle, listing.demands, listing.scan))
    return listing


def _piece_moves(puzzle: Packing, demands: Demands, scan: Scan) -> Iterator[Move]:
    """A placed piece is the only move at its first cell, and nothing else is laid over it or against it."""
    placed, not_placed = _starts(scan, demands.placed), _starts(scan, demands.not_placed)
    copies = Counter(piece.key for piece in demands.placed)
    free = [scan.bits(demands.usable)] * puzzle.sets
    for piece in demands.placed:
        cells = scan.bits(piece.cells)
        free = [bits & ~cells for bits in free]
        free[piece.set_index] &= ~scan.halo(cells, puzzle.contact)
    for kind, (_, set_index, _, _, most) in puzzle.stock.items():
        room = free[set_index] & ~scan.bits(demands.barred[kind]) if copies[kind] < most else 0
        for orientation, shape in enumerate(puzzle.orientations(*kind)):
            cells, starts = scan.fit(shape, room)
            if starts := starts & ~not_placed[kind, shape] | placed[kind, shape]:
                yield Move((Laid(kind, orientation, cells),), cells, starts)


def _starts(scan: Scan, placements: Iterable[Placement]) -> dict[tuple[Kind, Shape], Bits]:
    """The first cells of some placements, by their piece and orientation."""
    starts = defaultdict[tuple[Kind, Shape], Bits](int)
    for piece in placements:
        starts[piece.key, scan.lattice.normalised(piece.cells)] |= 1 << min(map(scan.number, piece.cells))
    return starts


def places_of(moves: list[Move]) -> Iterator[tuple[Move, int]]:
    return ((move, start) for move in moves for start in members(move.starts))
