"""Train the shipped rating network from nothing. Run it with `python -m benchmarks.training`.

Each round runs a narrow beam on a random board under a random limit, and moves the network's rating of each
position toward what it makes of that position's children. It never sees a stored layout.
"""

import argparse
import sys
from collections import deque
from collections.abc import Generator
from itertools import product
from pathlib import Path
from typing import TypeVar

import numpy as np

from gridproof.encodings.packing import Packing, PieceSet
from gridproof.encodings.packing.pieces import PENTOMINOES
from gridproof.pipeline.engines.packing_search.beam import Beam, Plan
from gridproof.pipeline.engines.packing_search.bitboards import Array
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.kernels.rating import REWARDS
from gridproof.pipeline.engines.packing_search.kernels.structs import HIDDEN
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.weights import (
    NETWORK_FEATURES,
    NETWORK_FILE,
    Network,
    Weights,
    judge,
    plain_prior,
    teaches,
)
from gridproof.pipeline.engines.threads import ThreadPool

Outcome = TypeVar("Outcome")

BOARDS = [(12, 12)] * 7 + [(11, 13), (12, 13), (12, 13), (13, 13), (10, 15), (11, 14), (13, 14)]
R_LIMITS = [None, None, 0, 2, 4, 4, 4, 4, 8, 8, 16, 40]
SCAN_ORDERS = ["halves", "halves", "halves", "rows", "diagonals"]
FIRST_WIDTH, LAST_WIDTH, EXAMPLES = 300, 2000, 500
LAYERS_PER_BATCH, ROWS_PER_LAYER, BATCHES_PER_ROUND = 8, 192, 100


class Learner:
    """One hidden layer beside a linear term, on standardised features, trained with Adam."""

    def __init__(self, features: Array, prior: Array, random: np.random.Generator) -> None:
        self.random = random
        self.mean, self.scale = features.mean(axis=0), 1 / (features.std(axis=0) + 0.5)
        self.scale[:REWARDS] = 0
        start = {
            "inputs": random.normal(0, NETWORK_FEATURES**-0.5, (NETWORK_FEATURES, HIDDEN)),
            "bias": np.zeros(HIDDEN),
            "hidden": np.zeros(HIDDEN),
            "linear": prior * (features.std(axis=0) + 0.5),
        }
        self.values = {name: value.astype(np.float32) for name, value in start.items()}
        self.momentum = {name: np.zeros_like(value) for name, value in self.values.items()}
        self.variance = {name: np.full_like(value, 0.01) for name, value in self.values.items()}

    def network(self) -> Network:
        inputs = self.values["inputs"] * self.scale[:, None]
        output = np.concatenate([self.values["hidden"], self.values["linear"] * self.scale])
        return {"inputs": inputs, "bias": self.values["bias"] - self.mean @ inputs, "output": output}

    def learn(self, layers: deque[Array], rate: float) -> float:
        """One step. Returns the mean squared shortfall."""
        chosen = [layers[index] for index in self.random.integers(len(layers), size=LAYERS_PER_BATCH)]
        lessons = np.concatenate(
            [rows[self.random.integers(len(rows), size=ROWS_PER_LAYER)] for rows in chosen]
        )
        inputs, totals = (lessons[:, :-1] - self.mean) * self.scale, lessons[:, -1].reshape(len(chosen), -1)
        hidden = np.maximum(inputs @ self.values["inputs"] + self.values["bias"], 0)
        ratings = hidden @ self.values["hidden"] + inputs @ self.values["linear"]
        importance, shortfall = judge(ratings.reshape(totals.shape), totals)
        slope = -(importance * shortfall).ravel() / len(lessons)
        back = np.outer(slope, self.values["hidden"]) * (hidden > 0)
        gradients = {
            "inputs": inputs.T @ back,
            "bias": back.sum(axis=0),
            "hidden": slope @ hidden,
            "linear": slope @ inputs,
        }
        for name, gradient in gradients.items():
            self.momentum[name] += 0.1 * (gradient - self.momentum[name])
            self.variance[name] += 0.005 * (gradient**2 - self.variance[name])
            self.values[name] -= rate * self.momentum[name] / (np.sqrt(self.variance[name]) + 1e-6)
        return float(np.average(shortfall**2, weights=importance))


def random_problem(random: np.random.Generator) -> Problem:
    width, height = BOARDS[random.integers(len(BOARDS))]
    board = frozenset(product(range(width), range(height)))
    kind = random.choice(["limited", "central", "aligned"], p=[0.84, 0.12, 0.04])
    puzzle = Packing(
        "any",
        (width, height),
        board,
        (PieceSet(PENTOMINOES),) * 2,
        symmetry="central" if kind == "central" else "none",
        same_orientation=kind == "aligned",
        r_at_most=R_LIMITS[random.integers(len(R_LIMITS))] if kind == "limited" else None,
    )
    return Problem(puzzle, str(random.choice(["diagonals", "corners"] if kind == "central" else SCAN_ORDERS)))


def finish(work: Generator[None, None, Outcome]) -> Outcome:
    while True:
        try:
            next(work)
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome


def train(rounds: int, seed: int, threads: int, out: Path) -> None:
    random, pool = np.random.default_rng(seed), ThreadPool(threads)
    layers: deque[Array] = deque()
    learner = None
    for number in range(rounds):
        problem, progress = random_problem(random), number / rounds
        weights = Weights(problem, learner.network() if learner else None)
        beam = Beam(problem, pool, PositionCounter(), int(random.integers(2**32)))
        plan = Plan(int(FIRST_WIDTH + (LAST_WIDTH - FIRST_WIDTH) * progress**2), noise=0.6, examples=EXAMPLES)
        outcome = finish(beam.sweep(weights, plan))
        for examples in outcome.examples:
            lessons = finish(beam.lessons(weights, examples))
            if teaches(lessons[:, -1]):
                layers.append(lessons[:, HIDDEN:].copy())
        while len(layers) > 100 + 3 * number:
            layers.popleft()
        if number < 4:
            continue
        if learner is None:
            prior = plain_prior(problem, NETWORK_FEATURES)[HIDDEN:]
            learner = Learner(np.concatenate([lessons[:, :-1] for lessons in layers]), prior, random)
        rate = 0.004 * (1.03 - progress)
        loss = np.mean([learner.learn(layers, rate) for _ in range(BATCHES_PER_ROUND)])
        np.savez(out, allow_pickle=False, **learner.network())
        puzzle = problem.puzzle
        print(
            f"round {number}: {puzzle.width}x{puzzle.height}, symmetry {puzzle.symmetry}, "
            f"r at most {puzzle.r_at_most}: {outcome.deepest['depth'][0]} pieces, loss {loss:.3f}",
            file=sys.stderr,
        )
    pool.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the packing search's rating network.")
    parser.add_argument("--rounds", type=int, default=150)
    parser.add_argument("--random-seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--out", type=Path, default=NETWORK_FILE)
    arguments = parser.parse_args()
    train(arguments.rounds, arguments.random_seed, arguments.threads, arguments.out)
