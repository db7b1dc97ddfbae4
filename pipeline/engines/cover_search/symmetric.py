"""Layouts that a symmetry takes to themselves: those that `symmetry` asks for, and those of Burnside's lemma.

A move lays a piece together with all its images. Two such moves clash somewhere exactly when they clash on
the first cell of some class of cells, so the scan leaves the other cells out.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from math import factorial, prod
from typing import TypeVar

from gridproof.encodings.grid import Cell
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.symmetry import Symmetry
from gridproof.pipeline.engines.cover_search.moves import (
    Laid,
    Move,
    MoveList,
    places_of,
)
from gridproof.pipeline.engines.cover_search.scan import lowest, members
from gridproof.pipeline.engines.cover_search.traits import Kind, watches_regions

Item = TypeVar("Item")


def symmetry_classes(puzzle: Packing) -> list[tuple[Symmetry, int]]:
    """Symmetries, the identity first, each with the number of those that are sure to fix as many layouts."""
    classes = []
    groups = puzzle.symmetries.like_sets
    for motion, cycle_types in product(
        puzzle.symmetries.motions, product(*(_partitions(len(g)) for g in groups))
    ):
        exchange: dict[int, int] = {}
        alike = 1
        for group, lengths in zip(groups, cycle_types, strict=True):
            exchange |= _cycles(group, lengths)
            repeats = prod(map(factorial, Counter(lengths).values()))
            alike *= factorial(len(group)) // (prod(lengths) * repeats)
        classes.append((replace(motion, sets=tuple(exchange[c] for c in motion.sets)), alike))
    return classes


def folded(plain: MoveList, symmetries: Sequence[Symmetry] = ()) -> MoveList:
    """The moves of the layouts that these symmetries fix, as well as the one that the puzzle asks for."""
    puzzle = plain.puzzle
    if puzzle.symmetry != "none":
        symmetries = [*symmetries, _asked_for(puzzle)]
    if not symmetries or plain.demands.is_contradictory:
        return plain
    moves, by_kind = [], plain.by_kind()
    # A piece with many orientations is the likeliest to have no symmetric place, which ends the matter.
    for kind in sorted(puzzle.stock, key=lambda kind: -len(by_kind[kind])):
        images = {piece.key for piece in _orbit(Placement(*kind, frozenset()), symmetries)}
        if kind == min(images):
            found = list(_orbit_moves(plain, {image: by_kind[image] for image in images}, symmetries))
            if puzzle.stock[kind].least and not found:
                return replace(plain, moves=[])
            moves += found
    # Regions are traced cell by cell, so then no cell can be left out.
    deciders = {} if watches_regions(puzzle) else _deciders(plain, symmetries)
    moves += _emptying_moves(plain, deciders)
    return replace(
        plain, moves=sorted(moves, key=lambda move: move.starts), deciders=deciders, is_folded=True
    )


def _asked_for(puzzle: Packing) -> Symmetry:
    def image(cell: Cell, set_index: int) -> Placement:
        orbit = puzzle.orbit(Placement("", set_index, frozenset([cell])))
        return orbit[1 % len(orbit)]

    sets = tuple(image(min(puzzle.board), set_index).set_index for set_index in range(puzzle.sets))
    return Symmetry({cell: min(image(cell, 0).cells) for cell in puzzle.board}, sets)


def _orbit_moves(
    plain: MoveList, by_kind: dict[Kind, list[Move]], symmetries: Sequence[Symmetry]
) -> Iterator[Move]:
    """The legal classes of places of some kinds that the symmetries exchange."""
    scan, puzzle, kind = plain.scan, plain.puzzle, min(by_kind)
    laid = {
        move.placements(scan, start)[0]: move.pieces[0]._replace(cells=move.cells << start)
        for moves in by_kind.values()
        for move, start in places_of(moves)
    }
    unseen = {placement: None for placement in laid if placement.key == kind}
    while unseen:
        orbit = _orbit(unseen.popitem()[0], symmetries, laid.__contains__)
        for placement in orbit:
            unseen.pop(placement, None)
        if not all(placement in laid for placement in orbit):
            continue
        pieces = sorted(laid[placement] for placement in orbit)
        has_copies = len(pieces) <= len(by_kind) * puzzle.stock[kind].most
        if has_copies and not any(_clash(plain, *pair) for pair in combinations(pieces, 2)):
            cells = sum(piece.cells for piece in pieces)
            start = lowest(cells)
            pieces = [piece._replace(cells=piece.cells >> start) for piece in pieces]
            yield Move(tuple(pieces), cells >> start, 1 << start)


def _clash(plain: MoveList, one: Laid, other: Laid) -> bool:
    contact = plain.puzzle.contact if one.kind[1] == other.kind[1] else "any"
    return bool(plain.scan.halo(one.cells, contact) & other.cells)


def _deciders(plain: MoveList, symmetries: Sequence[Symmetry]) -> dict[int, int]:
    usable, maps = plain.demands.usable, [symmetry.image.__getitem__ for symmetry in symmetries]
    firsts = {
        plain.scan.number(cell): lowest(plain.scan.bits(_orbit(cell, maps, usable.__contains__) & usable))
        for cell in usable
    }
    return {number: first for number, first in firsts.items() if first != number}


def _emptying_moves(plain: MoveList, deciders: dict[int, int]) -> list[Move]:
    classes = {number: 1 << number for number in members(plain.board) if number not in deciders}
    for number, first in deciders.items():
        classes[first] |= 1 << number
    must_cover = plain.must_cover
    return [
        Move((), cells >> first, 1 << first) for first, cells in classes.items() if not cells & must_cover
    ]


def _orbit(
    item: Item, maps: Iterable[Callable[[Item], Item]], has_images: Callable[[Item], bool] = lambda _: True
) -> set[Item]:
    orbit, waiting = {item}, [item]
    while waiting:
        source = waiting.pop()
        images = {move(source) for move in maps} - orbit
        orbit |= images
        waiting += filter(has_images, images)
    return orbit


def _partitions(total: int, least: int = 1) -> list[tuple[int, ...]]:
    """All ones come first."""
    if not total:
        return [()]
    return [(part, *rest) for part in range(least, total + 1) for rest in _partitions(total - part, part)]


def _cycles(set_indices: list[int], lengths: Sequence[int]) -> dict[int, int]:
    exchange: dict[int, int] = {}
    for length in lengths:
        cycle, set_indices = set_indices[:length], set_indices[length:]
        exchange.update(zip(cycle, cycle[1:] + cycle[:1], strict=True))
    return exchange
