"""The threads of one run, and the limits on their work."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import Shape
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.crosses_search import tuning
from gridproof.pipeline.engines.crosses_search.board import POSITIONS, Board
from gridproof.pipeline.engines.crosses_search.frame import Frame, Outgrown
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.results.evidence import Evidence

Outcome = TypeVar("Outcome")
Work = Generator[None, None, Outcome]

ENGINE = "search"
EXHAUSTIVE = Evidence("exhaustive", ENGINE)

BYTES_PER_CELL_AND_LANE = 64


class Context:
    """Work is dealt into lanes. Under `max_positions` their number is fixed, so threads change nothing."""

    def __init__(self, run: Run, pool: ThreadPool) -> None:
        assert isinstance(run.puzzle, Crosses)
        self.run, self.puzzle, self.pool = run, run.puzzle, pool
        self.lanes = run.threads if run.settings.max_positions is None else tuning.REPEATABLE_LANES
        self.memory = run.search_memory // 2  # for the stored positions, and as much for their shapes
        self.positions = 0
        self._limits: list[str] = []

    @property
    def is_spent(self) -> bool:
        most = self.run.settings.max_positions
        return most is not None and self.positions >= most

    @property
    def may_split_seed(self) -> bool:
        """A symmetry ties the islands together, and a part's prefixes belong to the whole seed."""
        return self.puzzle.symmetry == "none" and self.run.part.total == 1

    def allowance(self, most: int) -> int:
        """The positions for each lane in the next step. Early steps are short, as most seeds are small."""
        allowance = min(most, max(tuning.FIRST_ALLOWANCE, self.positions // (4 * self.lanes)))
        if (budget := self.run.settings.max_positions) is not None:
            allowance = min(allowance, (budget - self.positions) // self.lanes + 1)
        return max(1, allowance)

    def account(self, frame: Frame, boards: Sequence[Board]) -> None:
        """Book the boards' work since the last call, and any move that they refused."""
        for board in boards:
            positions, board.state[POSITIONS] = int(board.state[POSITIONS]), 0
            self.positions += positions
            self.run.scoreboard.add_positions(positions)
            frame.check(board)
        if frame.was_cut_off:
            self.note_limit(
                f"A play was cut off after adding {frame.size_limit} crosses (size_limit) and could have "
                "gone on, so the search proves no bound and no count."
            )

    def note_limit(self, sentence: str) -> None:
        if sentence not in self._limits:
            self._limits.append(sentence)
            self.run.scoreboard.note("limits", list(self._limits))

    def framed(
        self, seed: Shape, search: Callable[[Frame], Work[Outcome]], margin: int | None = None
    ) -> Work[Outcome | None]:
        """Search in ever larger frames until no play reaches the edge. None if any growth was cut off."""
        margin = margin or tuning.FIRST_MARGIN
        frame = Frame(seed, margin, self.run.settings.size_limit)
        while True:
            try:
                outcome = yield from search(frame)
                return None if frame.was_cut_off else outcome
            except Outgrown:
                margin *= 2
                frame = Frame(seed, margin, self.run.settings.size_limit)
            if frame.area * self.lanes * BYTES_PER_CELL_AND_LANE > self.memory:
                self.note_limit(
                    "A play reached the edge of the largest grid that memory_limit_mb allows, "
                    "so the search proves no bound and no count."
                )
                return None
