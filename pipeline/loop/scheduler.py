"""Gives engines turns in proportion to their weights, until the run should stop or none has more to try."""

import math
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridproof.pipeline.engines.contract import Run, Snapshot
from gridproof.pipeline.engines.table import Engine, load_engine
from gridproof.pipeline.launcher.link import wait
from gridproof.pipeline.loop.compiling import COMPILING, Compiler, kernels_are_ready, start_compiling
from gridproof.pipeline.loop.failure import describe_failure
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.memory import MemoryWatch
from gridproof.pipeline.loop.scratch import Scratch
from gridproof.pipeline.loop.workers import ChildWorker, InlineWorker, Worker

TURN_SECONDS = 0.2
# What the solvers do not settle at once is usually waiting for the search.
SECONDS_FOR_EASY_QUESTIONS, COMPILER_FAVOUR = 2.0, 5
# What a better answer earns, however little of the gap it closes.
LEAST_MERIT = 0.1


class Stake(NamedTuple):
    """An engine's weight lies between `idle` and `achieving`, according to its *credit*, from 0 to 1.

    It earns the part of the gap between value and bound that it closes, and loses credit while it works.
    """

    idle: float
    achieving: float
    half_life: float = math.inf  # of the credit, in working seconds
    first_credit: float = 0
    trial: float = 0  # working seconds for which it counts as achieving, whatever it does


@dataclass(frozen=True)
class Share:
    """An engine's claim on the time."""

    engine: str
    run: Run
    stake: Stake
    delay: float = 0  # how long the others work before it joins them; it joins at once if they end
    allowance: float = math.inf  # the working seconds that it may take
    is_wanted: Callable[[], bool] = lambda: True


@dataclass(eq=False)
class Seat:
    share: Share
    credit: float
    worker: Worker | None = None
    seconds: float = 0
    debt: float = 0  # seconds used over weight: the lowest goes next

    @property
    def weight(self) -> float:
        stake = self.share.stake
        credit = 1 if self.seconds < stake.trial else self.credit
        return stake.idle + credit * (stake.achieving - stake.idle)

    def work(self, seconds: float) -> None:
        self.seconds += seconds
        self.credit *= 0.5 ** (seconds / self.share.stake.half_life)

    def earn(self, before: Snapshot, after: Snapshot) -> None:
        merit = LEAST_MERIT if after.best != before.best else 0
        if (gap := _gap(before)) and (gap_now := _gap(after)) is not None:
            merit = max(merit, 1 - gap_now / gap)
        elif before.bound is not None and after.bound != before.bound:  # with no answer, there is no gap
            merit = 1
        self.credit = min(1, self.credit + merit)


def _gap(snapshot: Snapshot) -> int | None:
    return None if snapshot.best is None or snapshot.bound is None else abs(snapshot.bound - snapshot.best)


class Scheduler:
    def __init__(
        self, shares: list[Share], ledger: Ledger, scratch: Scratch, threads: int, warn: Callable[[str], None]
    ) -> None:
        self.ledger, self.scratch, self.threads, self.warn = ledger, scratch, threads, warn
        self.seats = [Seat(share, share.stake.first_credit) for share in shares]
        self.refusals: dict[str, str] = {}
        self.crashes: dict[str, str] = {}
        self.finished: set[str] = set()
        self._first_step_ended = math.inf
        self._memory = MemoryWatch(ledger.instance.settings.memory_limit_mb)

    @property
    def is_compiling(self) -> bool:
        return any(isinstance(seat.worker, Compiler) for seat in self.seats)

    def run(self, should_stop: Callable[[], bool]) -> None:
        try:
            while not should_stop() and (queue := self._queue()):
                self._take_turn(queue, should_stop)
        finally:
            with ExitStack() as closing:
                for seat in self.seats:
                    if seat.worker:
                        closing.callback(seat.worker.close)

    def _queue(self) -> list[Seat]:
        """Those that want a turn, the most deserving first."""
        if certifiers := [s for s in self.seats if s.worker and s.share.engine == self.ledger.certifying]:
            return certifiers
        self.ledger.certifying = None
        if self.ledger.done:
            return []
        willing = [seat for seat in self.seats if seat.share.is_wanted()]
        if self.is_compiling:  # a second search would only compile the same again
            willing = [seat for seat in willing if seat.worker or seat.share.engine != "search"]
        # Loading an engine can take a second or more, so delays count from the end of the first step.
        worked = max(0, self.ledger.clock.elapsed - self._first_step_ended)
        if self.is_compiling and self.ledger.instance.settings.engine == "auto":
            worked = math.inf
        due = max(worked, min((seat.share.delay for seat in willing), default=0))
        queue = sorted((seat for seat in willing if seat.share.delay <= due), key=lambda seat: seat.debt)
        for seat in self.seats:
            if queue and seat not in queue:
                seat.debt = max(seat.debt, queue[0].debt)  # waiting earns no credit
        return queue

    def _take_turn(self, queue: list[Seat], should_stop: Callable[[], bool]) -> None:
        leader, clock = queue[0], self.ledger.clock
        if leader.worker is None:
            self._start(leader)
            return
        running = [leader]
        if isinstance(leader.worker, ChildWorker):  # other children fill the threads that it leaves idle
            running = [seat for seat in queue if isinstance(seat.worker, ChildWorker)][: self.threads]
        for seat in self.seats:
            if isinstance(seat.worker, ChildWorker):
                seat.worker.set_paused(seat not in running)

        has_company = len(queue) > 1 or not isinstance(leader.worker, Compiler)
        began, weight, was_compiling = clock.elapsed, leader.weight, self.is_compiling
        while self._step(running, timeout=TURN_SECONDS / 4):
            self._first_step_ended = min(self._first_step_ended, clock.elapsed)
            is_over = clock.elapsed - began >= TURN_SECONDS
            if is_over or self._frees_memory() or should_stop() or not leader.share.is_wanted():
                break
        spent = max(0, clock.elapsed - began)
        if was_compiling and not has_company:
            clock.leave_out(spent)
        elif was_compiling:  # the solvers' work counts as time taken, and leaves the search all of its own
            clock.limit += spent
        if isinstance(leader.worker, Compiler) and leader.seconds > SECONDS_FOR_EASY_QUESTIONS:
            weight *= COMPILER_FAVOUR
        leader.debt += spent / weight
        for seat in running:
            seat.work(spent)
            if seat.worker and seat.seconds >= seat.share.allowance:
                self._release(seat)

    def _start(self, seat: Seat) -> None:
        name, run = seat.share.engine, seat.share.run
        try:
            engine = load_engine(name, run.puzzle)
            if (refusal := engine.refusal(run.puzzle, run.settings)) is None:
                seat.worker = self._new_worker(name, engine, run)
                return
        except Exception as error:
            self._crash(seat, error)
        else:
            self.refusals.setdefault(name, refusal)
            self._release(seat)

    def _new_worker(self, name: str, engine: Engine, run: Run) -> Worker:
        if engine.BLOCKING:
            return ChildWorker(engine.__name__, run, self.scratch)
        if name != "search" or kernels_are_ready(run):
            return InlineWorker(engine, run)
        self.warn(f"{self.ledger.instance.name}: {COMPILING}")
        return start_compiling(run, self.scratch)

    def _frees_memory(self) -> bool:
        """Stop the largest solver if the run is about to pass its limit."""
        solvers = {seat.worker.family: seat for seat in self.seats if type(seat.worker) is ChildWorker}
        if (largest := self._memory.largest_if_full(solvers)) is None:
            return False
        cause = f"the run would have exceeded memory_limit_mb ({self._memory.limit_mb})"
        self.ledger.note("limits", [f"The {solvers[largest].share.engine} engine stopped: {cause}."])
        self._release(solvers[largest])
        return True

    def _step(self, running: list[Seat], timeout: float) -> bool:
        """Advance the running workers a little. False if that changed who should run."""
        workers: list[Any] = [seat.worker for seat in running]
        ready = wait(workers, timeout) if isinstance(workers[0], ChildWorker) else workers
        certifying = self.ledger.certifying
        for seat, worker in zip(running, workers, strict=True):
            try:
                before = self.ledger.snapshot()
                has_ended = worker in ready and not worker.step()
                seat.earn(before, self.ledger.snapshot())
                if has_ended and isinstance(worker, Compiler):
                    seat.worker = worker.successor()
                elif has_ended:
                    self.finished.add(seat.share.engine)
                    self._release(seat)
            except Exception as error:
                self._crash(seat, error)
            if seat.worker is not worker or self.ledger.certifying != certifying:
                return False
        return True

    def _release(self, seat: Seat) -> None:
        worker, seat.worker = seat.worker, None
        if seat in self.seats:
            self.seats.remove(seat)
        if worker:
            worker.close()

    def _crash(self, seat: Seat, error: Exception) -> None:
        message = f"The {seat.share.engine} engine failed: {describe_failure(error)}"
        self.crashes[seat.share.engine] = message
        self.ledger.note("crashes", [message])
        self.warn(message)
        self._release(seat)
