"""From stored results and records/ to results/site/, and whether that needs doing."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridproof.encodings.packing import Packing
from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.audit import VERIFICATION_FILE
from gridproof.pipeline.audit.confirmation import CONFIRMATION_FILE
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.config.names import SITE_FOLDER
from gridproof.pipeline.formats.messages import within
from gridproof.pipeline.instance import Instance, Settings, digest, file_digest
from gridproof.pipeline.records.confirmations import load_confirmations
from gridproof.pipeline.records.kept_runs import FOLDER as KEPT_RUNS
from gridproof.pipeline.records.kept_runs import KeptRun, load_runs
from gridproof.pipeline.results.fields import RESULT_FILE, Result
from gridproof.pipeline.storage import write_atomically
from gridproof.pipeline.workflow.project import PICTURE_FILES, RECORDS, RESULTS, Project
from gridproof.pipeline.workflow.source_archive import package_files, source_archive
from gridproof.pipeline.workflow.stages import MODEL_FORMATS, ModelFile, Pictures

if TYPE_CHECKING:
    from gridproof.pipeline.engines.dual.prices import SpotPrices
    from gridproof.reports.site import Entry

SITE, DIGEST_FILE = RESULTS / SITE_FOLDER, RESULTS / ".site-digest"
LEFT_OUT_FILE = RESULTS / ".site-left-out"
MOST_PRICED_CELLS = 256
STAGE_FILES = (RESULT_FILE, VERIFICATION_FILE, CONFIRMATION_FILE, "answer.*", "**/*.gz")


def publish(project: Project) -> None:
    from gridproof.reports.site import Background, build_site  # slow to load, and seldom needed

    fingerprint = _digest(project)
    background = Background(
        project.site,
        project.sweeps,
        records=list(project.records.values()),
        confirmations=list(load_confirmations(project.home / RECORDS).values()),
        source_archive=None if project.site.repository else source_archive(),
        pricing=_prices,
    )
    DIGEST_FILE.unlink(missing_ok=True)
    left_out = build_site(list(_entries(project)), SITE, background)
    write_atomically(LEFT_OUT_FILE, ", ".join(left_out))
    write_atomically(DIGEST_FILE, fingerprint)


def remarks() -> list[str]:
    """What the author should know about the site as it was last built."""
    left_out = LEFT_OUT_FILE.read_text(encoding="utf-8") if LEFT_OUT_FILE.exists() else ""
    return [f"The site leaves out what would give a hidden answer away: {left_out}."] if left_out else []


def is_current(project: Project) -> bool:
    is_built = DIGEST_FILE.exists() and (SITE / "index.html").exists()
    return is_built and DIGEST_FILE.read_text(encoding="utf-8") == _digest(project)


def _entries(project: Project) -> Iterator["Entry"]:
    """A kept run stands in for a missing result of its question. Otherwise it is spare evidence."""
    from gridproof.reports.site import Entry

    folder = project.home / RECORDS / KEPT_RUNS
    kept_runs = load_runs(project.home / RECORDS, project.instances.values())
    for name, instance in project.instances.items():
        result, kept = project.stored_result(name), kept_runs.get(name)
        if result is None and kept and kept.result.get("puzzle_hash") == instance.puzzle_hash:
            yield Entry(name, kept.result, folder, _as_run(name, kept_runs.pop(name), instance), kept.date)
        else:
            if result and kept and _is_same_run(result, kept.result):
                del kept_runs[name]
            yield Entry(name, result, RESULTS / name, instance, ready_made=_ready_made(project, instance))
    for name, kept in kept_runs.items():
        instance = _as_run(name, kept, project.instances.get(name))
        # No instance's name has a tilde.
        page = f"{name}~kept" if name in project.instances else name
        yield Entry(page, kept.result, folder, replace(instance, sweep=None), kept.date, is_spare=True)


def _is_same_run(result: Result, kept: Result) -> bool:
    """Keeping a run leaves only its certificates and its seal behind."""
    ignored = dict.fromkeys(("evidence", "seal"))
    return result | ignored == kept | ignored


def _ready_made(project: Project, instance: Instance) -> dict[str, Path]:
    models = [ModelFile(instance, format) for format in MODEL_FORMATS]
    files = {model.format: model.output for model in models if model.is_current()}
    if Pictures(instance, project.site.languages[0]).is_current():
        files |= {format: RESULTS / instance.name / name for format, name in PICTURE_FILES.items()}
    return {format: file for format, file in files.items() if file.exists()}


def _as_run(name: str, kept: KeptRun, current: Instance | None) -> Instance:
    """With the settings that the run had, and the config's title if the question is still the same."""
    with within(RECORDS / KEPT_RUNS / f"{name}.json"):
        instance = build_instance(kept.result.get("instance", {}), name)
    if current and current.puzzle_hash == instance.puzzle_hash:
        return replace(current, settings=instance.settings)
    return instance


def _prices(puzzle: Puzzle) -> "SpotPrices | None":
    """The search's own, from a linear program that takes a moment on a board small enough to picture."""
    from gridproof.pipeline.engines import dual
    from gridproof.pipeline.engines.dual.prices import spot_prices

    if not isinstance(puzzle, Packing) or len(puzzle.board) > MOST_PRICED_CELLS:
        return None
    return None if dual.refusal(puzzle, Settings()) else spot_prices(puzzle, list)


def _digest(project: Project) -> str:
    """Of everything that the site is made from."""
    files = {
        *project.sources.values(),
        *(project.home / RECORDS).rglob("*.json"),
        *(file for name in project.instances for glob in STAGE_FILES for file in (RESULTS / name).glob(glob)),
        *package_files().values(),
    }
    instances = [instance.hash for instance in project.instances.values()]
    return digest([instances, sorted((file.name, file_digest(file)) for file in files)])
