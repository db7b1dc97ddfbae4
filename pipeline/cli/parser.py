"""The grammar of the command line. A command's own arguments are in its module."""

from argparse import ArgumentParser, Namespace
from importlib import import_module

from gridproof import __version__

COMMANDS = {
    "solve": "solve one instance, or a whole sweep",
    "verify": "check answers and certificates, and rank the legal answers",
    "list": "print every answer, or one of each symmetry class",
    "edit": "draw a puzzle in the browser, and solve it there",
    "export": "print the instance as a DIMACS or LP file",
    "import": "print a BurrTools problem as an instance that counts its assemblies",
    "draw": "draw the puzzle, or an answer to it",
    "record": "put an answer into records/, if it is legal and better",
    "keep": "put finished results, or the finished parts of a split run, into records/",
    "unique": "find a minimal set of clues that makes a layout the only solution",
    "init": "write a starter config",
    "schema": "print the config's JSON Schema, with which editors complete its keys",
    "run": "solve every instance of config/config.yaml and build the site",
}


def parse(argv: list[str]) -> Namespace:
    """The arguments, with the command's `main` among them."""
    name = _top_parser().parse_args(argv[:1]).command
    command = import_module(f"{__package__}.{name}")
    if name == "run":  # all that follows is Snakemake's, options included
        return Namespace(main=command.main, snakemake_arguments=argv[1:])
    parser = ArgumentParser(prog=f"gridproof {name}", description=COMMANDS[name])
    parser.set_defaults(main=command.main)
    command.add_arguments(parser)
    return parser.parse_intermixed_args(argv[1:])


def _top_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="gridproof", description="Settle grid puzzles, with checked answers.")
    parser.add_argument("--version", action="version", version=f"gridproof {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
