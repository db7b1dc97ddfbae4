"""From a layout, a minimal set of clues that leaves it as the only solution."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.clues import KINDS, Clue, clue_name, clues_from, stated_clues, with_clues
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.config.values import one_of
from gridproof.pipeline.errors import EngineError, InputError
from gridproof.pipeline.formats.messages import within
from gridproof.pipeline.instance import Instance, Settings
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.verify import check

Kinds = str | Sequence[str]
"""Kinds of clue: a list, or one string with commas."""

SHORTEST_COUNT = 2.0  # seconds; less would go on starting an engine


class Outcome(NamedTuple):
    instance: Instance
    pieces: list[str]
    undecided: list[str]


class Givens(Outcome):
    """`clues` names the clues that were chosen, and `pieces` all the given pieces.

    `undecided` names the clues that time ran out on: any of them may be spare. `is_unique` is false if time
    ran out before even all the clues together were shown to be enough.
    """

    clues: Sequence[str] = ()
    is_unique = True

    @property
    def is_minimal(self) -> bool:
        return self.is_unique and not self.undecided


def minimal_givens(
    instance: Instance,
    answer: Answer,
    progress: Progress,
    clues: Kinds = "pieces",
    all_clues: Kinds = (),
) -> Givens:
    """Choose among `clues`. The instance's own clues stay, and the kinds in `all_clues` are given in full."""
    kinds, in_full = _kinds(clues), _kinds(all_clues)
    puzzle = _counting_puzzle(instance, answer)
    layout = puzzle.placements_in(answer)
    puzzle = with_clues(puzzle, (clue for kind in in_full for clue in clues_from(puzzle, layout, kind)))
    candidates = _candidates(puzzle, layout, kinds, Random(instance.settings.random_seed))
    pruner = Pruner(instance, puzzle, answer, candidates, progress)
    is_unique = ("pieces" in kinds and _leaves_no_piece(puzzle, layout)) or pruner.are_all_enough()
    if is_unique:
        pruner.prune()
    pieces = [*puzzle.given, *(clue for clue in pruner.kept if isinstance(clue, Placement))]
    givens = Givens(pruner.instance_with(pruner.kept), pruner.names(pieces), pruner.names(pruner.undecided))
    givens.clues, givens.is_unique = pruner.names(pruner.kept), is_unique
    return givens


class Pruner:
    """Starts with every clue, and takes some away only when a finished count still says 1."""

    def __init__(
        self, instance: Instance, puzzle: Packing, answer: Answer, clues: list[Clue], progress: Progress
    ) -> None:
        self.instance, self.puzzle, self.answer, self.progress = instance, puzzle, answer, progress
        self.kept, self.undecided = clues, set(clues)
        self.seconds_left = instance.settings.time_limit

    def instance_with(self, clues: Iterable[Clue]) -> Instance:
        own = self.instance.settings
        settings = Settings(
            engine=own.engine,
            time_limit=own.time_limit,
            random_seed=own.random_seed,
            threads=own.threads,
            stop_after=2,
        )
        puzzle = with_clues(self.puzzle, clues)
        return replace(self.instance, puzzle=puzzle, settings=settings, published=None, sweep=None)

    def names(self, clues: Iterable[Clue]) -> list[str]:
        return sorted(clue_name(self.puzzle, clue) for clue in clues)

    def are_all_enough(self) -> bool:
        """False if time runs out."""
        result = self._count(self.kept, self.seconds_left)
        if result["found"] > 1:
            raise InputError(
                f"instance {self.instance.name}: even all the clues of these kinds leave a second solution; "
                f"allow more kinds of clue ({', '.join(KINDS)})"
            )
        return bool(result["count"] == 1)

    def prune(self) -> None:
        """A clue that is needed stays needed when others go, so one decision for each clue is enough.

        Most cells and counts are spare, so those are tried in batches that double while they succeed.
        """
        waiting, size = deque(self.kept), 1
        while waiting and self.seconds_left > 0:
            seconds = min(self.seconds_left, max(SHORTEST_COUNT, self.seconds_left / len(waiting)))
            batch = [waiting.popleft() for _ in range(min(size, len(waiting)))]
            others = [clue for clue in self.kept if clue not in batch]
            result, size = self._count(others, seconds), 1
            if result["count"] == 1:
                self.kept, size = others, 1 if isinstance(batch[0], Placement) else 2 * len(batch)
                self._decide(batch, "spare")
            elif len(batch) > 1:
                waiting.extendleft(reversed(batch))
                size = len(batch) // 2
            elif result["found"] > 1:
                self._decide(batch, "needed")
            elif result["stopped_by"] == "time_limit":
                waiting += batch  # easy clues may leave it more time

    def _decide(self, clues: list[Clue], decision: str) -> None:
        self.undecided.difference_update(clues)
        for name in self.names(clues):
            self.progress.say(f"{name} is {decision}")

    def _count(self, clues: list[Clue], seconds: float) -> Result:
        instance, options = self.instance_with(clues), Options(starts=[self.answer])
        result = solve(replace(instance, settings=replace(instance.settings, time_limit=seconds)), options)
        if options.interrupted.is_set():
            raise KeyboardInterrupt
        if "error" in result:
            raise EngineError(result["error"])
        self.seconds_left -= result["seconds"]
        return result


def _kinds(written: Kinds) -> list[str]:
    with within("clues"):
        words = written.replace(",", " ").split() if isinstance(written, str) else written
        return list(map(one_of(KINDS), words))


def _counting_puzzle(instance: Instance, answer: Answer) -> Packing:
    if not isinstance(instance.puzzle, Packing):
        raise InputError(f"instance {instance.name}: only a packing has given pieces and clues")
    puzzle = replace(instance.puzzle, objective="count", score={}, points={})
    if not check(puzzle.describe(), answer).valid:  # `max-pieces` may have left some out
        raise InputError(f"instance {instance.name}: the layout must use every piece")
    return puzzle


def _candidates(
    puzzle: Packing, layout: Sequence[Placement], kinds: Collection[str], random: Random
) -> list[Clue]:
    """In the order in which they are taken away. Shuffling spreads those that stay over the board."""
    stated, candidates = set(stated_clues(puzzle)), []
    for kind in KINDS:
        if kind in kinds:
            clues = [clue for clue in clues_from(puzzle, layout, kind) if clue not in stated]
            candidates += clues if kind == "pieces" else random.sample(clues, len(clues))
    return candidates


def _leaves_no_piece(puzzle: Packing, layout: Sequence[Placement]) -> bool:
    return len(layout) == sum(piece.most for piece in puzzle.stock.values())
