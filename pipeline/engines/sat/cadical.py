"""CaDiCaL at work on one model, a few conflicts at a time."""

import os
from collections.abc import Sequence
from typing import BinaryIO

import pysolvers
from pysat.solvers import Cadical195

from gridproof.encodings.model.cnf import Cnf
from gridproof.encodings.model.constraints import Grounded, Model

CONFLICTS_A_SLICE = 2000


class Cadical:
    """`proof_limit` is in bytes; with None, no proof is written."""

    def __init__(self, model: Model, random_seed: int, proof_limit: int | None) -> None:
        self._cnf, self._proof_limit = Cnf(model), proof_limit
        self._solver = Cadical195(with_proof=proof_limit is not None)
        # Simplifying halves the work on layers of rounds. Elsewhere it only makes the proof slow to check.
        has_layers = any(isinstance(constraint, Grounded) for constraint in model.constraints)
        self._solver.configure({"seed": random_seed % 10**9, "inprocessing": int(has_layers)})
        self._add_clauses()
        self.is_tightened = False
        self.has_outgrown_limit = False

    def update(self) -> bool:
        """Take in what the model has gained, and say whether there was anything."""
        has_news = self._add_clauses()
        self.is_tightened |= has_news
        return has_news

    def solve_a_slice(self, assumptions: Sequence[int] = ()) -> bool | None:
        """Whether there is a solution, or None if that is still open."""
        self._solver.conf_budget(CONFLICTS_A_SLICE)
        outcome: bool | None = self._solver.solve_limited(list(assumptions))
        if self._proof_limit is not None:
            pysolvers.flushpr(self._solver.prfp)
            trace = self._solver.prfile
            self.has_outgrown_limit |= os.fstat(trace.fileno()).st_size > self._proof_limit
            if self.has_outgrown_limit or self.is_tightened:
                # The trace cannot be switched off, so it is thrown away as it comes. That of a tightened
                # solver refutes no formula that the query alone would rebuild.
                trace.truncate(0)
                os.lseek(trace.fileno(), 0, os.SEEK_SET)
        return outcome

    def true_variables(self) -> set[int]:
        return {literal for literal in self._solver.get_model() if literal > 0}

    def proof(self) -> BinaryIO:
        """The trace, in binary DRAT. PySAT's own `get_proof` would hold it all in memory, as strings."""
        trace: BinaryIO = self._solver.prfile
        trace.seek(0)
        return trace

    def _add_clauses(self) -> bool:
        has_news = False
        for clause in self._cnf.new_clauses():
            self._solver.add_clause(clause)
            has_news = True
        return has_news
