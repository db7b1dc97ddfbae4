"""Stored proofs are checked against a rebuilt formula, so no upgrade of a library may change one."""

import hashlib

from gridproof.encodings.model.cnf import Cnf, dimacs_lines
from gridproof.encodings.model.constraints import Model, Rung, Total

RELEASED_SHA256 = "380e64e5fb3dfd93c264a6dae73e6e23e401832142efcbe9a976d648434a0c1c"


def test_the_counter_and_the_adder_give_the_released_clauses():
    model = Model()
    unless, *others = model.variables("x", "x", range(40)).values()
    model.at_most_one([x if x % 3 else -x for x in others[:14]])
    model.at_least(Total([[Rung(37 * x * x, x if x % 4 else -x)] for x in others[1:]]), 300_000, unless)
    clauses = list(Cnf(model).new_clauses())
    assert {"seen", "digit"} <= model.groups.keys()
    assert hashlib.sha256("".join(dimacs_lines(model.size, clauses)).encode()).hexdigest() == RELEASED_SHA256
