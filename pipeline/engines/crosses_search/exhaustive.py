"""Chooses how to list every complete position: the walk where it pays, else the tree."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from gridproof.encodings.grid import Shape
from gridproof.pipeline.engines.crosses_search import tree
from gridproof.pipeline.engines.crosses_search.board import ADDED
from gridproof.pipeline.engines.crosses_search.context import Context, Work
from gridproof.pipeline.engines.crosses_search.exchange import first_play
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.plays import Plays, append_board
from gridproof.pipeline.engines.crosses_search.walk import TableFull, enumerate_by_exchanges

# Expanding one position takes time and memory that grow with the square of its play's length.
LONGEST_WALKED_PLAY = 200


class Collector(Protocol):
    def take(self, plays: Plays) -> None: ...


Taker = TypeVar("Taker", bound=Collector)


def collect(seed: Shape, context: Context, new_collector: Callable[[Frame], Taker]) -> Work[Taker | None]:
    """A collector given each complete position of the run's part once; None if growth was cut off."""

    def feed(frame: Frame, stream: Iterator[Plays]) -> Work[Taker]:
        collector = new_collector(frame)
        for plays in stream:
            collector.take(plays)
            yield
        return collector

    def search(frame: Frame) -> Work[Taker]:
        part = context.run.part
        if part.total > 1:
            context.run.scoreboard.note("cover", tree.cover(frame))
        elif (first := _start_of_walk(frame, context)) is not None:
            try:
                return (yield from feed(frame, enumerate_by_exchanges(frame, context, first)))
            except TableFull:
                context.note_limit(
                    "The complete positions outgrew memory_limit_mb, so the search began again "
                    "by plain enumeration, which stores none and is slower."
                )
        units = tree.prefixes(frame)[part.number :: part.total]
        return (yield from feed(frame, tree.enumerate_tree(frame, context, units)))

    return context.framed(seed, search)


def _start_of_walk(frame: Frame, context: Context) -> Plays | None:
    board = frame.new_board()
    is_whole = first_play(board, frame.openings)
    context.account(frame, [board])
    if not is_whole or board.state[ADDED] > LONGEST_WALKED_PLAY:
        return None
    first = Plays.empty(1, LONGEST_WALKED_PLAY)
    append_board(first, board)
    return first
