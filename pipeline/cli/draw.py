"""`gridproof draw`"""

from argparse import Namespace

from gridproof.pipeline.api import draw
from gridproof.pipeline.cli.inputs import instance_of
from gridproof.pipeline.cli.status import RAN


def main(arguments: Namespace) -> int:
    draw(instance_of(arguments), arguments.answer, out=arguments.out)
    return RAN
