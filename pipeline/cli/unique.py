"""`gridproof unique`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.encodings.packing.clues import KINDS
from gridproof.pipeline.audit.legal import legal_answer
from gridproof.pipeline.cli.inputs import ANSWER_HELP, add_instance, add_settings, instance_of
from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.console.terminal import show
from gridproof.pipeline.formats.instance_text import instance_text
from gridproof.pipeline.formats.messages import listed
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.storage import json_text
from gridproof.pipeline.uniqueness import Givens, minimal_givens


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    parser.add_argument("answer", type=Path, metavar="ANSWER", help=ANSWER_HELP)
    kinds = ", ".join(KINDS)
    parser.add_argument(
        "--clues", default="pieces", metavar="KINDS", help=f"what to choose from, joined by commas: {kinds}"
    )
    parser.add_argument(
        "--all", default="", metavar="KINDS", help="kinds of clue to give in full, as `counts`"
    )
    add_settings(parser)
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def main(arguments: Namespace) -> int:
    instance = instance_of(arguments)
    answer = legal_answer(instance, arguments.answer)
    givens = minimal_givens(instance, answer, Progress(sys.stderr), arguments.clues, arguments.all)
    if arguments.json:
        outcome = {
            "unique": givens.is_unique,
            "minimal": givens.is_minimal,
            "pieces": givens.pieces,
            "clues": givens.clues,
            "undecided": givens.undecided,
        }
        show(json_text(outcome | {"instance": givens.instance.describe()}))
    else:
        show(f"# {_verdict(givens)}\n{instance_text(givens.instance).rstrip()}")
    return RAN


def _verdict(givens: Givens) -> str:
    if not givens.is_unique:
        return "Unfinished: time ran out before it was known whether there is a second solution."
    if givens.undecided:
        return (
            f"Unfinished: time ran out before it was known whether {listed(givens.undecided)} must be given."
        )
    if set(givens.clues) <= set(givens.pieces):
        return f"The solution is unique, and this set of {len(givens.pieces)} given pieces is minimal."
    return f"The solution is unique, and this set of {len(givens.clues)} chosen clues is minimal."
