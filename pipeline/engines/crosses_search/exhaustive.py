"""Chooses how to list every complete position: the walk where it pays, else the tree."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from gridproof.encodings.grid import Shape
from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.crosses_search import tree, tuning
from gridproof.pipeline.engines.crosses_search.board import ADDED
from gridproof.pipeline.engines.crosses_search.context import Context, Work
from gridproof.pipeline.engines.crosses_search.exchange import first_play
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.plays import Plays, append_board
from gridproof.pipeline.engines.crosses_search.walk import ExchangeWalk, TableFull


class Collector(Protocol):
    def take(self, plays: Plays) -> None: ...

    def save(self) -> SavedSearch: ...

    def restore(self, saved: SavedSearch) -> None: ...


class Enumeration(Protocol):
    """Gives every complete position once, a batch at a time. Between batches it can be saved."""

    def batches(self) -> Iterator[Plays]: ...

    def save(self) -> SavedSearch: ...


Taker = TypeVar("Taker", bound=Collector)


def collect(
    name: str, seed: Shape, context: Context, new_collector: Callable[[Frame], Taker]
) -> Work[Taker | None]:
    """A collector given each complete position of the run's part once; None if growth was cut off."""
    scoreboard, part = context.run.scoreboard, context.run.part
    stored = scoreboard.saved_search(name := f"crosses {name}") or {}

    def feed(frame: Frame, enumeration: Enumeration, saved: SavedSearch) -> Work[Taker]:
        collector = new_collector(frame)
        if saved:
            collector.restore(saved["collector"])

        def describe() -> SavedSearch:
            where = {"margin": frame.margin, "was_cut_off": frame.was_cut_off}
            return where | enumeration.save() | {"collector": collector.save()}

        for plays in enumeration.batches():
            collector.take(plays)
            scoreboard.save_search(name, describe)
            yield
        return collector

    def search(frame: Frame) -> Work[Taker]:
        saved = stored if stored.get("margin") == frame.margin else {}
        frame.was_cut_off = saved.get("was_cut_off", False)
        if part.total > 1:
            scoreboard.note("cover", tree.cover(frame))
        elif "lanes" not in saved and (first := _start_of_walk(frame, context)) is not None:
            try:
                return (yield from feed(frame, ExchangeWalk(frame, context, first, saved), saved))
            except TableFull:
                context.note_limit(
                    "The complete positions outgrew memory_limit_mb, so the search began again "
                    "by plain enumeration, which stores none and is slower."
                )
                saved = {}
        return (yield from feed(frame, tree.Tree(frame, context, saved), saved))

    return context.framed(seed, search, stored.get("margin"))


def _start_of_walk(frame: Frame, context: Context) -> Plays | None:
    board = frame.new_board()
    is_whole = first_play(board, frame.openings)
    context.account(frame, [board])
    if not is_whole or board.state[ADDED] > tuning.LONGEST_WALKED_PLAY:
        return None
    first = Plays.empty(1, tuning.LONGEST_WALKED_PLAY)
    append_board(first, board)
    return first
