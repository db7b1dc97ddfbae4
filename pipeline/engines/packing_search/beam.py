"""The layered beam search: each layer places one more piece and keeps the best-rated positions."""

import math
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import NamedTuple

import numpy as np

from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.bitboards import Array
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.kernels.layer import expand
from gridproof.pipeline.engines.packing_search.kernels.odds import weigh_images
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    NO_CHILDREN,
    NO_LIMIT,
    PASS,
    Structs,
    allocate,
)
from gridproof.pipeline.engines.packing_search.problem import Problem, Workspace
from gridproof.pipeline.engines.packing_search.weights import Weights
from gridproof.pipeline.engines.threads import ThreadPool

NO_LESSONS = np.zeros((0, 0), np.float32)
CHILDREN_PER_CALL = 4096

Layers = list[dict[str, int]]


@dataclass(frozen=True)
class Plan:
    """With `samples_fairly`, nothing is merged or left out, and the kept positions carry unbiased weights."""

    width: int
    noise: float = 0.4
    skips: int = 4
    skip_margin: float = 1.5  # how far leaving cells empty may take a parent below its layer's cut,
    skip_loss: float = 6.0  # and below its own rating
    sharpness: float = 1.0
    samples_fairly: bool = False
    by_piece: bool = False  # place the scarcest piece anywhere, not any piece on the next cell
    examples: int = 0  # positions of each layer to set aside for a refit
    taper: float = 0.0  # the first layer is narrower than the last by this share

    def width_at(self, share_placed: float) -> int:
        return math.ceil(self.width * (1 - self.taper * (1 - share_placed**2)))


@dataclass
class Pass:
    """What one pass over the layers saw. `deepest` is the last layer that was not empty, best first."""

    deepest: Structs
    layers: Layers = field(default_factory=list)
    examples: list[Structs] = field(default_factory=list)
    threshold: float = -math.inf  # the score at which `deepest` was cut
    was_cut: bool = False
    thresholds: dict[int, float] = field(default_factory=dict)  # of each layer, by its number of pieces


class Batch(NamedTuple):
    children: list[Structs]
    rated: int
    dead: int


class Beam:
    def __init__(self, problem: Problem, pool: ThreadPool, counter: PositionCounter, seed: int) -> None:
        self.on_layer: Callable[[Layers], None] = lambda layers: None
        self.on_pass: Callable[[Layers], None] = lambda layers: None
        self.problem, self.pool, self.counter = problem, pool, counter
        self.random = np.random.default_rng(seed % 2**64)
        self._options = allocate(PASS)
        self._idle: SimpleQueue[tuple[Workspace, Structs]] = SimpleQueue()
        for _ in range(pool.threads):
            self._idle.put(
                (problem.workspace(depth=2), allocate(problem.layouts.position, CHILDREN_PER_CALL))
            )
        self._children_per_parent = 200.0

    def load_kernel(self, weights: Weights) -> None:
        self._expand(weights, self.problem.start[:0], math.inf, NO_LESSONS)

    def sweep(self, weights: Weights, plan: Plan) -> Generator[None, None, Pass]:
        self._adopt(plan)
        outcome = Pass(self.problem.start)
        while len(outcome.deepest) and outcome.deepest["depth"][0] < self.problem.rules["pieces"]:
            layer = yield from self._next_layer(weights, plan, outcome)
            self.on_layer(outcome.layers)
            if not len(layer):
                break
            if plan.examples and layer["depth"][0] < self.problem.rules["pieces"]:
                outcome.examples.append(
                    (yield from self._examples(weights, outcome.deepest, layer, plan.examples))
                )
            outcome.deepest = layer
        self.on_pass(outcome.layers)
        return outcome

    def image_weights(self, weights: Weights, layouts: Structs, thresholds: dict[int, float]) -> Array:
        """By layout and symmetry, the log weight that the last plan would give an image under these cuts."""
        problem, workspace = self.problem, self.problem.workspace(depth=2)
        cuts = np.array([thresholds.get(pieces, -math.inf) for pieces in range(problem.rules["pieces"] + 1)])
        result = np.zeros((len(layouts), problem.rules["group_size"]))
        tables = problem.tables, weights.tables, self._options, *workspace
        weigh_images(*tables, problem.start, cuts, layouts, result)
        self.counter.add(int(workspace.scratch["rated"][0]))
        return result

    def lessons(self, weights: Weights, examples: Structs) -> Generator[None, None, Array]:
        """A row for each position: what the rating reads, then the log of Σ exp(rating) over its children."""
        self._options["skip_floor"] = -math.inf
        lessons = np.zeros((len(examples), weights.columns + 1), np.float32)
        lessons[:, -1] = NO_CHILDREN
        for _ in self._batches(weights, examples, lambda: math.inf, lessons):
            yield
        return lessons

    def refit(self, weights: Weights, outcome: Pass) -> Iterator[None]:
        """Fit each layer to the next, last first."""
        for examples in reversed(outcome.examples):
            weights.refit(int(examples["depth"][0]), (yield from self.lessons(weights, examples)))

    def _adopt(self, plan: Plan) -> None:
        options, puzzle = self._options[0], self.problem.puzzle
        options["salt"] = self.random.integers(2**63)
        options["noise"], options["sharpness"] = plan.noise, plan.sharpness
        options["skips"] = NO_LIMIT if plan.samples_fairly else plan.skips
        options["samples_fairly"], options["skip_loss"] = plan.samples_fairly, plan.skip_loss
        options["by_piece"] = plan.by_piece
        options["fixes_first_set"] = not plan.samples_fairly and not puzzle.given

    def _next_layer(self, weights: Weights, plan: Plan, outcome: Pass) -> Generator[None, None, Structs]:
        pieces = int(outcome.deepest["depth"][0]) + self.problem.step
        width = plan.width_at(pieces / self.problem.rules["pieces"])
        pooled: list[Structs] = []
        scores, threshold = np.zeros(0), -math.inf
        rated = dead = stored = 0
        self._options["skip_floor"] = (
            -math.inf if plan.samples_fairly else outcome.threshold - plan.skip_margin
        )
        batches = self._batches(weights, outcome.deepest, lambda: threshold, NO_LESSONS)
        for batch in batches:
            rated, dead = rated + batch.rated, dead + batch.dead
            pooled += batch.children
            stored += sum(map(len, batch.children))
            scores = np.concatenate([scores, *(children["score"] for children in batch.children)])
            if len(scores) > 1.2 * width:
                scores, threshold = _best_scores(scores, width, threshold)
            if stored > 2.5 * width + CHILDREN_PER_CALL:
                pooled = _above(pooled, threshold)
                stored = sum(map(len, pooled))
            yield
        _, threshold = _best_scores(scores, width, threshold)
        candidates = _joined(_above(pooled, threshold), self.problem.start[:0])
        del pooled
        yield
        order = np.argsort(-candidates["score"], kind="stable")
        _, firsts = np.unique(candidates["key"][order], return_index=True)
        layer = candidates.take(order[np.sort(firsts)][:width])
        if plan.samples_fairly:
            layer["weight"] += np.maximum(0, threshold - layer["plain_score"])
        if not rated:  # the start is a dead end itself
            rated = dead = len(outcome.deepest)
        outcome.threshold = threshold
        outcome.was_cut |= threshold > -math.inf
        outcome.thresholds[pieces] = threshold
        merged = len(candidates) - len(firsts)
        outcome.layers.append(
            {"pieces": pieces, "rated": rated, "dead": dead, "merged": merged, "kept": len(layer)}
        )
        return layer

    def _examples(
        self, weights: Weights, parents: Structs, layer: Structs, count: int
    ) -> Generator[None, None, Structs]:
        """Half from the beam and half from the children that it chose among, so the fit sees both sides."""
        children: list[Structs] = []
        for batch in self._batches(weights, self._some(parents, count // 8), lambda: -math.inf, NO_LESSONS):
            children += batch.children
            yield
        return _joined(
            [self._some(layer, count // 2), self._some(_joined(children, layer[:0]), count // 2)], layer[:0]
        )

    def _some(self, positions: Structs, count: int) -> Structs:
        return positions.take(self.random.choice(len(positions), min(count, len(positions)), replace=False))

    def _batches(
        self, weights: Weights, parents: Structs, threshold: Callable[[], float], lessons: Array
    ) -> Iterator[Batch]:
        """Expand the parents a step's worth at a time. No outcome depends on the number of threads."""
        done = 0
        while done < len(parents):
            # Small batches at first, so that the threshold rises before many children are stored.
            size = min(
                int(self.counter.allowance(self.problem) / self._children_per_parent) + 1, 128 + 2 * done
            )
            end = min(len(parents), done + size)
            cuts = _cuts(done, end, self.pool.threads)
            tasks = [(parents[share], threshold(), lessons[share]) for share in map(slice, cuts, cuts[1:])]
            outcomes = self.pool.map(lambda task: self._expand(weights, *task), tasks)
            rated = sum(outcome.rated for outcome in outcomes)
            self.counter.add(rated)
            self._children_per_parent = max(8.0, rated / (end - done))
            done = end
            children = [children for outcome in outcomes for children in outcome.children]
            yield Batch(children, rated, sum(outcome.dead for outcome in outcomes))

    def _expand(self, weights: Weights, parents: Structs, threshold: float, lessons: Array) -> Batch:
        workspace, buffer = self._idle.get()
        try:
            counters = workspace.scratch[0]
            counters["rated"] = counters["dead"] = 0
            tables = self.problem.tables, weights.tables, self._options, *workspace
            children = []
            while True:
                done, stored = expand(*tables, parents, float(threshold), buffer, lessons)
                children.append(_joined([buffer[:stored]], buffer[:0]))
                parents, lessons = parents[done:], lessons[done:]
                if not len(parents):
                    return Batch(children, int(counters["rated"]), int(counters["dead"]))
                if not done:
                    buffer = allocate(buffer.dtype, 4 * len(buffer))
        finally:
            self._idle.put((workspace, buffer))


def _cuts(start: int, end: int, threads: int) -> list[int]:
    """Divide a batch into ever smaller shares, so that the threads finish together."""
    cuts = [start]
    while threads > 1 and end - cuts[-1] > 2 * tuning.SMALLEST_SHARE:
        cuts.append(cuts[-1] + max(tuning.SMALLEST_SHARE, (end - cuts[-1]) // (2 * threads)))
    return [*cuts, end]


def _best_scores(scores: Array, width: int, threshold: float) -> tuple[Array, float]:
    """The best different scores, and the one just below them. Positions that will merge score the same."""
    scores = np.unique(scores)
    return (scores[-width:], float(scores[-width - 1])) if len(scores) > width else (scores, threshold)


def _above(pooled: list[Structs], threshold: float) -> list[Structs]:
    return [children.compress(children["score"] > threshold) for children in pooled]


def _joined(parts: list[Structs], empty: Structs) -> Structs:
    """As raw bytes, since NumPy would copy records field by field."""
    raw = np.dtype((np.void, empty.dtype.itemsize))
    return np.concatenate([part.view(raw) for part in (empty, *parts)]).view(empty.dtype)
