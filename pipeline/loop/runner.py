"""One run on one instance, from the checkpoint to the final result."""

import math
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.certificates import certificate_files
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.contract import Part, Run
from gridproof.pipeline.engines.memory import BASE_MEGABYTES
from gridproof.pipeline.engines.table import load_engine
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop import checkpoint
from gridproof.pipeline.loop.ledger import BY_COUNTING
from gridproof.pipeline.loop.policy import shares_for
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.result import result_of
from gridproof.pipeline.loop.saving import Saver
from gridproof.pipeline.loop.scheduler import Scheduler
from gridproof.pipeline.loop.scratch import open_scratch
from gridproof.pipeline.loop.shared_ledger import SharedLedger
from gridproof.pipeline.results.evidence import without_certificates
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.store.run_folder import RunFolder

LIMIT_TOO_LOW = (
    f"memory_limit_mb ({{limit}}) cannot hold for the whole run, since Python and its libraries alone "
    f"take up to {BASE_MEGABYTES} MB. It holds for the tables and models."
)


@dataclass(frozen=True)
class Options:
    """How one run is carried out, apart from what its instance says."""

    out: Path | None = None
    starts: Sequence[Answer] = ()
    part: Part = field(default_factory=Part)
    kept_parts: Path | None = None  # a new part must divide the work as those in this file did
    threads: int | None = None  # what the job was granted, which leaves the instance's hash as it is
    command: str | None = None
    progress: Progress = field(default_factory=Progress)
    interrupted: Event = field(default_factory=Event)


def solve(instance: Instance, options: Options) -> Result:
    """An interrupt, a crashed engine or a full disk ends in a result too: see its `stopped_by`."""
    return Runner(instance, options).solve()


def record_failure(instance: Instance, options: Options, cause: str) -> Result:
    """For a run whose process died: save what its checkpoint holds, with the cause."""
    return Runner(instance, options).fail(cause)


def check_engine(instance: Instance) -> None:
    name = instance.settings.engine
    if name == "auto" or instance.puzzle.obstacle():
        return
    with suppress(ImportError):  # a broken installation is no fault of the input: the run reports it
        refusal = load_engine(name, instance.puzzle).refusal(instance.puzzle, instance.settings)
        if refusal is not None:
            raise InputError(
                f"instance {instance.name}: engine: {name} cannot take this instance. "
                f"{refusal.rstrip('.')}. Use `auto` instead."
            )


class Runner:
    def __init__(self, instance: Instance, options: Options) -> None:
        self.instance, self.options = instance, options
        settings = instance.settings
        self.ignores_clock = settings.engine == "search" and settings.max_positions is not None
        self.clock = Clock(math.inf if self.ignores_clock else settings.time_limit)
        self.ledger = SharedLedger(instance, self.clock)
        if part := options.part._asdict() if options.part.total > 1 else None:
            self.ledger.note("part", part)
        if remarks := instance.puzzle.remarks():
            self.ledger.note("notes", remarks)
        self.changes_before = 0
        self.folder: RunFolder | None = None
        self.saver: Saver | None = None
        if options.out:
            self.folder = RunFolder(options.out, instance, options.progress.say, part, options.kept_parts)
            self.ledger.folder, self.saver = self.folder, Saver(self.folder, self._result)

    def solve(self) -> Result:
        obstacle = self.instance.puzzle.obstacle()
        check_engine(self.instance)
        with self.folder.opened() if self.folder else nullcontext():
            try:
                if obstacle is None:
                    self._take_over()
                    self._work()
                else:
                    self.ledger.note("reason", obstacle)
                    self.ledger.refute(None, BY_COUNTING)
            except KeyboardInterrupt:
                self.options.interrupted.set()
            finally:
                self.options.progress.clear()
            return self._finish()

    def fail(self, cause: str) -> Result:
        with self.folder.opened() if self.folder else nullcontext():
            self._take_over()
            self.ledger.note("error", cause)
            return self._finish()

    def _take_over(self) -> None:
        if self.folder:
            checkpoint.resume(self.ledger, self.folder)
        if "earlier" in self.ledger.notes:
            self.changes_before = len(self.ledger.history)
        if self.saver:
            self.ledger.on_change = self.saver.on_change
        for answer in self.options.starts:
            self.ledger.offer(answer, "start")

    def _work(self) -> None:
        instance, options, ledger = self.instance, self.options, self.ledger
        if ledger.done:
            return
        if (limit := instance.settings.memory_limit_mb) <= BASE_MEGABYTES:
            ledger.note("notes", [LIMIT_TOO_LOW.format(limit=limit)])
        with open_scratch() as scratch:
            folder = options.out.resolve() if options.out else scratch.new_folder()
            settings = replace(instance.settings, threads=options.threads or instance.settings.threads)
            run = Run(instance.puzzle, settings, ledger, self.clock, folder, options.part)
            shares = shares_for(run, ledger)
            scheduler = Scheduler(shares, ledger, scratch, run.threads, options.progress.say)
            scheduler.run(lambda: self._should_stop(scheduler.is_compiling))
        if self._stopped_by() == "spent":
            self._explain_early_end(scheduler)

    def _should_stop(self, is_compiling: bool) -> bool:
        self.options.progress.is_compiling = is_compiling
        self.options.progress.show(self.ledger)
        if self.saver:
            self.saver.save_if_due()
        if self.ledger.done or self.options.interrupted.is_set():
            return True
        if self.clock.remaining <= 0 and not is_compiling:
            return True
        return self._used_its_positions() and not self.ignores_clock and not self.ledger.certifying

    def _used_its_positions(self) -> bool:
        most = self.instance.settings.max_positions
        return most is not None and self.ledger.positions >= most

    def _explain_early_end(self, scheduler: Scheduler) -> None:
        """Under `auto`, a crash is the run's failure only if it left no engine to do the work."""
        name = self.instance.settings.engine
        if name in scheduler.crashes:
            self.ledger.note("error", scheduler.crashes[name])
        elif name == "auto" and scheduler.crashes:
            self.ledger.note("error", " ".join(scheduler.crashes.values()))
        elif name == "auto" and scheduler.refusals and not scheduler.finished:
            causes = " ".join(f"{engine}: {cause}" for engine, cause in scheduler.refusals.items())
            raise InputError(f"instance {self.instance.name}: no engine can take this instance. {causes}")

    def _stopped_by(self) -> str:
        if "error" in self.ledger.notes:
            return "error"
        if self.options.interrupted.is_set() and not self.ledger.done:
            return "interrupted"
        if self.ledger.stopped_by:
            return self.ledger.stopped_by
        if self._used_its_positions():
            return "max_positions"
        return "time_limit" if self.clock.remaining <= 0 else "spent"

    def _result(self) -> Result:
        result = result_of(self.ledger)
        if earlier := result.get("earlier"):
            result["history"][self.changes_before :] = [
                change | {"seconds": round(change["seconds"] + earlier["seconds"], 3)}
                for change in result["history"][self.changes_before :]
            ]
        return result | ({"command": self.options.command} if self.options.command else {})

    def _finish(self) -> Result:
        result: Result = self._result() | {"stopped_by": self._stopped_by()}
        earlier = (self.folder and self.folder.earlier) or {}
        if (unfinished_pass := result.pop("layers_so_far", None)) and "layers" not in earlier:
            result.setdefault("layers", unfinished_pass)
        self.options.progress.show_notes(self.ledger)
        if not self.saver:  # any certificates went with the scratch folder
            return without_certificates(result) if certificate_files(result) else result
        result = self.saver.save(result)
        return result | ({"error": self.saver.failure} if self.saver.failure else {})
