"""Estimate how many positions the exhaustive walk would visit, and how long that would take.

A pass expands the walk's own tree a piece at a time, and keeps a priority sample of each layer (see
`estimate.py`). The weighted positions of a pass are an unbiased estimate of the tree that it samples.
"""

import time
from collections.abc import Generator, Iterator

import numpy as np

from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.estimate import summarise
from gridproof.pipeline.engines.packing_search.exhaustive import Exhaustive
from gridproof.pipeline.engines.packing_search.kernels.structs import Structs

CHILDREN_PER_CALL = 20_000


class WalkSize:
    def __init__(self, walk: Exhaustive) -> None:
        run, problem = walk.run, walk.problem
        self.walk, self.run, self.problem, self.counter = walk, run, problem, walk.counter
        self.random = np.random.default_rng(run.settings.random_seed % 2**64)
        self.walker = walk.new_walker(problem.start)
        self.tilt = (
            tuning.TILT / max(2 * tuning.TILT, problem.spare_vertices)
            if problem.puzzle.contact == "none"
            else 0
        )
        self._timed_positions, self._timed_seconds = 0, 0.0
        self._has_dropped_any = False

    def steps(self) -> Iterator[None]:
        self.walk.set_goal(self.run.settings.target)
        widths: list[int] = []
        totals: list[float] = []
        while True:
            widths.append(
                int(
                    min(
                        tuning.FIRST_SIZING_WIDTH * tuning.SIZING_GROWTH ** min(len(totals), 100),
                        tuning.WIDEST_SIZING,
                    )
                )
            )
            totals.append((yield from self._sample_once(widths[-1])))
            if not totals[-1]:  # the start is a dead end or a layout
                return
            if len(totals) >= tuning.FEWEST_PASSES:
                self._report(summarise(totals, widths))
                if not self._has_dropped_any:  # more passes would all be the same
                    return
            yield

    def _report(self, summary: dict[str, float]) -> None:
        rate = self._timed_positions / self._timed_seconds
        speed = {"positions_per_second": round(rate), "processor_seconds": summary["value"] / rate}
        self.run.scoreboard.note("walk_estimate", summary | speed | {"scan_order": self.walk.order})

    def _sample_once(self, width: int) -> Generator[None, None, float]:
        layers, sizes = [self.problem.start.copy()], []
        layers[0]["weight"] = 1
        while len(layers[-1]) and layers[-1]["depth"][0] < self.problem.rules["pieces"]:
            self.walker.restart(layers[-1])
            layers.append((yield from self._next_layer(width)))
            sizes.append(self.walker.weighted_positions)
        if sizes:
            self._time_the_walk(layers[max(0, int(np.argmax(sizes)) - tuning.LAYERS_BEFORE_THE_PEAK)])
        return sum(sizes)

    def _next_layer(self, width: int) -> Generator[None, None, Structs]:
        """A child's `plain_score` holds the logarithm of its priority."""
        depth, kept, threshold = self.walker.units["depth"][0], self.problem.start[:0], -np.inf
        while not self.walker.is_finished:
            allowance = self.counter.allowance(self.problem)
            children, positions = self.walker.advance(allowance, CHILDREN_PER_CALL, depth + 1)
            self.counter.add(positions)
            luck = self.random.exponential(size=len(children))
            children["plain_score"] = np.log(children["weight"]) + self.tilt * children["score"] + luck
            kept = np.concatenate([kept, children[children["plain_score"] > threshold]], dtype=kept.dtype)
            if len(kept) > (width if self.walker.is_finished else 2 * width):
                ranked = np.argpartition(-kept["plain_score"], width)
                threshold, kept = kept["plain_score"][ranked[width]], kept[ranked[:width]]
                self._has_dropped_any = True
            yield
        kept["weight"] = np.maximum(kept["weight"], np.exp(threshold - self.tilt * kept["score"]))
        return kept

    def _time_the_walk(self, roots: Structs) -> None:
        """Depth first, where most of the tree is."""
        self.walker.restart(self.random.permutation(roots))
        before = time.thread_time()
        _, positions = self.walker.advance(self.walk.pace * self.counter.allowance(self.problem), 0)
        self._timed_seconds += time.thread_time() - before
        self._timed_positions += positions
        self.counter.add(positions)
