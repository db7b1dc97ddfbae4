"""A result's status as people are told it. To them, "optimal" says nothing of a count or a plain solution."""

from gridproof.pipeline.results.fields import Result


def status_word(result: Result) -> str:
    """`counted`, `solved`, `optimal`, `impossible`, `feasible` or `unknown`."""
    status: str = result["status"]
    if status == "infeasible":
        return "impossible"
    if status == "optimal" and result["count"] is not None:
        return "counted"
    return "solved" if status == "optimal" and result["value"] is None else status
