"""`gridproof draw`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.api import draw
from gridproof.pipeline.cli.inputs import ANSWER_HELP, add_instance, instance_of
from gridproof.pipeline.console.status import RAN


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    parser.add_argument("answer", type=Path, nargs="?", metavar="ANSWER", help=ANSWER_HELP)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help=".svg, .png or .pdf")


def main(arguments: Namespace) -> int:
    draw(instance_of(arguments), arguments.answer, out=arguments.out)
    return RAN
