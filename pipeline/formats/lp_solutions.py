"""The solution files of CBC, GLPK and HiGHS, for a program in which variable n is the column `xn`."""

import re
from typing import NamedTuple

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted

NUMBER = r"-?[0-9]{1,20}(?:\.[0-9]{0,30})?(?:e[-+]?[0-9]{1,3})?"
CBC_ENDINGS = "Optimal|Infeasible|Integer infeasible|Unbounded|Stopped on|Status unknown"


class Dialect(NamedTuple):
    """Three patterns. `status` recognises the file, and `solved` is a status that comes with a solution."""

    status: str
    solved: str
    value: str


CBC = Dialect(
    status=rf"\A\s*((?:{CBC_ENDINGS}).*) - objective value",
    solved=r"Optimal.*|Stopped on (?!.*no integer solution).*",
    value=rf"^[* ]*[0-9]+ +x([0-9]{{1,9}}) +({NUMBER})",
)
GLPK = Dialect(
    status=r"^Non-zeros:.*\nStatus: +(.*\S)",
    solved="INTEGER (NON-)?OPTIMAL",
    value=rf"^ *[0-9]+ x([0-9]{{1,9}})[ *]+({NUMBER})",
)
HIGHS = Dialect(
    status=r"^# Primal solution values\n(\w+)",
    solved="Feasible",
    value=rf"^x([0-9]{{1,9}}) ({NUMBER})",
)
# `glpsol -w` numbers the columns in the order in which the program first names them.
GLPK_BY_POSITION = Dialect(
    status=r"^c Non-zeros:.*\nc Status: +(.*\S)",
    solved=GLPK.solved,
    value=rf"^j ([0-9]{{1,9}}) ({NUMBER})",
)


def read_lp_solution(text: str) -> set[int] | None:
    """The variables that are 1. None if the text is not such a file."""
    for dialect in (CBC, GLPK, HIGHS):
        if (ones := ones_in(text, dialect)) is not None:
            return ones
    return None


def ones_in(text: str, dialect: Dialect) -> set[int] | None:
    if not (status := re.search(dialect.status, text, re.MULTILINE)):
        return None
    if not re.fullmatch(dialect.solved, status[1]):
        raise InputError(f"the solver's output says {quoted(status[1])}, and holds no whole-number solution")
    primal, _, _ = text.partition("# Dual solution values")
    values = re.findall(dialect.value, primal, re.MULTILINE)
    return {int(number) for number, value in values if float(value) > 0.5}
