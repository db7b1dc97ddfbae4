"""Run a contender on an instance for several random seeds, each in a process of its own."""

import json
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median_high
from threading import Event, Thread
from typing import Any, NamedTuple

import psutil

Keys = dict[str, Any]
Rows = Iterator[Iterable[object]]
"""A table's heading, then its rows. A row that is a generator costs nothing until its label has been read."""
Cells = Iterator[object]
SEEDS, PEER_CUTOFF = 5, 60
MEMORY_POLL_SECONDS = 0.1


class Trial(NamedTuple):
    seconds: float
    megabytes: float
    result: dict[str, Any]

    @property
    def is_done(self) -> bool:
        return self.result["stopped_by"] in ("settled", "target")


@dataclass(frozen=True)
class Measurement:
    cutoff: float
    trials: list[Trial]

    @property
    def done(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.is_done]

    @property
    def seconds(self) -> float:
        """The median. A trial that was cut off counts as endless."""
        return median_high(trial.seconds if trial.is_done else math.inf for trial in self.trials)

    @property
    def megabytes(self) -> float:
        return self.median(lambda trial: trial.megabytes)

    def median(self, figure: Callable[[Trial], float]) -> float:
        return median_high(map(figure, self.trials))

    def __str__(self) -> str:
        seconds = (
            f"{self.seconds:.{1 if self.seconds > 2 else 2}f}"
            if math.isfinite(self.seconds)
            else f"> {self.cutoff:.0f}"
        )
        return f"{seconds} s, {self.megabytes:.0f} MB"


def measure(contender: str, keys: Keys, cutoff: float, seeds: int | None = None) -> Measurement:
    """Once most of the seeds have been cut off at one value, that is the median, and the rest are spared."""
    trials: list[Trial] = []
    for seed in range(1, (seeds := seeds or SEEDS) + 1):
        trials.append(trial := run_trial(contender, keys | {"random_seed": seed, "time_limit": cutoff}))
        value = trial.result.get("value")
        print(f"  {contender}, seed {seed}: {value} after {trial.seconds:.1f} s", file=sys.stderr, flush=True)
        if sum(not one.is_done and one.result.get("value") == value for one in trials) > seeds // 2:
            break
    return Measurement(cutoff, trials)


def run_trial(contender: str, keys: Keys, **variables: str) -> Trial:
    command = [sys.executable, "-m", "benchmarks.contender", contender, json.dumps(keys)]
    # An installed package has its bytecode, so no trial should have to make it.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | variables
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        with subprocess.Popen(
            command, stdout=output, cwd=Path(__file__).parents[1], env=environment
        ) as process:
            peak = _peak_bytes(process)
        seconds = time.perf_counter() - started
        if process.returncode == -signal.SIGALRM:
            return Trial(seconds, peak / 2**20, {"stopped_by": "time_limit"})
        if process.returncode:
            raise RuntimeError(f"{contender} ended with status {process.returncode} on {keys}")
        output.seek(0)
        result = json.loads(output.readlines()[-1])
    if failure := result.get("error") or result.get("crashes"):
        raise RuntimeError(f"{contender} failed on {keys}: {failure}")
    return Trial(seconds, peak / 2**20, result)


def agreed(field: str, *measurements: Measurement) -> Any:
    """The value that all finished trials have in this field; None if there was no such trial."""
    values = {trial.result.get(field) for measurement in measurements for trial in measurement.done}
    if len(values) > 1:
        raise RuntimeError(f"the contenders disagree on {field}: {values}")
    return next(iter(values), None)


def ratio(runs: Measurement, ours: Measurement) -> str:
    """Their time over ours. For one that was cut off, the least that it can be."""
    if not math.isfinite(ours.seconds):
        return str(runs)
    if math.isfinite(runs.seconds):
        return f"{runs.seconds / ours.seconds:.1f}×"
    return f"> {runs.cutoff / ours.seconds:.1f}×"


def _peak_bytes(process: subprocess.Popen[bytes]) -> int:
    """Returns as soon as the process ends."""
    samples, has_ended = [0], Event()

    def sample() -> None:
        while not has_ended.wait(MEMORY_POLL_SECONDS):
            samples.append(_resident_bytes(process.pid))

    Thread(target=sample, daemon=True).start()
    process.wait()
    has_ended.set()
    return max(samples)


def _resident_bytes(pid: int) -> int:
    """Of the process and its solvers together."""
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in [process, *process.children(recursive=True)]:
            total += member.memory_info().rss
    return total
