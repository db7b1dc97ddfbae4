"""A packing as a `Puzzle`: its rules, how its answers are written, and what counting says about it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from gridproof.encodings.grid import Picture, Shape, picture_of
from gridproof.encodings.packing import counting
from gridproof.encodings.packing.description import BASIC_KEYS, describe_rules
from gridproof.encodings.packing.obstacles import first_obstacle
from gridproof.encodings.packing.placements import Placement, in_order, listed_placements, placements_of
from gridproof.encodings.packing.rules import PackingRules
from gridproof.encodings.packing.symmetry import Symmetries
from gridproof.encodings.puzzle import Answer, rules_in


class Packing(PackingRules):
    def describe(self) -> dict[str, Any]:
        return dict(self._question)

    @cached_property
    def rules(self) -> frozenset[str]:
        """Each term of the value is a rule too, and so is its being a weighted score."""
        measures = {self.criterion.measure, *self.weights} - {None}
        keys = rules_in(self.describe(), (*BASIC_KEYS, "score", "points", "piece_points"))
        return keys.union(f"measure: {measure}" for measure in measures)

    @cached_property
    def symmetries(self) -> Symmetries:
        return Symmetries(self)

    def value_range(self) -> tuple[int | None, int | None]:
        return counting.value_range(self)

    def obstacle(self) -> str | None:
        obstacle = first_obstacle(self)
        return obstacle.sentence if obstacle else None

    def remarks(self) -> list[str]:
        """What the reader of a result should know about how the question was put."""
        names_by_shape = defaultdict(list)
        for name, set_index in self.stock:
            names_by_shape[set_index, frozenset(self.orientations(name, set_index))].append(name)
        namesakes = dict.fromkeys(", ".join(names) for names in names_by_shape.values() if len(names) > 1)
        return [
            f"The pieces {names} have one shape, and exchanging them makes a different layout. "
            "If they are meant to be alike, write one piece with `copies`."
            for names in namesakes
        ]

    def answer_of(self, placements: Iterable[Placement]) -> Answer:
        """`layout` is None where letters cannot say the answer."""
        pieces = in_order(placements)
        return {"layout": self._layout(pieces), "placements": [piece.describe() for piece in pieces]}

    def placements_in(self, answer: Mapping[str, Any]) -> tuple[Placement, ...]:
        if answer.get("placements") is not None:
            return listed_placements(answer["placements"])
        return in_order(
            marked._replace(cells=cells)
            for marked in placements_of(answer["layout"])
            for cells in self._copies_in(marked)
        )

    def canonical(self, answer: Mapping[str, Any]) -> Answer:
        return self.answer_of(self.placements_in(answer))

    def identity(self, answer: Answer) -> str:
        if self._has_copies or not answer.get("layout"):
            answer = self.canonical(answer)
        if not (layout := answer["layout"]):
            return json.dumps(answer["placements"])
        return "/".join(layout if self.lattice.dimensions == 2 else map("/".join, layout))

    @cached_property
    def _question(self) -> dict[str, Any]:
        question = describe_rules(self)
        if self.given:
            given = self.answer_of(self.given)
            question["given"] = given["layout"] or given["placements"]
        return question

    @cached_property
    def _has_copies(self) -> bool:
        return any(piece.most > 1 for piece in self.stock.values())

    def _layout(self, pieces: tuple[Placement, ...]) -> Picture | None:
        marks = {}
        for piece in pieces:
            if piece.letter is None:
                return None
            marks.update(dict.fromkeys(piece.cells, piece.letter))
        layout = picture_of(marks, self.size)
        return layout if not self._has_copies or self.placements_in({"layout": layout}) == pieces else None

    def _copies_in(self, marked: Placement) -> list[Shape]:
        """Copies have one letter, so a layout tells them apart only by the gaps between them."""
        piece = self.stock.get(marked.key)
        if piece is None or piece.most <= 1 or len(marked.cells) == len(piece.shape):
            return [marked.cells]
        if len(piece.shape) == 1:
            return [frozenset([cell]) for cell in marked.cells]
        return self.lattice.regions(marked.cells)
