"""A packing puzzle as the tables that the kernels read."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridproof.encodings.grid import EDGE_STEPS, Cell, Shape, normalised
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import CONTACTS, Packing, Placement, twin_distance
from gridproof.encodings.packing.objectives import FREE_REGION, R
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.engines.packing_search.anchors import list_anchors
from gridproof.pipeline.engines.packing_search.bitboards import (
    Bitboards,
    extent,
    offsets_of,
    turned,
)
from gridproof.pipeline.engines.packing_search.kernels.pentominoes import (
    NOT_UNROLLED,
    OFFSETS,
    UNROLLED,
    WIDEST_BITS,
)
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    HALF_TURN,
    MAX_DEPTH,
    NO_LIMIT,
    OPEN,
    RING_EVERYWHERE,
    RING_OF_ONE_SHAPE,
    UNPLACED,
    Position,
    Structs,
    allocate,
    layouts,
)
from gridproof.pipeline.engines.packing_search.scan_orders import scan

DIAGONAL_STEPS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
FORBIDDEN_STEPS = {"none": EDGE_STEPS + DIAGONAL_STEPS, "corners": EDGE_STEPS, "any": ()}


class Workspace(NamedTuple):
    """One thread's memory. The first frame lists every place on the empty board."""

    scratch: Structs
    frames: Structs


class Problem:
    """`start` holds the position with the given pieces, or nothing if they break a rule about twins."""

    def __init__(self, puzzle: Packing, scan_order: str) -> None:
        self.puzzle = puzzle
        self.bitboards = Bitboards(puzzle)
        self.layouts = layouts(self.bitboards.size)
        self.tables = allocate(self.layouts.rules)
        self.rules = self.tables[0]
        self.step = 2 if puzzle.symmetry == "central" else 1
        self.counts = puzzle.criterion.counts  # whether the kernels count the layouts, or hand over each
        self._fill_rules()
        self._fill_shapes()
        self.anchors, farthest = list_anchors(self.bitboards)
        self._fill_distance_ranges(farthest)
        self.start = self.position_of(puzzle.given)
        self.set_scan_order(scan_order)
        self.set_goal(None)

    @cached_property
    def position_cost(self) -> float:
        """Larger bitboards and more cells of pieces make a position dearer than one of 12×12."""
        columns, rows = self.bitboards.size
        return columns * rows / 256 * max(1, sum(len(shape) for _, shape in self.bitboards.shapes) / 400)

    @cached_property
    def spare_vertices(self) -> int:
        """The grid vertices that a complete layout leaves unused, added up over its sets."""
        return self.puzzle.sets * (len(SQUARE.corners(self.puzzle.board)) - int(self.rules["corners"].sum()))

    def set_scan_order(self, order: str) -> None:
        self.follow(scan(self.puzzle.board, order))

    def follow(self, cells: list[Cell]) -> None:
        self.scan = cells
        xs, ys = zip(*self.bitboards.inward(self.scan), strict=True)
        self.rules["scan_x"][: len(xs)], self.rules["scan_y"][: len(ys)] = xs, ys

    def set_goal(self, goal: int | None) -> None:
        """Prune whatever cannot reach this value of the objective."""
        puzzle, rules = self.puzzle, self.rules
        r_low, r_high = puzzle.r_at_least or 0, NO_LIMIT if puzzle.r_at_most is None else puzzle.r_at_most
        if goal is not None and puzzle.criterion.minimises(R):
            r_high = min(r_high, goal)
        if goal is not None and puzzle.criterion.maximises(R):
            r_low = max(r_low, goal)
        rules["r_low"], rules["r_high"] = min(r_low, NO_LIMIT), min(r_high, NO_LIMIT)
        rules["spare"] = rules["pieces"] - (goal or 0) if puzzle.criterion.leaves_pieces_out else 0
        rules["region_goal"] = (goal or 0) if puzzle.criterion.maximises(FREE_REGION) else 0
        rules["limits_distance"] = (r_high < NO_LIMIT or bool(puzzle.distances)) and not rules["central"]
        rules["has_twin_rules"] = rules["limits_distance"] or (
            puzzle.same_orientation and not rules["central"]
        )

    def answer_of(self, position: Position) -> Answer:
        return self.puzzle.answer_of(self.bitboards.pieces_of(position))

    def workspace(self, depth: int = MAX_DEPTH) -> Workspace:
        scratch, frames = allocate(self.layouts.scratch), allocate(self.layouts.frame, depth + 1)
        rings, variants = scratch["rings"][0], np.arange(8)
        rings[RING_EVERYWHERE] = rings[RING_OF_ONE_SHAPE + variants, variants] = np.iinfo(rings.dtype).max
        count = self.anchors.shape[1]
        frames["anchors"][0, :, :count] = self.anchors
        frames["places"][0] = 1  # any number but 0 says that the anchors are valid
        return Workspace(scratch, frames)

    def _fill_rules(self) -> None:
        puzzle, bitboards = self.puzzle, self.bitboards
        shapes = [puzzle.shapes[letter] for letter in bitboards.letters]
        sizes, corners = [len(shape) for shape in shapes], [len(SQUARE.corners(shape)) for shape in shapes]
        values = {
            "columns": bitboards.size.columns,
            "rows": bitboards.size.rows,
            "width": bitboards.width,
            "height": bitboards.height,
            "letters": len(shapes),
            "sets": puzzle.sets,
            "pieces": puzzle.sets * len(shapes),
            "contact": CONTACTS.index(puzzle.contact),
            "central": puzzle.symmetry == "central",
            "same_orientation": puzzle.same_orientation,
            "tracks_r": puzzle.has_twins,
            "scan_length": len(puzzle.board),
            "has_margin": bitboards.width < bitboards.size.columns and bitboards.height < bitboards.size.rows,
            "most_cells": max(sizes),
            "most_corners": max(corners),
            "empty_cells": len(puzzle.board) - puzzle.sets * sum(sizes),
            "lead_letter": UNPLACED,
        }
        for name, value in values.items():
            self.rules[name] = value
        self.rules["cells"][: len(shapes)], self.rules["corners"][: len(shapes)] = sizes, corners
        board = bitboards.board
        border = [(x, y) for x, y in board if any((x + dx, y + dy) not in board for dx, dy in EDGE_STEPS)]
        self.rules["border"][0] = bitboards.rows(border)

    def _fill_shapes(self) -> None:
        bitboards, rules = self.bitboards, self.rules
        columns, rows = bitboards.size
        offsets = self._choose_offsets()
        offset_number = {offset: number for number, offset in enumerate(offsets)}
        rules["offset_count"] = len(offsets)
        rules["offset_y"][: len(offsets)], rules["offset_x"][: len(offsets)] = zip(*offsets, strict=True)
        letters = [letter for letter, _ in bitboards.shapes]
        rules["first_shape"] = np.searchsorted(letters, np.arange(len(rules["first_shape"])))
        for number, (letter, shape) in enumerate(bitboards.shapes):
            rules["letter_of"][number], rules["variant_of"][number] = letter, number - letters.index(letter)
            rules["shape_width"][number], rules["shape_height"][number] = extent(shape)
            rules["offsets"][number, : len(shape)] = sorted(offset_number[y, x] for x, y in shape)
            rules["pictures"][number, rows:] = bitboards.rows(shape)
            rules["reflections"][number, :rows] = bitboards.rows(turned(shape, HALF_TURN, columns, rows))
            for turn in range(8):
                image = letter, normalised(turned(shape, turn, 0, 0))
                rules["shape_image"][turn, number] = bitboards.shape_number.get(image, number)

    def _choose_offsets(self) -> list[tuple[int, int]]:
        """The (y, x) that the shapes' cells can have, as whole rows. Also finds the unrolled pieces."""
        bitboards, rules = self.bitboards, self.rules
        offsets = offsets_of(shape for _, shape in bitboards.shapes)
        rules["unrolled"] = NOT_UNROLLED
        if offsets <= set(OFFSETS) and bitboards.size.columns * bitboards.size.rows <= WIDEST_BITS:
            for letter in range(len(bitboards.letters)):
                shapes = [shape for owner, shape in bitboards.shapes if owner == letter]
                if shapes in UNROLLED:
                    rules["unrolled"][letter], offsets = UNROLLED.index(shapes), set(OFFSETS)
        lengths = np.bincount([y for y, _ in offsets])
        rules["offset_rows"], rules["offsets_in_row"][: len(lengths)] = len(lengths), lengths
        return sorted(offsets)

    def _fill_distance_ranges(self, farthest: list[int]) -> None:
        for index, name in enumerate(self.bitboards.letters):
            least, most = self.puzzle.distance_range(name)
            self.rules["nearest"][index] = min(least, most + 1)
            self.rules["farthest"][index] = min(most, farthest[index])

    def position_of(self, given: Iterable[Placement]) -> Structs:
        """One position with these pieces, or none if they break a rule."""
        puzzle, bitboards = self.puzzle, self.bitboards
        pieces = set(given)
        if self.rules["central"]:
            pieces |= {
                Placement(name, 1 - set_index, puzzle.half_turn(cells)) for name, set_index, cells in pieces
            }
        start = np.zeros(1, self.layouts.position)
        start["placed"], start["depth"] = UNPLACED, len(pieces)
        usable = [set(puzzle.board), set(puzzle.board if puzzle.sets == 2 else ()), set(puzzle.board)]
        placed: dict[tuple[str, int], Shape] = {}
        for letter, set_index, cells in pieces:
            twin = placed.get((letter, 1 - set_index)) if puzzle.has_twins else None
            if (
                (letter, set_index) in placed
                or not cells <= usable[set_index]
                or not self._is_legal(letter, cells, twin)
            ):
                return start[:0]
            placed[letter, set_index] = cells
            start["placed"][0, set_index, bitboards.letters.index(letter)] = bitboards.encode(letter, cells)
            start["r"] += 0 if twin is None else twin_distance(cells, twin) ** 2
            usable[set_index] -= {
                (x + dx, y + dy) for x, y in cells for dx, dy in FORBIDDEN_STEPS[puzzle.contact]
            }
            usable = [area - cells for area in usable]
        for board in (0, 1, OPEN):
            start["boards"][0, board] = bitboards.rows(bitboards.inward(usable[board]))
        return start

    def _is_legal(self, letter: str, cells: Shape, twin: Shape | None) -> bool:
        if (
            self.bitboards.letters.index(letter),
            normalised(self.bitboards.inward(cells)),
        ) not in self.bitboards.shape_number:
            return False
        if twin is None:
            return True
        least, most = self.puzzle.distance_range(letter)
        is_aligned = normalised(cells) == normalised(twin) or not self.puzzle.same_orientation
        return is_aligned and least <= twin_distance(cells, twin) <= most
