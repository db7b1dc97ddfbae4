"""What the SAT and ILP engines, the exporter and the proof checker need from a puzzle's model."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gridproof.encodings.grid import Shape
from gridproof.encodings.model.constraints import FALSE, Clause, Model, Total
from gridproof.encodings.puzzle import MAXIMISE, Answer, Puzzle


class Horizon(NamedTuple):
    """How much of an endless puzzle a model holds: cells around the seed, and moves."""

    margin: int = 1
    moves: int = 4


@dataclass(frozen=True)
class Query:
    """Is there an answer in this part that reaches `goal` and is none of `known`, nor a mirror image of one?

    Mirror images count only with `symmetry_breaking`. The puzzle and the query fix the model completely.
    With `places`, a packing's pieces that are not given may lie only there, so a "no" proves nothing.
    """

    goal: int | None = None
    known: tuple[Answer, ...] = ()
    symmetry_breaking: bool = False
    horizon: Horizon = field(default_factory=Horizon)
    part: tuple[int, int] = (0, 1)
    places: Mapping[tuple[str, int], Sequence[Shape]] | None = None


class Encoding(ABC):
    """The model of one query. It has a solution whenever the query's answer is yes.

    A solution is an answer unless `escapes` is true in it. Then it shows that the horizon is too near.
    """

    escapes: int = FALSE
    longest_play: int = 0
    holds_only_answers = True  # once `escapes` is false; a model that always escapes cannot be exported

    def __init__(self, puzzle: Puzzle, query: Query, model: Model) -> None:
        """A subclass calls this last, once the rules are in the model."""
        self.query, self.model, self.sense = query, model, puzzle.criterion.sense
        self.demands: set[int] = set()  # the numbers of the constraints that only state a goal
        if query.symmetry_breaking:
            self.break_symmetry()
        self._keep_to_part(*query.part)
        for answer in query.known:
            self.exclude(answer)
        if query.goal is not None:
            self.demand(query.goal)

    @property
    @abstractmethod
    def score(self) -> Total:
        """Never better than the value of a solution's answer, and equal to it in some solution."""

    @abstractmethod
    def decode(self, true: Set[int]) -> Answer:
        """What the decision variables say, legal or not."""

    @abstractmethod
    def exclude(self, answer: Answer) -> None:
        """Rule out the answer and its `images`."""

    @abstractmethod
    def break_symmetry(self) -> None:
        """Rule out solutions, but leave at least one mirror image of each."""

    @abstractmethod
    def images(self, answer: Answer) -> list[Answer]:
        """The different answers that this one stands for, itself first."""

    @abstractmethod
    def shape_key(self, answer: Answer) -> str:
        """Equal for two answers exactly when `count_distinct` counts them as one."""

    @abstractmethod
    def cubes(self) -> list[Clause]:
        """Conjunctions of literals, the same for every query. Each solution satisfies exactly one."""

    def demand(self, goal: int) -> None:
        """Keep only the answers that reach `goal`, which is at least as good as every earlier goal."""
        require = self.model.at_least if self.sense == MAXIMISE else self.model.at_most
        score, first = self.score, len(self.model.constraints)
        require(score, goal, unless=self.escapes)
        self.demands.update(range(first, len(self.model.constraints)))

    def can_demand(self, goal: int | None) -> bool:
        """Whether `demand` serves as well as a new model would."""
        return True

    def widened(self, true: Set[int]) -> Horizon:
        """The horizon to try after this solution."""
        return self.query.horizon

    def legal_answer(self, true: Set[int], most_moves: int) -> Answer | None:
        """The answer of a solution. One that has escaped may have none."""
        return self.decode(true)

    def remarks(self, known: Sequence[Answer]) -> dict[str, Any]:
        """Further fields for the result, once the `known` answers have turned out to be the only ones."""
        return {}

    def _keep_to_part(self, number: int, total: int) -> None:
        if total > 1:
            own = self.model.variables("cube", "the solution is in this cube", self.cubes()[number::total])
            self.model.clause(*own.values())
            for cube, inside in own.items():
                for literal in cube:
                    self.model.clause(-inside, literal)
