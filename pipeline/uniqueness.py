"""From a layout, a minimal set of clues that leaves it as the only solution."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse
from random import Random
from typing import NamedTuple

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.clues import (
    KINDS,
    LINE_KINDS,
    Clue,
    clue_name,
    clues_from,
    stated_clues,
    with_clues,
)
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
SECONDS_BETWEEN_REPORTS = 5.0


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
    """Choose among `clues`. The kinds in `all_clues` are given in full.

    The instance's own clues stay, but for its `require` list if that is one of the kinds to choose from.
    """
    puzzle = _counting_puzzle(instance, answer)
    layout, in_full = puzzle.placements_in(answer), _kinds(all_clues, puzzle)
    kinds = [kind for kind in _kinds(clues, puzzle) if kind not in in_full]
    candidates = _candidates(puzzle, layout, kinds, Random(instance.settings.random_seed))
    bare = replace(puzzle, require=()) if "require" in kinds else puzzle
    full = (clue for kind in in_full if kind != "require" for clue in clues_from(puzzle, layout, kind))
    pruner = Pruner(instance, with_clues(bare, full), answer, candidates, progress)
    is_unique = ("pieces" in kinds and _leaves_no_piece(puzzle, layout)) or pruner.are_all_enough()
    if is_unique:
        pruner.prune()

    listed: dict[Clue, int] = {condition: number for number, condition in enumerate(puzzle.require, 1)}

    def names(clues: Iterable[Clue]) -> list[str]:
        return sorted(f"require {listed[one]}" if one in listed else clue_name(puzzle, one) for one in clues)

    kept = sorted(pruner.kept, key=lambda clue: (listed.get(clue, 0), names([clue])))
    chosen = pruner.instance_with(kept)
    pieces = [*pruner.puzzle.given, *(clue for clue in kept if isinstance(clue, Placement))]
    givens = Givens(chosen, names(pieces), names(pruner.undecided))
    givens.clues, givens.is_unique = names(kept), is_unique
    return givens


class Pruner:
    """Starts with every clue, and takes some away only when a finished count still says 1."""

    def __init__(
        self, instance: Instance, puzzle: Packing, answer: Answer, clues: list[Clue], progress: Progress
    ) -> None:
        self.instance, self.puzzle, self.answer, self.progress = instance, puzzle, answer, progress
        stated = set(stated_clues(puzzle))
        self.kept = [clue for clue in clues if clue not in stated]
        self.undecided, self.total = set(self.kept), len(self.kept)
        self.seconds_left = self._reported_at = instance.settings.time_limit

    def instance_with(self, clues: Iterable[Clue]) -> Instance:
        """Without the settings that speak of this machine, since it is handed on."""
        own = self.instance.settings
        settings = Settings(
            engine=own.engine, time_limit=own.time_limit, random_seed=own.random_seed, stop_after=2
        )
        puzzle = with_clues(self.puzzle, clues)
        return replace(self.instance, puzzle=puzzle, settings=settings, published=None, sweep=None)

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
            others = list(filterfalse(set(batch).__contains__, self.kept))
            result, size = self._count(others, seconds), 1
            if result["count"] == 1:
                self.kept, size = others, 1 if isinstance(batch[0], Placement) else 2 * len(batch)
                self._decide(batch)
            elif len(batch) > 1:
                waiting.extendleft(reversed(batch))
                size = len(batch) // 2
            elif result["found"] > 1:
                self._decide(batch)
            elif result["stopped_by"] == "time_limit":
                waiting += batch  # easy clues may leave it more time

    def _decide(self, clues: list[Clue]) -> None:
        self.undecided.difference_update(clues)
        if self.undecided and self._reported_at - self.seconds_left >= SECONDS_BETWEEN_REPORTS:
            self._reported_at, waiting = self.seconds_left, len(self.undecided)
            self.progress.say(
                f"{self.total - waiting:,} of {self.total:,} clues are decided, "
                f"and {len(self.kept) - waiting:,} of those must stay"
            )

    def _count(self, clues: list[Clue], seconds: float) -> Result:
        instance, own = self.instance_with(clues), self.instance.settings
        settings = replace(
            instance.settings, time_limit=seconds, threads=own.threads, memory_limit_mb=own.memory_limit_mb
        )
        options = Options(starts=[self.answer])
        result = solve(replace(instance, settings=settings), options)
        if options.interrupted.is_set():
            raise KeyboardInterrupt
        if "error" in result:
            raise EngineError(result["error"])
        self.seconds_left -= result["seconds"]
        return result


def _kinds(written: Kinds, puzzle: Packing) -> list[str]:
    with within("clues"):
        words = written.replace(",", " ").split() if isinstance(written, str) else written
        kinds = set(map(one_of(KINDS), words))
        if puzzle.lattice is not SQUARE and not kinds.isdisjoint(LINE_KINDS):
            raise InputError("counts of rows and columns need the square lattice")
        if "require" in kinds and not puzzle.require:
            raise InputError("the instance has no `require` list to choose from")
    return [kind for kind in KINDS if kind in kinds]


def _counting_puzzle(instance: Instance, answer: Answer) -> Packing:
    if not isinstance(instance.puzzle, Packing):
        raise InputError(f"instance {instance.name}: only a packing has given pieces and clues")
    puzzle = replace(instance.puzzle, objective="count", score={}, points={}, piece_points={})
    if not check(puzzle.describe(), answer).valid:  # `max-pieces` may have left some out
        raise InputError(f"instance {instance.name}: the layout must use every piece")
    return puzzle


def _candidates(
    puzzle: Packing, layout: Sequence[Placement], kinds: Collection[str], random: Random
) -> list[Clue]:
    """In the order in which they are taken away. Shuffling spreads those that stay over the board.

    Clues that name no set cannot tell like sets apart, so `cells` and `counts` bring those that do.
    """
    candidates: list[Clue] = []
    for kind in KINDS:
        if kind in kinds or (puzzle.sets > 1 and kind.removeprefix("set-") in kinds):
            clues = clues_from(puzzle, layout, kind)
            candidates += clues if kind == "pieces" else random.sample(clues, len(clues))
    return list(dict.fromkeys(reversed(candidates)))[::-1]  # a clue of two kinds goes with the later


def _leaves_no_piece(puzzle: Packing, layout: Sequence[Placement]) -> bool:
    return len(layout) == sum(piece.most for piece in puzzle.stock.values())
