"""The table of results with which a run ends."""

from collections.abc import Iterable
from textwrap import shorten

from gridproof.pipeline.console.table import aligned, figure
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.results.wording import status_word
from gridproof.pipeline.workflow.project import Project

HEADINGS = ("instance", "value or count", "status", "verification", "failure")
LONGEST_FAILURE = 60


def results_table(project: Project, names: Iterable[str]) -> str:
    return aligned([HEADINGS, *(_row(project, name) for name in names)])


def outcome(result: Result) -> str:
    """One job's end, in a few words."""
    if "error" in result or result["stopped_by"] == "interrupted":
        return "failed" if "error" in result else "interrupted"
    return ", ".join(filter(None, [status_word(result), figure(result)]))


def _row(project: Project, name: str) -> tuple[str, ...]:
    result = project.stored_result(name)
    if result is None:
        return name, "-", "no result", "-", "-"
    verdict = str(project.verification(name).get("verdict", "-"))
    failure = shorten(result.get("error", "-"), LONGEST_FAILURE, placeholder=" ...")
    return name, figure(result) or "-", status_word(result), verdict, failure
