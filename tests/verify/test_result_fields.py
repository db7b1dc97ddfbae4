"""All that is said of a result's fields follows from their declaration."""

from pathlib import Path

import pytest

from gridproof import build_instance, solve
from gridproof.pipeline.audit.form import type_errors
from gridproof.pipeline.results.fields import FIELDS, OF_EVERY_RESULT, OF_SOME_RESULTS


def table(fields):
    return "".join(f"| `{name}` | {field.meaning} |\n" for name, field in fields.items())


@pytest.mark.parametrize("fields", [OF_EVERY_RESULT, OF_SOME_RESULTS])
def test_the_manual_has_the_declared_rows(fields):
    manual = (Path(__file__).parents[2] / "docs/results.md").read_text(encoding="utf-8")
    assert table(fields) in manual, f"docs/results.md needs these rows:\n{table(fields)}"


def test_a_run_writes_the_declared_fields_and_names_its_code(tmp_path):
    result = solve(build_instance({"puzzle": "crosses", "objective": "count", "seed": "XX/X."}), out=tmp_path)
    assert OF_EVERY_RESULT.keys() <= result.keys() <= FIELDS.keys()
    assert list(type_errors(result)) == []
    assert {"gridproof", "source", "encoding"} <= result["versions"].keys()


@pytest.mark.parametrize(
    "fields",
    [
        {"count": "7"},
        {"lower": True},
        {"status": "good"},
        {"format": 3},
        {"history": [{"seconds": 1}]},
        {"evidence": {"left": None}},
        {"evidence": {"upper": {"kind": "exhaustive", "details": {"parts": [{"kind": "hearsay"}]}}}},
    ],
)
def test_a_field_of_another_form_is_named(fields):
    (error,) = type_errors(fields)
    assert f"`{next(iter(fields))}`" in error
