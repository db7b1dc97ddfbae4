"""Tables of the exhaustive walks, and of the estimate that stands in for one."""

from statistics import median

import gridproof
from benchmarks.instances import name_of, packing
from benchmarks.measure import PEER_CUTOFF, Rows, agreed, measure, ratio

# None of these played a part in tuning the estimator or its interval.
SAMPLED_BOARDS = [("8x8", "LNPUV"), ("10x6", "ILPTY"), ("9x8", "ILNPVY"), ("12x6", "FLNTUY")]
POSITIONS, SAMPLED_SEEDS = 1_500_000, 25


def sieve() -> Rows:
    """Exhaustive searches on one thread: the sieve, beside the plain walk in the order `halves`."""
    yield ["Instance", "Result", "Sieve", "Plain walk", "CP-SAT"]
    for order, keys in [
        ("quadrants", packing("9x9", "count", pieces=list("FLNPUVY"), same_orientation=True)),
        ("priced", packing("9x8", "max-r", pieces=list("LNPUVY"))),
    ]:
        keys |= {"threads": 1, "search_mode": "exhaustive"}
        ours = measure("search", keys | {"scan_order": order}, 60)
        plain = measure("search", keys | {"scan_order": "halves"}, PEER_CUTOFF, seeds=1)
        is_count = keys["objective"] == "count"
        peers = [] if is_count else [measure("CP-SAT", keys, PEER_CUTOFF, seeds=1)]
        name = name_of(keys) + (", same orientation" if is_count else "")
        result = agreed("count" if is_count else "value", ours, plain, *peers)
        yield [name, result, ours, ratio(plain, ours), ratio(peers[0], ours) if peers else None]


def coverage() -> Rows:
    """How often the 95% interval of a sampled count holds the exact one, among the runs that give one."""
    yield ["Instance", "Exact count", "Covered", "Too low", "Median margins", "Mean estimate"]
    for board, letters in SAMPLED_BOARDS:
        keys = packing(board, "count", pieces=list(letters), engine="search", threads=1)
        exact = gridproof.build_instance(**keys, search_mode="exhaustive", time_limit=600)
        count = gridproof.solve(exact)["count"]
        keys |= {"search_mode": "heuristic", "max_positions": POSITIONS}
        runs = [gridproof.build_instance(**keys, random_seed=seed) for seed in range(SAMPLED_SEEDS)]
        estimates = [gridproof.solve(run)["estimate"] for run in runs]
        mean = sum(one["value"] for one in estimates) / len(estimates)
        estimates = [one for one in estimates if one["low"] is not None]
        covered = sum(one["low"] <= count <= one["high"] for one in estimates)
        low, high = (median(one[end] / one["value"] - 1 for one in estimates) for end in ("low", "high"))
        too_low = sum(one["high"] < count for one in estimates)
        figures = f"{count:,}", f"{covered} of {len(estimates)}", too_low, f"{low:+.0%}, {high:+.0%}"
        yield [name_of(keys), *figures, f"{mean:,.0f}"]
