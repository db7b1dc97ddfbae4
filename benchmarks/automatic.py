"""Tables of what `auto` gives a user who sets nothing."""

import math
import tempfile
from importlib.resources import files

import yaml

from benchmarks.instances import packing
from benchmarks.measure import PEER_CUTOFF, Cells, Keys, Measurement, Rows, agreed, measure, ratio, run_trial

SINGLE_ENGINES = ["search", "sat", "ilp"]
NAMES = "ABCDEFGHIJKLMNOPQRSTU"
CUTOFF = 60


def against_best_engine(auto: Measurement, singles: list[Measurement]) -> str | None:
    """The time of `auto` as a share of three times the best single engine's plus two seconds."""
    best = min(runs.seconds for runs in singles)
    return f"{auto.seconds / (3 * best + 2):.2f}" if math.isfinite(best) else None


def race(label: str, keys: Keys, field: str, peers: list[str]) -> Cells:
    """The `field` that all agree on, `auto`, each peer and each single engine, and the share of allowance."""
    yield label
    keys = keys | {"threads": 1}
    auto = measure("auto", keys, CUTOFF)
    others = [measure(other, keys, PEER_CUTOFF, seeds=1) for other in [*peers, *SINGLE_ENGINES]]
    yield from (agreed(field, auto, *others), auto, *(ratio(runs, auto) for runs in others))
    yield against_best_engine(auto, others[len(peers) :])


def many_names() -> Rows:
    """One shape under many names, which a plain search would try in every order. One thread."""
    holed = ["XXXXXXXX"] * 3 + ["XX.XXXXX"] + ["XXXXXXXX"] * 4
    one_set: Keys = {"sets": 1, "contact": "any"}
    instances = {
        "21 straight trominoes, 8x8 with a hole": packing(
            holed, pieces=dict.fromkeys(NAMES, "XXX"), **one_set
        ),
        "the most of 16 skew tetrominoes, 8x8": packing(
            "8x8", "max-pieces", pieces=dict.fromkeys(NAMES[:16], "XX./.XX"), **one_set
        ),
    }
    yield ["Instance", "Status", "auto", *SINGLE_ENGINES, "Share of allowance"]
    for name, keys in instances.items():
        yield race(name, keys, "status", [])


def empty_cache() -> Rows:
    """The starter config with no kernel compiled. The first answer is timed from the start of Python."""
    starter = yaml.safe_load(files("gridproof.pipeline.cli").joinpath("starter.yaml").read_text())
    yield ["Instance", "First answer", "With the kernels cached", "Ratio"]
    for name in ("tetrad-max", "small-max-r"):
        keys = starter["instances"][name] | {"threads": 2, "target": 0}  # any answer ends the run
        with tempfile.TemporaryDirectory() as folder:
            cold = Measurement(CUTOFF, [run_trial("auto", keys, NUMBA_CACHE_DIR=folder)])
        warm = measure("auto", keys, CUTOFF, seeds=1)
        yield [name, cold, warm, ratio(cold, warm)]


def no_target() -> Rows:
    """`min-r` on 12×12 with no `target`, until r = 4 or for 60 s, for five random seeds."""
    yield ["Random seed", "r", "Time"]
    for seed in range(1, 6):
        trial = run_trial("no target", packing("12x12", "min-r", random_seed=seed, time_limit=CUTOFF))
        yield [seed, trial.result["value"], Measurement(CUTOFF, [trial])]
