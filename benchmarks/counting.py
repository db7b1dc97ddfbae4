"""Tables of counting and listing, on one thread."""

from string import ascii_uppercase

from benchmarks.instances import packing
from benchmarks.measure import PEER_CUTOFF, Cells, Keys, Measurement, Rows, agreed, measure, ratio
from gridproof.encodings.grid import picture_of
from gridproof.encodings.packing.pieces import PENTOMINOES, TETROMINOES

CUTOFF = 60
VISITING_PEERS = ["xcover", "miniexact"]
MOST_VISITED = 10**7


def _count(board: str | list[str], **keys: object) -> Keys:
    return packing(board, "count", **{"sets": 1, "contact": "any", "threads": 1} | keys)


def _any_tiling(board: str, pieces: str) -> Keys:
    return _count(board, pieces=pieces, copies="any", cover="all")


def _pentominoes(letters: str, **others: str) -> dict[str, object]:
    return {**{letter: picture_of(dict.fromkeys(PENTOMINOES[letter], "X")) for letter in letters}, **others}


PENTOMINO_BOX = _count("10x6")
TUNED_ON = {
    "pentominoes, 10x6": PENTOMINO_BOX,
    "Lonpos, 11x5": _count(
        "11x5", pieces=_pentominoes("PLYNVWUX", A="XXX/X..", B="XXXX", C="XX/XX", D="XX/X.")
    ),
    "IQ Puzzler, 11x5": _count(
        "11x5", pieces=_pentominoes("NPFWYVLU", A="XX./.XX", B="XXX/.X.", C="XXX/X..", D="XX/X.")
    ),
    "one-sided pentominoes, 18x5": _count("18x5", pieces="one-sided-pentominoes"),
    "five ships, 10x10": _count(
        "10x10", pieces={"A": "XXXXX", "B": "XXXX", "C": "XXX", "D": "XXX", "E": "XX"}
    ),
    "any tetrominoes, 8x8": _any_tiling("8x8", "tetrominoes"),
    "dominoes, 12x12": _any_tiling("12x12", "dominoes"),
}
SMALL_PIECES = {f"{name}4": picture_of(dict.fromkeys(shape, "X")) for name, shape in TETROMINOES.items()}
NOT_TUNED_ON = {
    "pentominoes, 8x8 without its corners": _count([".XXXXXX.", *["XXXXXXXX"] * 6, ".XXXXXX."]),
    "six pentominoes and the tetrominoes, 10x5": _count("10x5", pieces=_pentominoes("FLNPTY") | SMALL_PIECES),
    "pentominoes and tetrominoes, 20x4": _count("20x4", pieces=_pentominoes("FILNPTUVWXYZ") | SMALL_PIECES),
    "any trominoes, 9x9": _any_tiling("9x9", "trominoes"),
    "any pentominoes, 10x6": _any_tiling("10x6", "pentominoes"),
}
BEDLAM = (
    "010 100 110 120 210, 000 010 011 020 110, 000 010 020 120 121, 000 100 010 020 021, "
    "000 010 110 120 220, 000 010 110 120 210, 000 010 020 110 111, 000 010 020 100 001, "
    "000 010 011 021 100, 000 010 020 021 110, 000 010 011 021 110, 000 010 011 111 121, 000 010 100 101"
)
BEDLAM_PIECES = {
    name: [list(map(int, cell)) for cell in piece.split()]
    for name, piece in zip(ascii_uppercase, BEDLAM.split(","), strict=False)
}
OTHER_LATTICES = {
    "Soma, 3x3x3": _count("3x3x3", pieces="soma"),
    "pentominoes, 3x4x5": _count("3x4x5"),
    "Bedlam, 4x4x4": _count("4x4x4", pieces=BEDLAM_PIECES),
    "25 N pentacubes, 5x5x5": _count("5x5x5", pieces=["N"], copies=25),
    "hexiamonds, a rhombus": _count(["." * (6 - row) + "X" * 12 for row in range(6)], pieces="hexiamonds"),
}


def counts() -> Rows:
    """The instances that the counter was developed on. A peer's figure is its time over that of `auto`."""
    return _race(TUNED_ON)


def other_counts() -> Rows:
    """Piece sets that played no part in tuning."""
    return _race(NOT_TUNED_ON)


def other_lattices() -> Rows:
    """Cubes and triangles. Bedlam, the N pentacubes and 3×4×5 were used in tuning."""
    return _race(OTHER_LATTICES)


def _race(instances: dict[str, Keys]) -> Rows:
    yield ["Instance", "Count", "Distinct", "auto", "memo", *VISITING_PEERS]
    for name, keys in instances.items():
        yield _counted(name, keys)


def _counted(name: str, keys: Keys) -> Cells:
    yield name
    ours = measure("auto", keys, CUTOFF)
    names = ["memo"] if name not in OTHER_LATTICES else []
    if "copies" not in keys and (agreed("count", ours) or MOST_VISITED) < MOST_VISITED:
        names += VISITING_PEERS
    peers = {peer: measure(peer, keys, PEER_CUTOFF, seeds=1) for peer in names}
    for figure in agreed("count", ours, *peers.values()), agreed("count_distinct", ours):
        yield figure and f"{figure:,}"
    yield ours
    yield from (ratio(peers[peer], ours) if peer in peers else None for peer in ("memo", *VISITING_PEERS))


def listing() -> Rows:
    """Writing the distinct pentomino tilings of 10×6 to a file. The peer only visits them."""
    ours, peer = measure("list", PENTOMINO_BOX, CUTOFF), measure("miniexact", PENTOMINO_BOX, CUTOFF, seeds=1)
    yield ["Listed", "list", "miniexact"]
    yield [agreed("count_distinct", ours), ours, ratio(peer, ours)]


def growth() -> Rows:
    """The same question on ten times the cells, with `search`. The times are without start-up."""
    kings = {"pieces": {"K": "X"}, "copies": "any", "contact": "none"}
    find = {"objective": "any", "pieces": "tetrominoes"}
    yield ["Question", "Board", "Time", "Ten times the board", "Time", "Growth"]
    for name, small, large in [
        ("count domino tilings", _any_tiling("25x12", "dominoes"), _any_tiling("250x12", "dominoes")),
        ("count tetromino tilings", _any_tiling("20x6", "tetrominoes"), _any_tiling("200x6", "tetrominoes")),
        ("count layouts of kings", _count("20x12", **kings), _count("200x12", **kings)),
        (
            "tile with equally many of each tetromino",
            _count("10x8", copies=4) | find,
            _count("40x20", copies=40) | find,
        ),
    ]:
        before, after = (measure("search", keys, 10, seeds=1) for keys in (small, large))
        growth = f"{_seconds(after) / _seconds(before):.0f}×" if before.done and after.done else None
        yield [
            name,
            small["board"],
            _without_start_up(before),
            large["board"],
            _without_start_up(after),
            growth,
        ]


def _seconds(runs: Measurement) -> float:
    return runs.median(lambda trial: trial.result["searching_seconds"])


def _without_start_up(runs: Measurement) -> str:
    return f"{_seconds(runs):.2f} s" if len(runs.done) == len(runs.trials) else f"> {runs.cutoff:.0f} s"
