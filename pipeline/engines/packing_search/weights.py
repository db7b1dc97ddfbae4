"""The weights that rate positions: a prior, the objective's rewards, and what a run learns on top."""

from pathlib import Path

import numpy as np
from threadpoolctl import ThreadpoolController

from gridproof.encodings.grid import normalised
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.pieces import PENTOMINOES
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.bitboards import Array
from gridproof.pipeline.engines.packing_search.kernels import rating as feature
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    GENERAL_FEATURES,
    HIDDEN,
    LETTER_FEATURES,
    MAX_DEPTH,
    NO_CHILDREN,
    RATING,
    TABLE_SIZE,
    allocate,
)
from gridproof.pipeline.engines.packing_search.problem import Problem

Network = dict[str, Array]
"""`inputs` and `bias` give the hidden units; `output` weighs those, then the features."""

NETWORK_FILE = Path(__file__).with_name("network.npz")
NETWORK_FEATURES = GENERAL_FEATURES + LETTER_FEATURES * len(PENTOMINOES)
NETWORK_SLOTS = {
    shape: slot for slot, piece in enumerate(PENTOMINOES.values()) for shape in SQUARE.orientations(piece)
}

# NumPy's matrix products would otherwise use every core, whatever `threads` says.
BLAS = ThreadpoolController()


def shipped_network(problem: Problem) -> Network | None:
    """The network, if the puzzle is of the kind that it was trained on: two sets of different pentominoes."""
    puzzle = problem.puzzle
    slots = {NETWORK_SLOTS.get(normalised(shape)) for shape in puzzle.shapes.values()} - {None}
    is_familiar = puzzle.has_twins and puzzle.contact == "none" and len(slots) == len(puzzle.shapes)
    if not is_familiar or problem.rules["empty_cells"] > tuning.MOST_EMPTY_CELLS:
        return None
    with np.load(NETWORK_FILE) as arrays:
        return dict(arrays)


def plain_prior(problem: Problem, features: int) -> Array:
    """Spare room and many places are good, and twins that wait are bad."""
    weights = np.zeros(features)
    weights[feature.CELL_SLACK] = 0.3
    for at in (feature.FIRST_SET, feature.FIRST_SET + feature.SET_FEATURES):
        if problem.puzzle.contact == "any":
            weights[at + feature.EDGES] = -0.3
        else:
            weights[at + feature.VERTEX_SLACK], weights[at + feature.LOG_VERTEX_SLACK] = 0.3, 2
        weights[at + feature.LOG_PLACES], weights[at + feature.WEAK_CELLS] = 0.5, -0.1
        weights[at + feature.WAITING] = -float(problem.rules["has_twin_rules"])
    weights[feature.ROOT_UNSPENT] = 1
    return np.concatenate([np.zeros(HIDDEN), weights])


def teaches(totals: Array) -> bool:
    return bool((totals > NO_CHILDREN / 2).sum() >= tuning.FEWEST_WITH_CHILDREN)


def judge(ratings: Array, totals: Array) -> tuple[Array, Array]:
    """How much each position of a layer matters, and how far its rating should rise. Layers are rows.

    A childless position's total is minus infinity, so the rating aims at the logarithm of the mean of
    exp(tuning.TEMPER · total), not at the mean total. Hopeless positions count for little: otherwise the fit
    spends itself on how hopeless they are.
    """
    middle = np.median(ratings, axis=-1, keepdims=True)
    importance = np.exp(np.minimum(ratings - middle, 0) / tuning.HOPE) + 0.01
    share = importance / importance.sum(axis=-1, keepdims=True)
    surprise = totals - ratings
    odds = np.exp(tuning.TEMPER * (surprise - surprise.max(axis=-1, keepdims=True)))
    for _ in range(3):
        odds = np.minimum(odds / (share * odds).sum(axis=-1, keepdims=True), tuning.LONGEST_ODDS)
    return importance, (odds - (share * odds).sum(axis=-1, keepdims=True)) / tuning.TEMPER


class Weights:
    """One vector for each layer, over the hidden units and then the features."""

    def __init__(self, problem: Problem, network: Network | None) -> None:
        self.tables = allocate(RATING)
        self.rating = rating = self.tables[0]
        self.last_layer = int(problem.rules["pieces"])
        letters = problem.bitboards.letters
        rating["log_of"] = np.log1p(np.arange(TABLE_SIZE))
        rating["inverse_of"] = 1 / np.arange(TABLE_SIZE).clip(1)
        if network is None:
            rating["features"] = GENERAL_FEATURES + LETTER_FEATURES * len(letters)
            rating["feature_slot"][: len(letters)] = range(len(letters))
            prior = plain_prior(problem, rating["features"])
        else:
            shapes = [normalised(problem.puzzle.shapes[letter]) for letter in letters]
            rating["features"], rating["uses_network"] = NETWORK_FEATURES, True
            rating["feature_slot"][: len(letters)] = [NETWORK_SLOTS[shape] for shape in shapes]
            rating["network"][:NETWORK_FEATURES], rating["bias"] = network["inputs"], network["bias"]
            prior = network["output"]
        self.prior = np.tile(prior, (MAX_DEPTH, 1))
        self.prior[self.last_layer] = 0
        self.learnt = np.zeros_like(self.prior)
        self.reward({})

    @property
    def columns(self) -> int:
        return int(self.prior.shape[1])

    def reward(self, rewards: dict[int, float]) -> None:
        """Add so much to the rating for each unit of these features."""
        self.prior[:, HIDDEN : HIDDEN + feature.REWARDS] = [rewards.get(n, 0) for n in range(feature.REWARDS)]
        self.rating["rates_promise"] = feature.R in rewards
        self.rating["rates_region"] = feature.DEAD_REGION in rewards or feature.REGION_BOUND in rewards
        self._publish()

    def trust_places(self) -> None:
        """Rate by the product of the pieces' numbers of places, which is nearly right on a roomy board."""
        self.prior[:] = 0
        for at in (feature.FIRST_SET, feature.FIRST_SET + feature.SET_FEATURES):
            self.prior[: self.last_layer, HIDDEN + at + feature.LOG_PLACES] = 1
        self._publish()

    def refit(self, layer: int, lessons: Array) -> None:
        """Fit one layer to its children's ratings, by ridge regression toward the prior."""
        inputs, totals = lessons[:, :-1].astype(np.float64), lessons[:, -1].astype(np.float64)
        if teaches(totals):
            with BLAS.limit(limits=1):
                self._fit(layer, inputs, totals)

    def _fit(self, layer: int, inputs: Array, totals: Array) -> None:
        for _ in range(3):
            learnt = inputs @ self.learnt[layer]
            importance, shortfall = judge(inputs @ self.prior[layer] + learnt, totals)
            centred = inputs - importance @ inputs / importance.sum()
            weighted = centred.T * importance
            gram = weighted @ centred
            gram += tuning.RIDGE * np.diag(gram.diagonal() / importance.sum() + 0.01)
            self.learnt[layer] = np.linalg.solve(gram, weighted @ (learnt + shortfall))
        self._publish()

    def _publish(self) -> None:
        weights = self.prior + self.learnt
        self.rating["hidden_weights"] = weights[:, :HIDDEN]
        self.rating["feature_weights"][:, : self.columns - HIDDEN] = weights[:, HIDDEN:]
