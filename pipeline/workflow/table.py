"""The table of results with which a run ends."""

from collections.abc import Iterable
from textwrap import shorten

from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.workflow.project import Project

HEADINGS = ("instance", "value or count", "status", "verification", "failure")
LONGEST_FAILURE = 60


def results_table(project: Project, names: Iterable[str]) -> str:
    rows = [HEADINGS, *(_row(project, name) for name in names)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def outcome(result: Result) -> str:
    """One job's end, in a few words."""
    if "error" in result or result["stopped_by"] == "interrupted":
        return "failed" if "error" in result else "interrupted"
    return ", ".join(filter(None, [result["status"], _figure(result)]))


def _row(project: Project, name: str) -> tuple[str, ...]:
    result = project.stored_result(name)
    if result is None:
        return name, "-", "no result", "-", "-"
    verdict = str(project.verification(name).get("verdict", "-"))
    failure = shorten(result.get("error", "-"), LONGEST_FAILURE, placeholder=" ...")
    return name, _figure(result) or "-", result["status"], verdict, failure


def _figure(result: Result) -> str:
    if result["count"] is not None:
        return f"{result['count']:,}"
    if result["found"] is not None:
        return f"at least {result['found']:,}"
    value = result["value"]
    if value is None:
        return ""
    if result["upper"] not in (None, value):
        return f"{value} (at most {result['upper']})"
    if result["lower"] not in (None, value):
        return f"{value} (at least {result['lower']})"
    return str(value)
