"""Several results as one table."""

from collections.abc import Sequence

from gridproof.pipeline.results.fields import Result


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def figure(result: Result) -> str:
    """The value or the count, with what is still open about it. Empty if the result has neither."""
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
