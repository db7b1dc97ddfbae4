"""Tables of the searches by themselves."""

from benchmarks.instances import crosses, packing
from benchmarks.measure import Measurement, Rows, agreed, measure

NEAR_SQUARES = ["14x10", "13x11", "15x10", "14x11", "13x12", "16x10", "15x11", "14x12", "13x13"]
ROOM_FOR_ZERO = 150  # cells


def records() -> Rows:
    """From nothing to a record on 12×12, with `auto`."""
    yield ["Goal", "Time", "Positions"]
    for goal, keys, cutoff in [
        ("r ≤ 4", packing("12x12", "min-r", target=4), 60),
        ("r ≥ 1267", packing("12x12", "max-r", target=1267), 60),
        ("free region ≥ 18", packing("12x12", "max-free-region", target=18), 60),
    ]:
        runs = measure("auto", keys, cutoff)
        yield [goal, runs, _positions(runs)]


def boards() -> Rows:
    """Both pentomino sets on other boards, with `auto`. One random seed."""
    yield ["Board", "A layout", "r = 0"]
    for board in NEAR_SQUARES:
        width, height = map(int, board.split("x"))
        has_room = width * height >= ROOM_FOR_ZERO
        first = measure("auto", packing(board), 20, seeds=1)
        yield [board, first, measure("auto", packing(board, "min-r"), 20, seeds=1) if has_room else "not run"]


def beam() -> Rows:
    """One pass of the beam, 20,000 wide, on 12×12 under r ≤ 4. The time is that of the pass alone."""
    yield ["Threads", "Time", "Memory", "Positions", "Positions a second", "Against one thread"]
    rates = []
    for threads in (1, 2):
        keys = packing("12x12", r_at_most=4, scan_order="around", beam_width=20_000, threads=threads)
        runs = measure("one pass", keys, 600)
        seconds = runs.median(lambda trial: trial.result["pass_seconds"])
        rates.append(runs.median(lambda trial: trial.result["positions"] / trial.result["pass_seconds"]))
        memory, rate = f"{runs.megabytes:.0f} MB", f"{rates[-1] / 1e6:.2f} million"
        yield [threads, f"{seconds:.2f} s", memory, _positions(runs), rate, f"{rates[-1] / rates[0]:.2f}×"]


def two_tetrads() -> Rows:
    """The two tetrads, proven, with `auto`."""
    yield ["Objective", "Optimum", "Median", "Positions"]
    for objective in ("max-crosses", "min-crosses"):
        runs = measure("auto", crosses("XX..XX/XX..XX", objective), 60)
        yield [objective, agreed("value", runs), runs, _positions(runs)]


def _positions(runs: Measurement) -> str:
    return f"{runs.median(lambda trial: trial.result['positions']) / 1e6:.1f} million"
