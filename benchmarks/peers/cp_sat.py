"""OR-Tools CP-SAT on gridproof's own model of a packing, with its sums and exclusions stated natively."""

from typing import Any

from ortools.sat.python import cp_model

from gridproof.encodings.model.constraints import TRUE, AtLeast, AtMostOne, Either, Grounded, Model, Total
from gridproof.encodings.model.encoding import Query
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.puzzles import encode


def solve(instance: Instance) -> dict[str, Any]:
    settings = instance.settings
    encoding = encode(instance.puzzle, Query(symmetry_breaking=True))
    score = encoding.score if encoding.sense else Total([])
    program = Program(encoding.model)
    if encoding.sense:
        program.model.maximize(encoding.sense * program.sum_of(score))

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = settings.time_limit
    solver.parameters.num_workers = settings.threads or 0
    # One worker would otherwise use one strategy, and do without CP-SAT's own neighbourhoods.
    solver.parameters.interleave_search = settings.threads == 1
    solver.parameters.random_seed = settings.random_seed
    status = solver.solve(program.model)
    if status == cp_model.INFEASIBLE:
        return {"status": "infeasible", "stopped_by": "settled"}
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return {"status": "unknown", "stopped_by": "time_limit"}
    true = {number for number, variable in program.variables.items() if solver.value(variable)}
    if status == cp_model.OPTIMAL:
        return encoding.decode(true) | {"status": "optimal", "stopped_by": "settled"}
    return encoding.decode(true) | {"status": "feasible", "stopped_by": "time_limit"}


class Program:
    def __init__(self, source: Model) -> None:
        model = self.model = cp_model.CpModel()
        self.variables = {number: model.new_bool_var("") for number in (*range(1, source.size + 1), TRUE)}
        model.add_bool_or(self.variables[TRUE])
        for constraint in source.constraints:
            match constraint:
                case AtMostOne(literals):
                    model.add_at_most_one(map(self.literal, literals))
                case Either(variable, literals):
                    model.add_exactly_one(map(self.literal, (-variable, *literals)))
                case AtLeast(total, amount, unless):
                    model.add(self.sum_of(total) >= amount).only_enforce_if(self.literal(-unless))
                case Grounded():
                    raise NotImplementedError("no benchmark asks CP-SAT for a connected region")
                case _:
                    model.add_bool_or(map(self.literal, constraint))

    def literal(self, number: int) -> Any:
        return self.variables[number] if number > 0 else ~self.variables[-number]

    def sum_of(self, total: Total) -> Any:
        literals = [self.literal(rung.literal) for rung in total.rungs]
        return cp_model.LinearExpr.weighted_sum(literals, [rung.weight for rung in total.rungs])
