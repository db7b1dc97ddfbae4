"""The layouts of any packing from a SAT solver, which is told to avoid each one that it has given."""

from collections.abc import Iterator

from gridproof.encodings.model.constraints import ModelTooLargeError
from gridproof.encodings.model.encoding import Query
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.sat.cadical import Cadical
from gridproof.pipeline.listing import UnfinishedError
from gridproof.pipeline.puzzles import encode
from gridproof.pipeline.verify import check

CONFLICTS_A_STEP = 1_000


def solved_batches(run: Run, distinct: bool) -> Iterator[list[Answer]]:
    """For `max_positions`, a layout is one position, and so is each conflict of a step without one."""
    puzzle, memory, question = run.puzzle, run.settings.memory_limit_mb, run.puzzle.describe()
    has_values = bool(puzzle.criterion.sense)
    try:
        query = Query(run.settings.target if has_values else None, symmetry_breaking=distinct)
        encoding = encode(puzzle, query, memory)
        solver = Cadical(encoding.model, run, keeps_proof=False)
        while (outcome := solver.solve_a_slice(conflicts=CONFLICTS_A_STEP)) is not False:
            run.scoreboard.add_positions(1 if outcome else CONFLICTS_A_STEP)
            if outcome is None:
                yield []
                continue
            answer = encoding.decode(solver.true_variables())
            yield [answer | ({"value": check(question, answer).value} if has_values else {})]
            encoding.exclude(answer)
            solver.update()
    except ModelTooLargeError:
        raise UnfinishedError(f"the solver's model would exceed memory_limit_mb ({memory})") from None
