"""A tree of cases as the file that `verify.dual` reads."""

import gzip
import json
import os
import time
from pathlib import Path
from typing import Any

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.dual.cuts import Cut
from gridproof.pipeline.engines.dual.places import Places
from gridproof.pipeline.engines.dual.tree import Case
from gridproof.pipeline.results.evidence import Evidence
from gridproof.pipeline.storage import UNFINISHED_SUFFIX
from gridproof.pipeline.verify.dual import FORMAT, check_dual

SCALE = 10**12
WORK_PER_CHECK = 3
LONGEST_FIRST_WAIT = 4.0  # processor seconds; the first bound may be a run's only one, so it should be good


def certificate_of(places: Places, root: Case) -> bytes:
    numbers: dict[Cut, int] = {}

    def node_of(case: Case) -> dict[str, Any]:
        if case.halves:
            few, many = case.halves
            limit = few.limits[-1]
            census = {"letters": limit.census.letters, "region": sorted(limit.census.region)}
            return census | {"at_most": limit.at_most, "few": node_of(few), "many": node_of(many)}
        prices, copies = case.solution.prices, len(places.turns)
        return {
            "cut_prices": [
                [numbers.setdefault(cut, len(numbers)), round(SCALE * price / (cut.capacity * copies))]
                for cut, price in prices.items()
                if isinstance(cut, Cut)
            ],
            "split_prices": [round(SCALE * prices.get(limit, 0)) for limit in case.limits],
            "floors": {
                name: round(SCALE * f) for name, f in zip(places.letters, case.solution.floors, strict=True)
            },
        }

    tree = node_of(root)
    cuts = [cut.cores for cut in numbers]
    data = {"format": FORMAT, "scale": SCALE, "symmetries": places.turns, "cuts": cuts, "tree": tree}
    return gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)


class Reporter:
    """Writes, checks and reports certificates. Checking gets a fixed share of the processor time."""

    def __init__(self, run: Run, places: Places) -> None:
        self.run, self.places = run, places
        self.bound: int | None = None
        self.due = time.process_time() + LONGEST_FIRST_WAIT

    @property
    def is_due(self) -> bool:
        return time.process_time() >= self.due

    def report(self, root: Case, expected: int) -> None:
        """The first bound is always reported; a later one only if it should beat what the run has."""
        run, began = self.run, time.process_time()
        known = run.scoreboard.snapshot().bound
        if self.bound is not None and (expected >= self.bound or (known is not None and expected > known)):
            return
        bound = self._store(certificate_of(self.places, root))
        run.scoreboard.refute(bound + 1, Evidence("checked-dual", "dual", self._file(bound).name))
        if self.bound is not None and bound != self.bound:
            self._file(max(bound, self.bound)).unlink(missing_ok=True)
        self.bound = bound if self.bound is None else min(bound, self.bound)
        self.due = time.process_time() + WORK_PER_CHECK * (time.process_time() - began)

    def _file(self, bound: int) -> Path:
        return self.run.folder / (f"dual-{bound}.json.gz" if bound >= 0 else "dual-no-layout.json.gz")

    def _store(self, certificate: bytes) -> int:
        """A file gets its name only when it is whole and checked, and the name says what it proves."""
        draft = self.run.folder / f".dual{UNFINISHED_SUFFIX}"
        try:
            with draft.open("wb") as file:
                file.write(certificate)
                file.flush()
                os.fsync(file.fileno())
            bound = check_dual(self.run.puzzle.describe(), draft)
            draft.replace(self._file(bound))
        finally:
            draft.unlink(missing_ok=True)
        return bound
