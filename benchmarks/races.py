"""Tables of gridproof beside its peers. Each function yields the heading row, then the others."""

from benchmarks.automatic import CUTOFF, SINGLE_ENGINES, race
from benchmarks.instances import half_given, name_of, packing
from benchmarks.measure import PEER_CUTOFF, Keys, Rows, measure, ratio

HEXOMINOES = {
    "A": "XXX/XXX",
    "B": "XXXXX/X....",
    "C": "XXXX/X..X",
    "D": "XXXX/.XX.",
    "E": "XXX../..XXX",
    "G": "XXXX/.X../.X..",
    "H": "X../XX./XXX",
    "J": "XX../.XX./..XX",
}


def first_layout() -> Rows:
    """A first layout on 12×12, on one thread."""
    yield ["Board", "Status", "auto", "CP-SAT", *SINGLE_ENGINES, "Share of allowance"]
    yield race("12x12", packing("12x12"), "status", ["CP-SAT"])


def optima() -> Rows:
    """To the proven optimum, on one thread. `sat` then checks its proof, until the cut-off."""
    instances = [
        packing("6x6", "max-r", pieces=list("LPU")),
        packing("7x7", "min-r", pieces=list("LPTU")),
        packing("9x8", "max-r", pieces=list("FLPTWX")),
        half_given("the lower half", "min-r"),
    ]
    yield ["Instance", "Optimum", "auto", "CP-SAT", *SINGLE_ENGINES, "Share of allowance"]
    for keys in instances:
        yield race(name_of(keys), keys, "value", ["CP-SAT"])


def other_pieces() -> Rows:
    """A first layout with piece sets that played no part in training or tuning, on one thread."""
    instances: dict[str, Keys] = {
        "11x11, eight hexominoes": packing("11x11", pieces=HEXOMINOES),
        "11x11, the pentominoes but I and X": packing("11x11", pieces=list("FLNPTUVWYZ")),
        "13x13, pentominoes, not flipped, same orientation": packing(
            "13x13", turns="rotate", same_orientation=True
        ),
    }
    yield ["Instance", "auto", "CP-SAT"]
    for name, keys in instances.items():
        keys = keys | {"threads": 1}
        ours = measure("auto", keys, CUTOFF)
        yield [name, ours, ratio(measure("CP-SAT", keys, PEER_CUTOFF, seeds=1), ours)]
