"""The prices of the plain cuts, for a search that bounds r at every position."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gridproof.encodings.grid import Cell
from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.dual.cuts import Cut, plain_cuts
from gridproof.pipeline.engines.dual.master import Master
from gridproof.pipeline.engines.dual.places import Places


class SpotPrices(NamedTuple):
    """What a piece pays for each cell that it covers, and for each vertex of those cells."""

    cells: dict[Cell, float]
    vertices: dict[Cell, float]


def spot_prices(puzzle: Packing, inward: Callable[[Iterable[Cell]], list[Cell]]) -> SpotPrices:
    """In the coordinates that `inward` gives. Vertex (x, y) is the top left corner of cell (x, y)."""
    places = Places(puzzle)
    master = Master(places)
    solution = master.solve()
    while cuts := list(plain_cuts(places, places.spread(solution.usage))):
        master.add(cuts)
        solution = master.solve()
    prices = SpotPrices(defaultdict(float), defaultdict(float))
    for cut, price in solution.prices.items():
        assert isinstance(cut, Cut)
        spots = prices.cells if len(cut.cores) == 1 else prices.vertices
        for window in places.copies(cell for _, core in cut.cores for cell in core):
            spots[max(inward(window))] += price / cut.capacity / len(places.turns)
    return prices
