"""`gridproof import`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.config import build_instance
from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.formats.burrtools import read_problem
from gridproof.pipeline.formats.instance_text import instance_text
from gridproof.pipeline.formats.messages import within

CAVEAT = "This instance counts assemblies. gridproof does not decide whether they come apart."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.xmpuzzle", help="a puzzle of cubes, from BurrTools")
    parser.add_argument("--problem", type=int, default=1, metavar="N", help="which of its problems, from 1")


def main(arguments: Namespace) -> int:
    with within(arguments.file):
        problem = read_problem(arguments.file, arguments.problem)
        instance = build_instance(problem.keys)
    notes = [f"Problem {arguments.problem} of {problem.problems_in_file}.", CAVEAT]
    if problem.assemblies is not None:
        notes.append(f"Assemblies saved by BurrTools: {problem.assemblies:,}. Compare `count_distinct`.")
    sys.stdout.write("".join(f"# {note}\n" for note in notes) + instance_text(instance))
    if not sys.stdout.isatty():
        say(" ".join(notes))
    return RAN
