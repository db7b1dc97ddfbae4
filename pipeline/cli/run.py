"""`gridproof run`"""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NoReturn

import gridproof
from gridproof.pipeline.workflow.project import Project

SNAKEFILE = Path(gridproof.__file__).parent / "Snakefile"


def main(arguments: Namespace) -> NoReturn:
    """The Snakefile checks the config too, but later, and after Snakemake's own reader has tripped on it."""
    parser = ArgumentParser(prog="gridproof run", add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", type=Path, nargs="+", default=[])
    parser.add_argument("--directory", "-d", type=Path, default=Path())
    parser.add_argument("--help", "-h", "--version", "-v", dest="only_asks", action="store_true")
    known, _ = parser.parse_known_args(arguments.snakemake_arguments)
    if not known.only_asks:
        Project(known.directory, known.configfile)
    # Become Snakemake, so that signals and the exit status pass with nothing in between.
    snakemake = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(SNAKEFILE)]
    os.execv(sys.executable, snakemake + arguments.snakemake_arguments)
