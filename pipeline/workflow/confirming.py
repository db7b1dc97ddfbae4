"""The jobs of the rules `confirm_share` and `confirm`."""

from pathlib import Path

from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.audit.confirmation import CONFIRMATION_FILE, PROGRESS_FOLDER, Confirmation
from gridproof.pipeline.audit.deep import EVERY_PART, confirm_result
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.records.confirmations import kept_confirmations
from gridproof.pipeline.storage import write_json
from gridproof.pipeline.store.results import read_result
from gridproof.pipeline.workflow.project import RECORDS, RESULTS, Project, result_file

MEGABYTES = 2_500  # most of it is the table of merged positions, on a narrow board


def claim_files(project: Project, name: str) -> list[str]:
    """A kept run states its claim already, and is not solved again just to be confirmed."""
    return [] if name in project.kept_runs and not project.is_solved(name) else [result_file(name).as_posix()]


def share_files(project: Project, name: str) -> list[str]:
    """One job for each of the instance's `parts`."""
    shares = range(project.instances[name].settings.parts)
    return [(RESULTS / name / PROGRESS_FOLDER / f"{share}.done").as_posix() for share in shares]


def search_share(project: Project, name: str, share: int, output: Path) -> None:
    say(_confirm(project, name, slice(share, None, project.instances[name].settings.parts)).message)
    output.touch()


def conclude(project: Project, name: str) -> None:
    """Also searches any part that the shares have left."""
    confirmation = _confirm(project, name, EVERY_PART)
    write_json(RESULTS / name / CONFIRMATION_FILE, confirmation.describe())
    say(f"{name}: {confirmation.message}")


def _confirm(project: Project, name: str, share: slice) -> Confirmation:
    instance, folder = project.instances[name], RESULTS / name
    result = (
        read_result(instance, result_file(name))
        if claim_files(project, name)
        else project.kept_runs[name].result
    )
    if result is None or audit_result(instance, result, folder, proofs="never").errors:
        return Confirmation(instance.puzzle.describe(), {}, obstacle="the result does not pass verification")
    kept = kept_confirmations(project.home / RECORDS)
    return confirm_result(instance, result, folder / PROGRESS_FOLDER, say, share=share, kept=kept)
