"""The command line's grammar."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof import __version__
from gridproof.pipeline.instance import ENGINES

ANSWER_HELP = "a picture, a result.json, or a SAT solver's model"


def parse(argv: list[str]) -> Namespace:
    if argv[:1] == ["run"]:  # all that follows is Snakemake's, options included
        return Namespace(command="run", snakemake_arguments=argv[1:])
    return _parser().parse_args(argv)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="gridproof", description="Settle grid puzzles, with checked answers.")
    parser.add_argument("--version", action="version", version=f"gridproof {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def on_instance(name: str, summary: str) -> ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("file", type=Path, metavar="INSTANCE.yaml", help="an instance, or a config")
        command.add_argument("--instance", metavar="NAME", help="which instance of a config")
        return command

    solve = on_instance("solve", "solve one instance")
    _add_settings(solve)
    solve.add_argument("--start-from", type=Path, metavar="FILE", help=f"an answer to improve: {ANSWER_HELP}")
    solve.add_argument("--out", type=Path, metavar="DIR", help="save here, and carry on from what is here")
    solve.add_argument("--json", action="store_true", help="print the result as JSON")

    verify = on_instance("verify", "check answers and certificates, and rank the legal answers")
    verify.add_argument("answers", type=Path, nargs="+", metavar="ANSWER", help=ANSWER_HELP)
    verify.add_argument("--checker", metavar="PROGRAM", help="an outside DRAT checker, such as drat-trim")
    verify.add_argument("--json", action="store_true", help="print the verdicts as JSON")

    export = on_instance("export", "print the instance as a DIMACS or LP file")
    export.add_argument("--format", choices=("cnf", "lp"), type=str.lower, required=True)
    export.add_argument("--bound", type=int, metavar="N", help="ask for a value at least this good")
    export.add_argument("--out", type=Path, metavar="FILE", help="write to this file instead")

    draw = on_instance("draw", "draw the puzzle, or an answer to it")
    draw.add_argument("answer", type=Path, nargs="?", metavar="ANSWER", help=ANSWER_HELP)
    draw.add_argument("--out", type=Path, required=True, metavar="FILE", help=".svg, .png or .pdf")

    record = on_instance("record", "put an answer into records/, if it is legal and better")
    record.add_argument("answer", type=Path, metavar="ANSWER", help=ANSWER_HELP)
    record.add_argument("--by", metavar="NAME", help="who found it")
    record.add_argument("--records", type=Path, default=Path("records"), metavar="DIR", help="another folder")

    summary = "put finished results into records/runs/, for the site to show without running them again"
    keep = commands.add_parser("keep", help=summary, description=summary)
    keep.add_argument("file", type=Path, metavar="CONFIG.yaml")
    keep.add_argument("names", nargs="+", metavar="NAME", help="an instance or a sweep")
    keep.add_argument("--results", type=Path, default=Path("results"), metavar="DIR", help="another folder")
    keep.add_argument("--records", type=Path, default=Path("records"), metavar="DIR", help="another folder")

    unique = on_instance("unique", "find a minimal set of given pieces that makes a layout the only one")
    unique.add_argument("answer", type=Path, metavar="ANSWER", help=ANSWER_HELP)
    _add_settings(unique)
    unique.add_argument("--json", action="store_true", help="print the outcome as JSON")

    init = commands.add_parser("init", help="write a starter config")
    init.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR")
    commands.add_parser("run", help="run the workflow in the current folder; arguments go to Snakemake")
    return parser


def _add_settings(command: ArgumentParser) -> None:
    command.add_argument("--engine", choices=ENGINES, type=str.lower)
    command.add_argument("--time-limit", type=float, metavar="SECONDS")
    command.add_argument("--threads", type=int, metavar="N")
    command.add_argument("--random-seed", type=int, metavar="N")
