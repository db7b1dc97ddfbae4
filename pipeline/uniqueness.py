"""From a layout, a minimal set of given pieces that leaves it as the only solution."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from gridproof.encodings.packing import Packing, Placement, placements_of
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import EngineError, InputError
from gridproof.pipeline.instance import Instance, Settings
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.results.fields import Result

SHORTEST_COUNT = 2.0  # seconds; less would go on starting an engine


class Givens(NamedTuple):
    """`undecided` names the given pieces that time ran out on: any of them may be spare."""

    instance: Instance
    pieces: list[str]
    undecided: list[str]

    @property
    def is_minimal(self) -> bool:
        return not self.undecided


def minimal_givens(instance: Instance, answer: Answer, progress: Progress) -> Givens:
    """Start with every piece given, and take one away only when a finished count still says 1.

    A piece that is needed stays needed when others go, so one decision for each piece is enough.
    """
    puzzle = instance.puzzle
    if not isinstance(puzzle, Packing):
        raise InputError(f"instance {instance.name}: only a packing has given pieces")
    given = placements_of(answer["layout"])
    if len(given) < puzzle.sets * len(puzzle.pieces):
        raise InputError(f"instance {instance.name}: the layout must use every piece")

    seconds_left = instance.settings.time_limit
    waiting = deque(piece for piece in given if piece not in puzzle.given)
    undecided = set(waiting)
    while waiting and seconds_left > 0:
        seconds = min(seconds_left, max(SHORTEST_COUNT, seconds_left / len(waiting)))
        piece = waiting.popleft()
        others = tuple(other for other in given if other != piece)
        result = _count(_uniqueness_question(instance, puzzle, others), answer, seconds)
        seconds_left -= result["seconds"]
        if result["count"] == 1:
            given = others
        if result["count"] == 1 or result["found"] > 1:
            undecided.remove(piece)
            progress.say(f"{_mark(piece)} is {'needed' if piece in given else 'spare'}")
        elif result["stopped_by"] == "time_limit":
            waiting.append(piece)  # easy pieces may leave it more time
    marks, undecided_marks = (sorted(map(_mark, pieces)) for pieces in (given, undecided))
    return Givens(_uniqueness_question(instance, puzzle, given), marks, undecided_marks)


def _uniqueness_question(instance: Instance, puzzle: Packing, given: tuple[Placement, ...]) -> Instance:
    own = instance.settings
    settings = Settings(own.engine, own.time_limit, own.random_seed, own.threads, stop_after=2)
    return Instance(instance.name, replace(puzzle, objective="count", given=given), settings, instance.title)


def _count(question: Instance, known: Answer, seconds: float) -> Result:
    options = Options(starts=[known])
    result = solve(replace(question, settings=replace(question.settings, time_limit=seconds)), options)
    if options.interrupted.is_set():
        raise KeyboardInterrupt
    if "error" in result:
        raise EngineError(result["error"])
    return result


def _mark(piece: Placement) -> str:
    return piece.name.lower() if piece.colour else piece.name
