"""From stored results to results/site/, and whether that needs doing."""

import hashlib
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import gridproof
from gridproof.pipeline.instance import digest
from gridproof.pipeline.storage import write_atomically
from gridproof.pipeline.workflow.project import RESULTS, Project

SITE, DRAFT, DIGEST_FILE = RESULTS / "site", RESULTS / ".site-draft", RESULTS / ".site-digest"
REPORT_SOURCES = Path(gridproof.__file__).parent / "reports"


def publish(project: Project) -> None:
    """Build beside the old site and swap, so that no page of a removed instance stays behind."""
    from gridproof.reports.site import Entry, build_site  # slow to load, and seldom needed

    entries, options = _contents(project)
    shutil.rmtree(DRAFT, ignore_errors=True)
    DIGEST_FILE.unlink(missing_ok=True)
    build_site([Entry(folder=RESULTS / entry["name"], **entry) for entry in entries], DRAFT, **options)
    shutil.rmtree(SITE, ignore_errors=True)
    DRAFT.rename(SITE)
    write_atomically(DIGEST_FILE, _digest(entries, options))


def is_current(project: Project) -> bool:
    return DIGEST_FILE.exists() and DIGEST_FILE.read_text() == _digest(*_contents(project))


def _contents(project: Project) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    entries = [
        {
            "name": name,
            **run,
            "title": instance.title,
            "published": instance.published and asdict(instance.published),
            "sweep": instance.sweep,
            "record": project.records.get(instance.puzzle_hash),
        }
        for name, instance in project.instances.items()
        if (run := _run_to_show(project, name))
    ]
    shown = {entry["name"] for entry in entries}
    sweeps = {
        name: asdict(replace(sweep, members=members))
        for name, sweep in project.sweeps.items()
        if (members := [member for member in sweep.members if member in shown])
    }
    site = project.site
    questions = [asdict(one) | {"instances": project.members_of(one)} for one in site.topics]
    return entries, {
        "title": site.title,
        "languages": site.languages,
        "sweeps": sweeps,
        "questions": questions,
    }


def _run_to_show(project: Project, name: str) -> dict[str, Any] | None:
    if result := project.stored_result(name):
        return {"result": result}
    kept = project.kept_runs.get(name)
    return {"result": kept.result, "kept_on": kept.date} if kept else None


def _digest(entries: list[dict[str, Any]], options: dict[str, Any]) -> str:
    sources = {
        str(file.relative_to(REPORT_SOURCES)): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in REPORT_SOURCES.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    return digest([entries, options, sources])
