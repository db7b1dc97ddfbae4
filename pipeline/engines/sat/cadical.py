"""CaDiCaL at work on one model, a few conflicts at a time."""

import os
from collections.abc import Sequence
from typing import BinaryIO

import pysolvers
from pysat.solvers import Cadical195

from gridproof.encodings.model.cnf import Cnf
from gridproof.encodings.model.constraints import Grounded, Model
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.sat import tuning


class Cadical:
    """Version 1.9.5, which refutes packings at least as fast as the later solvers in PySAT."""

    def __init__(self, model: Model, run: Run, *, keeps_proof: bool = True) -> None:
        self._cnf, self._run, self._keeps_proof = Cnf(model), run, keeps_proof
        self._solver = Cadical195(with_proof=keeps_proof)
        self._conflicts = 0
        # Simplifying halves the work on layers of rounds. Elsewhere it only makes the proof slow to check.
        has_layers = any(isinstance(constraint, Grounded) for constraint in model.constraints)
        self._solver.configure({"seed": run.settings.random_seed % 10**9, "inprocessing": int(has_layers)})
        self._add_clauses()
        self.is_tightened = False
        self.has_outgrown_limit = False

    def update(self) -> bool:
        """Take in what the model has gained, and say whether there was anything."""
        has_news = self._add_clauses()
        self.is_tightened |= has_news
        return has_news

    def solve_a_slice(
        self, assumptions: Sequence[int] = (), conflicts: int = tuning.CONFLICTS_A_SLICE
    ) -> bool | None:
        """Whether there is a solution, or None if that is still open."""
        self._solver.conf_budget(conflicts)
        outcome: bool | None = self._solver.solve_limited(list(assumptions))
        before, self._conflicts = self._conflicts, self._solver.accum_stats()["conflicts"]
        self._run.scoreboard.add_work("conflicts", self._conflicts - before)
        if self._keeps_proof:
            pysolvers.flushpr(self._solver.prfp)
            trace = self._solver.prfile
            megabytes = os.fstat(trace.fileno()).st_size / 2**20
            self.has_outgrown_limit |= megabytes > self._run.settings.proof_limit_mb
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
