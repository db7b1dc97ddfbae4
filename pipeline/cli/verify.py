"""`gridproof verify`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from gridproof.pipeline.audit.judge import Entry, judge
from gridproof.pipeline.cli.inputs import ANSWER_HELP, add_instance, instance_of
from gridproof.pipeline.console.status import RAN, REJECTED
from gridproof.pipeline.console.terminal import show
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.storage import json_text


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    parser.add_argument("answers", type=Path, nargs="+", metavar="ANSWER", help=ANSWER_HELP)
    parser.add_argument("--checker", metavar="PROGRAM", help="an outside DRAT checker, such as drat-trim")
    parser.add_argument("--json", action="store_true", help="print the verdicts as JSON")


def main(arguments: Namespace) -> int:
    entries = judge(instance_of(arguments), arguments.answers, arguments.checker)
    is_contest = len(entries) > 1
    # In a contest, one unreadable entry must not keep the others from being ranked.
    if not is_contest and not entries[0].is_readable:
        raise InputError(f"{entries[0].file}: {entries[0].errors[0]}")
    if arguments.json:
        described = [entry.describe() for entry in entries]
        show(json_text(described if is_contest else described[0]))
    else:
        show("\n".join(line for entry in entries for line in _lines(entry, is_contest)))
    return RAN if all(entry.valid for entry in entries) else REJECTED


def _lines(entry: Entry, is_contest: bool) -> Iterator[str]:
    place = f"{entry.rank or '-':>3}  " if is_contest else ""
    value = "" if entry.value is None else f", value {entry.value}"
    yield f"{place}{entry.file}: " + (f"valid{value}" if entry.valid else "rejected")
    indent = " " * (len(place) + 2)
    yield from (indent + error for error in entry.errors)
    yield from (f"{indent}note: {note}" for note in entry.notes)
