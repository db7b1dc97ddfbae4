"""`gridproof unique`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.audit.legal import legal_answer
from gridproof.pipeline.cli.inputs import ANSWER_HELP, add_instance, add_settings, instance_of
from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.console.terminal import show
from gridproof.pipeline.formats.instance_text import instance_text
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.storage import json_text
from gridproof.pipeline.uniqueness import Givens, minimal_givens


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    parser.add_argument("answer", type=Path, metavar="ANSWER", help=ANSWER_HELP)
    add_settings(parser)
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def main(arguments: Namespace) -> int:
    instance = instance_of(arguments)
    givens = minimal_givens(instance, legal_answer(instance, arguments.answer), Progress(sys.stderr))
    if arguments.json:
        outcome = {"minimal": givens.is_minimal, "pieces": givens.pieces, "undecided": givens.undecided}
        show(json_text(outcome | {"instance": givens.instance.describe()}))
    else:
        show(f"# {_verdict(givens)}\n{instance_text(givens.instance).rstrip()}")
    return RAN


def _verdict(givens: Givens) -> str:
    if givens.is_minimal:
        return f"The solution is unique, and this set of {len(givens.pieces)} given pieces is minimal."
    return f"Unfinished: time ran out before it was known whether {' '.join(givens.undecided)} must be given."
