"""A started engine: a generator in this process, or a child process that can be paused and killed."""

import shutil
from collections.abc import Generator
from dataclasses import replace

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.table import Engine
from gridproof.pipeline.launcher.child import Child, confined
from gridproof.pipeline.launcher.family import Family
from gridproof.pipeline.launcher.link import Outcome
from gridproof.pipeline.loop.child import run_engine
from gridproof.pipeline.loop.scratch import Scratch


class InlineWorker:
    """It may use all of the run's threads, so nothing else runs during its turn."""

    def __init__(self, engine: Engine, run: Run) -> None:
        self._steps = engine.steps(run)

    def step(self) -> bool:
        """Whether the engine has more to try."""
        return next(self._steps, True) is None

    def close(self) -> None:
        if isinstance(self._steps, Generator):
            self._steps.close()


class ChildWorker(Child):
    """Ctrl-C does not reach it, since the run decides when it ends. It is ready when it waits for `step`."""

    def __init__(self, module: str, run: Run, scratch: Scratch) -> None:
        self._run, self._scratch = run, scratch
        self._folder = scratch.new_folder()
        super().__init__(confined(1, self._folder), is_detached=True)
        scratch.watch(self.pid)
        self.family = Family(self.pid)
        self.begin(run_engine, module, replace(run, scoreboard=None))  # type: ignore[arg-type]

    def step(self) -> bool:
        """Answer one call from the child. Whether the engine has more to try."""
        if isinstance(message := self.receive(), Outcome):
            return False
        method, args, kwargs = message
        reply = getattr(self._run.scoreboard, method)(*args, **kwargs)
        self.send((reply, self._run.clock.started, self._run.clock.limit))
        return True

    def set_paused(self, paused: bool) -> None:
        self.family.set_paused(paused)

    def close(self) -> None:
        self._run.clock.leave_out(processor_seconds=-self.family.kill())
        self._scratch.forget(self.pid)
        super().close()
        shutil.rmtree(self._folder, ignore_errors=True)


Worker = InlineWorker | ChildWorker
