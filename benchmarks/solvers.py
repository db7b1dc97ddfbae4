"""Tables of SAT and ILP at work, on one thread."""

from random import Random
from statistics import median_high
from string import ascii_uppercase

from benchmarks.automatic import SINGLE_ENGINES, race
from benchmarks.instances import packing
from benchmarks.measure import Cells, Keys, Measurement, Rows, measure
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.pieces import polyforms
from gridproof.pipeline.results.wording import status_word

ONE_SET: Keys = {"sets": 1, "contact": "any"}
PI = "314159265358979323846264338327950288419716939937510582097494459230781640628620899"
COLUMNS: list[object] = ["Instance and engine", "Limit", "Seeds", "Outcome", "Time", "CP-SAT", "Its time"]


def full_size() -> Rows:
    """Hard packings, on one thread. Both pentomino sets are meant where no pieces are named."""
    most_v = packing("16x16", "max-pieces", pieces=["V"], copies="any", target=49, **ONE_SET)
    y_hexominoes = packing("24x23", pieces={"Y": "XXXXX/.X..."}, copies=92, **ONE_SET)
    shapes = [shape for size in range(1, 6) for shape in polyforms(SQUARE, size)]
    up_to_five = {name: sorted(shape) for name, shape in zip(ascii_uppercase, shapes, strict=False)}
    two_sets = packing("14x13", pieces=up_to_five, contact="corners")
    yield COLUMNS
    for name, keys, engines, limit in [
        ("13x13, min-r", packing("13x13", "min-r"), ("sat", "ilp"), 120),
        ("13x13, max-r", packing("13x13", "max-r"), ("sat", "auto"), 300),
        ("12x12, min-r", packing("12x12", "min-r"), ("sat",), 600),
        ("16x16, most V pentominoes, up to 49", most_v, ("auto",), 60),
        ("15x14, the hexominoes", packing("15x14", pieces="hexominoes", **ONE_SET), ("auto",), 60),
        ("14x13, two sets of up to five cells", two_sets, ("auto",), 300),
        ("24x23, Y hexominoes", y_hexominoes, ("auto",), 300),
    ]:
        for engine in engines:
            yield _beside_cp_sat(name, keys, engine, limit, has_peer=engine == engines[0])


def setters_rules() -> Rows:
    """Blocking and fences, on one thread."""
    blocking = ONE_SET | {"objective": "min-pieces", "copies": "any"}
    yield COLUMNS
    for name, keys, limit in [
        ("8x8, blocking dominoes", packing("8x8", pieces={"D": "XX"}, blocks="rest", **blocking), 60),
        (
            "8x8, no room for a pentomino",
            packing("8x8", pieces={"M": "X"}, blocks="pentominoes", **blocking),
            300,
        ),
        ("7x7, tetromino fence", packing("7x7", "max-enclosed", pieces="tetrominoes", **ONE_SET), 60),
        ("18x18, pentomino fence", packing("18x18", "max-enclosed", **ONE_SET), 300),
    ]:
        yield _beside_cp_sat(name, keys, "auto", limit)


def scored() -> Rows:
    """Points on the cells, to the proven optimum on one thread. The first two rows were used in tuning."""
    digits = [" ".join(PI[start : start + 9]) for start in range(0, 81, 9)]
    optional: Keys = {"sets": 1, "copies": [0, 1]}
    instances = {
        "9x9, pentominoes apart": _scored(9, 9, -5, **optional) | {"points": digits},
        "10x7, pentominoes apart": _scored(10, 7, -2, **optional),
        "8x8, pentominoes at corners": _scored(8, 8, -8, contact="corners", **optional),
        "9x7, pentominoes, points from -6": _scored(9, 7, 0, lowest=-6, contact="any", **optional),
        "11x11, any tetrominoes apart": _scored(11, 11, -4, pieces="tetrominoes", sets=1, copies="any"),
        "9x6, pentominoes apart, points from -3": _scored(9, 6, 0, lowest=-3, **optional),
        "7x7, two sets of tetrominoes": _scored(7, 7, -6, pieces="tetrominoes", copies=[0, 1]),
    }
    yield ["Instance", "Optimum", "auto", "CP-SAT", *SINGLE_ENGINES, "Share of allowance"]
    for name, keys in instances.items():
        yield race(name, keys, "value", ["CP-SAT"])


def _scored(width: int, height: int, each_piece: int, lowest: int = 0, **keys: object) -> Keys:
    random = Random(width * height)
    points = [" ".join(str(random.randint(lowest, 9)) for _ in range(width)) for _ in range(height)]
    score = {"points": 1, "pieces": each_piece}
    return packing(f"{width}x{height}", "max-score", score=score, points=points, **keys)


def _beside_cp_sat(name: str, keys: Keys, engine: str, limit: int, *, has_peer: bool = True) -> Cells:
    yield f"{name}, {engine}"
    ours = measure(engine, keys | {"threads": 1}, limit)
    yield from (f"{limit} s", len(ours.trials), _outcome(ours, keys), ours)
    peer = measure("CP-SAT", keys | {"threads": 1}, limit, seeds=1) if has_peer else None
    yield from (peer and _outcome(peer, keys), peer)


def _outcome(runs: Measurement, keys: Keys) -> str:
    """That of the median trial. Of two in the middle, the worse counts."""
    worse = 1 if keys["objective"].startswith("min") else -1
    _, _, _, outcome = median_high(
        (
            result["status"] == "unknown",
            worse * (result.get("value") or 0),
            result["status"] == "feasible",
            _in_words(result),
        )
        for result in (trial.result for trial in runs.trials)
    )
    return outcome


def _in_words(result: Keys) -> str:
    word = status_word({"count": None, "value": None} | result)
    return word if result.get("value") is None else f"{result['value']}, {word}"
