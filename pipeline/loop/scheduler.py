"""Gives engines turns in proportion to their weights, until the run should stop or none has more to try."""

import math
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from gridproof.pipeline.engines.contract import Run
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

Weight = Callable[[], float]


@dataclass(frozen=True)
class Share:
    """An engine's claim on the time."""

    engine: str
    next_run: Callable[[], Run]
    weight: Weight  # 0 while there is nothing for it to do
    delay: float = 0  # how long the others work before it joins them; it joins at once if they end
    allowance: float = math.inf  # the working seconds that one `Run` may take
    has_another_run: Callable[[], bool] | None = None  # only for a share that takes many, one by one


@dataclass(eq=False)
class Seat:
    share: Share
    worker: Worker | None = None
    seconds: float = 0
    debt: float = 0  # seconds used over weight: the lowest goes next

    @property
    def wants_turn(self) -> bool:
        has_another_run = self.share.has_another_run
        return self.share.weight() > 0 and bool(self.worker or not has_another_run or has_another_run())


class Scheduler:
    def __init__(
        self, shares: list[Share], ledger: Ledger, scratch: Scratch, threads: int, warn: Callable[[str], None]
    ) -> None:
        self.ledger, self.scratch, self.threads, self.warn = ledger, scratch, threads, warn
        self.seats = [Seat(share) for share in shares]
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
        certifiers = [s for s in self.seats if s.worker and s.share.engine == self.ledger.certifying]
        if certifiers := [seat for seat in certifiers if not seat.share.has_another_run]:
            return certifiers
        self.ledger.certifying = None
        if self.ledger.done:
            return []
        willing = [seat for seat in self.seats if seat.wants_turn]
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
        began, weight, was_compiling = clock.elapsed, leader.share.weight(), self.is_compiling
        while self._step(running, timeout=TURN_SECONDS / 4):
            self._first_step_ended = min(self._first_step_ended, clock.elapsed)
            is_over = clock.elapsed - began >= TURN_SECONDS
            if is_over or self._frees_memory() or should_stop() or not all(s.wants_turn for s in running):
                break
        spent = max(0, clock.elapsed - began)
        if was_compiling and not has_company:
            clock.leave_out(spent)
        elif was_compiling:  # the solvers' work counts as time taken, and leaves the search all of its own
            clock.limit += spent
        if isinstance(leader.worker, Compiler) and leader.seconds > SECONDS_FOR_EASY_QUESTIONS:
            weight *= COMPILER_FAVOUR
        leader.debt += spent / (weight or 1)
        for seat in running:
            seat.seconds += spent
            if seat.worker and seat.seconds >= seat.share.allowance:
                self._release(seat)

    def _start(self, seat: Seat) -> None:
        name, run = seat.share.engine, seat.share.next_run()
        try:
            engine = load_engine(name, run.puzzle)
            if (refusal := engine.refusal(run.puzzle, run.settings)) is None:
                seat.worker, seat.seconds = self._new_worker(name, engine, run), 0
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
        self._dismiss(solvers[largest])
        return True

    def _step(self, running: list[Seat], timeout: float) -> bool:
        """Advance the running workers a little. False if that changed who should run."""
        workers: list[Any] = [seat.worker for seat in running]
        ready = wait(workers, timeout) if isinstance(workers[0], ChildWorker) else workers
        certifying = self.ledger.certifying
        for seat, worker in zip(running, workers, strict=True):
            try:
                has_ended = worker in ready and not worker.step()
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
        if not seat.share.has_another_run:
            self.seats.remove(seat)
        if worker:
            worker.close()

    def _crash(self, seat: Seat, error: Exception) -> None:
        message = f"The {seat.share.engine} engine failed: {describe_failure(error)}"
        self.crashes[seat.share.engine] = message
        self.ledger.note("crashes", [message])
        self.warn(message)
        self._dismiss(seat)

    def _dismiss(self, seat: Seat) -> None:
        self._release(seat)
        if seat in self.seats:
            self.seats.remove(seat)
