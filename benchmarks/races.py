"""Tables of gridproof beside its peers. Each function yields the heading row, then the others."""

from collections.abc import Iterator

from benchmarks.instances import SMALL_BOARDS, half_given, name_of, packing
from benchmarks.measure import Keys, agreed, measure

Rows = Iterator[list[object]]
SHORT_CUTOFF = 10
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
    """A first layout on 12×12. CP-SAT is cut off at 100 times our time."""
    keys = packing("12x12")
    ours = measure("auto", keys, 60)
    yield ["auto", "CP-SAT", "sat", "ilp"]
    peer = measure("CP-SAT", keys, 100 * ours.seconds)
    yield [ours, peer, *(measure(engine, keys, SHORT_CUTOFF) for engine in ("sat", "ilp"))]


def tilings() -> Rows:
    """All tilings of 10×6 with the pentominoes, up to symmetry, on one thread."""
    contenders = ["auto", "xcover", "miniexact"]
    keys = packing("10x6", "count", sets=1, contact="any", threads=1)
    measure("xcover", keys, 60, seeds=1)  # it compiles itself on its first run
    measurements = [measure(contender, keys, 60) for contender in contenders]
    yield ["Tilings", *contenders]
    yield [agreed("count_distinct", *measurements), *measurements]


def optima() -> Rows:
    """Small and medium instances, to the proven optimum. `sat` then checks its proof, until the cut-off."""
    contenders = ["auto", "CP-SAT", "sat", "ilp"]
    objectives = ("min-r", "max-r")
    instances = [
        *(packing(board, goal, pieces=pieces) for board, pieces in SMALL_BOARDS for goal in objectives),
        packing("8x8", "min-r", pieces=list("FLTUX")),
        packing("9x8", "max-r", pieces=list("FLPTWX")),
        *(half_given("the lower half", goal) for goal in objectives),
    ]
    yield ["Instance", "Optimum", *contenders]
    for keys in instances:
        ours = measure("auto", keys, 60)
        cutoff = min(max(SHORT_CUTOFF, 2 * ours.seconds), 60)
        measurements = [ours, *(measure(peer, keys, cutoff) for peer in contenders[1:])]
        yield [name_of(keys), agreed("value", *measurements), *measurements]


def other_pieces() -> Rows:
    """A first layout with piece sets that played no part in training or tuning."""
    instances: dict[str, Keys] = {
        "11x11, eight hexominoes": packing("11x11", pieces=HEXOMINOES),
        "11x11, the pentominoes but I and X": packing("11x11", pieces=list("FLNPTUVWYZ")),
        "13x13, pentominoes, not flipped, same orientation": packing(
            "13x13", turns="rotate", same_orientation=True
        ),
    }
    yield ["Instance", "auto", "CP-SAT"]
    for name, keys in instances.items():
        yield [name, *(measure(contender, keys, 20) for contender in ("auto", "CP-SAT"))]
