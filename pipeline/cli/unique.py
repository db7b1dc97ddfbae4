"""`gridproof unique`"""

import sys
from argparse import Namespace

from gridproof.pipeline.answers import legal_answer
from gridproof.pipeline.cli.inputs import instance_of
from gridproof.pipeline.cli.status import RAN
from gridproof.pipeline.cli.terminal import show
from gridproof.pipeline.instance_text import instance_text
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.storage import json_text
from gridproof.pipeline.uniqueness import Givens, minimal_givens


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
