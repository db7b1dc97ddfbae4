"""`gridproof verify`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from gridproof.pipeline.audit.results import REJECTED, UNCHECKED
from gridproof.pipeline.cli.inputs import ANSWER_HELP, add_instance, instance_of
from gridproof.pipeline.console import status
from gridproof.pipeline.console.terminal import say, show
from gridproof.pipeline.contest.judge import UNREADABLE, Entry, Judge
from gridproof.pipeline.contest.standings import standings_csv, standings_text
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.results.fields import RESULT_FILE
from gridproof.pipeline.storage import json_text

# The first of these verdicts that any entry has decides. Judges' scripts rely on status 1 for a contest
# with an unreadable entry.
EXIT_STATUSES = {REJECTED: status.REJECTED, UNCHECKED: status.FAILED, UNREADABLE: status.REJECTED}
NOT_ENTRIES = (".*", "~$*", "Thumbs.db", "desktop.ini")


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    parser.add_argument("answers", type=Path, nargs="+", metavar="ANSWER", help=f"{ANSWER_HELP}; or a folder")
    parser.add_argument("--checker", metavar="PROGRAM", help="an outside DRAT checker, such as drat-trim")
    parser.add_argument(
        "--deep", action="store_true", help="repeat exhaustive searches with a second program"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the verdicts as JSON")
    output.add_argument("--csv", action="store_true", help="print the standings as CSV")


def main(arguments: Namespace) -> int:
    judge = Judge(instance_of(arguments), arguments.checker, arguments.deep, progress=say)
    named = [path / RESULT_FILE if _is_run_folder(path) else path for path in arguments.answers]
    is_contest = len(named) > 1 or named[0].is_dir()
    entries = judge.standings([entry for path in named for entry in _entries(path, arguments.file)])
    # In a contest, one unreadable entry must not keep the others from being ranked.
    if not is_contest and entries[0].verdict == UNREADABLE:
        raise InputError(f"{entries[0].file}: {entries[0].errors[0]}")
    _report(entries, is_contest, arguments)
    verdicts = {entry.verdict for entry in entries}
    return next((code for verdict, code in EXIT_STATUSES.items() if verdict in verdicts), status.RAN)


def _is_run_folder(path: Path) -> bool:
    return (path / RESULT_FILE).is_file() and any(
        (path / name).exists() for name in ("checkpoint.json", "parts")
    )


def _entries(named: Path, instance_file: Path) -> list[Path]:
    if not named.is_dir():
        return [named]
    inside = [path for path in sorted(named.iterdir()) if not any(map(path.match, NOT_ENTRIES))]
    files = [path for path in inside if path.is_file() and not path.samefile(instance_file)]
    if not files:
        raise InputError(f"{named}: there is no entry in this folder")
    return files


def _report(entries: Sequence[Entry], is_contest: bool, arguments: Namespace) -> None:
    if arguments.json:
        described = [entry.describe() for entry in entries]
        show(json_text(described if is_contest else described[0]))
    elif arguments.csv:
        show(standings_csv(entries))
    else:
        show(standings_text(entries, is_contest))
        for entry in entries:
            if entry.checked:
                say(f"{entry.file}: checked: {', '.join(entry.checked)}")
                say(f"{entry.file}: taken on trust: {', '.join(entry.trusted) or 'nothing'}")
