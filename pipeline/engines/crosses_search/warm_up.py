"""Compiles or loads every kernel in one go."""

from functools import cache

import numpy as np

from gridproof.encodings.grid import IDENTITY, cells_of
from gridproof.pipeline.engines.crosses_search.anneal import Chain
from gridproof.pipeline.engines.crosses_search.exchange import first_play
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.orbits import Orbits
from gridproof.pipeline.engines.crosses_search.shapes import Shapes
from gridproof.pipeline.engines.crosses_search.tree import Lane, prefixes
from gridproof.pipeline.engines.crosses_search.walk import Walker


@cache
def warm_up() -> None:
    frame = Frame(cells_of("XX"), margin=8, size_limit=1)
    chain = Chain(frame, sense=1, random_state=0, mates=())
    first_play(chain.board, frame.openings)
    chain.advance(allowance=1)
    orbits = Orbits(frame.images([IDENTITY]))
    Shapes.of(frame, orbits.add(chain.snapshot()))
    Walker.on(frame).neighbours(frame, orbits.table, np.arange(1))
    Lane(frame, prefixes(frame)).advance(allowance=10)
