"""An instance as a file for a stand-alone solver, and that solver's model as an answer."""

import json
import re
import tempfile
import textwrap
from collections.abc import Iterable, Iterator, Set
from itertools import groupby
from pathlib import Path

from gridproof.encodings.model.cnf import Cnf, dimacs_lines
from gridproof.encodings.model.constraints import FALSE, Model, ModelTooLargeError
from gridproof.encodings.model.encoding import Encoding, Horizon, Query
from gridproof.encodings.packing import Placement
from gridproof.encodings.packing.model import PackingEncoding
from gridproof.encodings.puzzle import MAXIMISE, Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.puzzles import encode
from gridproof.pipeline.verify import check

# A model is decoded without its bound, so the window cannot depend on one.
HORIZON = Horizon(margin=5, moves=40)
COMMENT_WIDTH = 100


def export(instance: Instance, format: str, bound: int | None) -> str:
    """DIMACS (`cnf`) or LP text whose solutions are the answers that are at least as good as `bound`."""
    puzzle, memory = instance.puzzle, instance.settings.memory_limit_mb
    if format not in WRITERS:
        raise InputError(f"the format must be cnf or lp, not {format!r}")
    if bound is not None and not puzzle.criterion.sense:
        raise InputError(f"instance {instance.name}: objective {puzzle.objective} has no value to bound")
    try:
        encoding = encode(puzzle, Query(bound, horizon=HORIZON), memory, is_linear=format == "lp")
        _require_exportable(instance, encoding)
        encoding.model.clause(-encoding.escapes)
        mark, write = WRITERS[format]
        body = write(encoding)
    except ModelTooLargeError:
        raise InputError(f"instance {instance.name}: the model exceeds memory_limit_mb ({memory})") from None
    lines = [line for text in _header(instance, encoding) for line in textwrap.wrap(text, COMMENT_WIDTH)]
    if isinstance(encoding, PackingEncoding):
        lines += _places(encoding, prefix="x" if format == "lp" else "")
    return "".join(f"{mark} {line}\n" for line in lines) + body


def answer_from_model(instance: Instance, true_variables: Set[int]) -> Answer:
    """What the decision variables say, mistakes included. They come first, whatever the bound was."""
    encoding = encode(instance.puzzle, Query(horizon=HORIZON))
    _require_exportable(instance, encoding)
    return encoding.decode(true_variables)


def answer_from_columns(instance: Instance, positions: Set[int]) -> Answer:
    """The answer whose columns stand at these positions, counted from 1 as the LP file first names them."""
    program = re.sub(r"(?m)^\\.*", "", export(instance, "lp", None))
    columns = dict.fromkeys(re.findall(r"\b(?:one|x[0-9]+|round[0-9]+)\b", program))
    names = (name for position, name in enumerate(columns, 1) if position in positions)
    answer = answer_from_model(instance, {int(name[1:]) for name in names if name.startswith("x")})
    # A bound can change the order of the columns, so an illegal answer may only have been misread.
    if not check(instance.puzzle.describe(), answer).valid:
        raise InputError("this solution names no columns, and they cannot be matched; run `glpsol -o FILE`")
    return answer


def _require_exportable(instance: Instance, encoding: Encoding) -> None:
    if not encoding.holds_only_answers:
        raise InputError(
            f"instance {instance.name}: `puzzle: {instance.puzzle.kind}` has no formula whose solutions are "
            "all answers. `gridproof solve --out DIR` stores the formula that it refutes."
        )


def _dimacs(encoding: Encoding) -> str:
    clauses = list(Cnf(encoding.model).new_clauses())
    return "".join(dimacs_lines(encoding.model.size, clauses))


def _lp(encoding: Encoding) -> str:
    from gridproof.encodings.model.ilp import Ilp  # PuLP loads slowly

    objective = encoding.score if encoding.sense else None
    program = Ilp(encoding.model)
    program.update()
    if objective:
        program.optimise(objective, encoding.sense)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.lp")
        program.problem.writeLP(str(path))
        return path.read_text("utf-8")


WRITERS = {"cnf": ("c", _dimacs), "lp": ("\\", _lp)}


def _header(instance: Instance, encoding: Encoding) -> Iterator[str]:
    puzzle, (goal, horizon) = instance.puzzle, (encoding.query.goal, encoding.query.horizon)
    yield f"gridproof: {puzzle.kind}, {puzzle.objective}, instance {instance.name!a}"
    yield f"Puzzle hash: {instance.puzzle_hash}"
    limit = "" if goal is None else f" with value {'>=' if encoding.sense == MAXIMISE else '<='} {goal}"
    yield f"Each solution is a legal answer{limit}. No symmetry is broken."
    if encoding.sense:
        yield f"As an LP file, it minimises {'minus ' if encoding.sense == MAXIMISE else ''}the value."
    if encoding.escapes != FALSE:
        yield (
            f"This holds in a window only: plays that stay within {horizon.margin} cells of the seed and "
            f"need at most {encoding.longest_play} rounds of moves. "
            "Having no solution proves nothing about the infinite grid."
        )
    yield "Variables (n is xn in an LP file), and what true means:"
    yield from _legend(encoding.model)


def _legend(model: Model) -> Iterator[str]:
    for name, group in model.groups.items():
        runs = list(_runs(group.variables))
        where = ", ".join(runs) if len(runs) <= 3 else f"{len(group.variables)} from {group.variables[0]} on"
        yield f"{name} ({where}): {group.meaning}"


def _places(encoding: PackingEncoding, prefix: str) -> Iterator[str]:
    """One unbroken line each, for a script to read. JSON keeps any name within its comment."""
    yield "Each place's variable follows. Under a symmetry, the places that go together share one."
    for key, places in encoding.places.items():
        for cells, variable in places.items():
            yield f"place {prefix}{variable} {json.dumps(Placement(*key, cells).describe())}"


def _runs(numbers: Iterable[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), key=lambda entry: entry[1] - entry[0]):
        members = [number for _, number in run]
        yield f"{members[0]}-{members[-1]}" if len(members) > 1 else str(members[0])
