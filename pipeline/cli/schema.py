"""`gridproof schema`"""

from argparse import ArgumentParser, Namespace

from gridproof.pipeline.config.schema import TABLES, config_schema, table
from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.console.terminal import show
from gridproof.pipeline.storage import json_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--table", choices=TABLES, help="print these keys as a Markdown table")
    parser.add_argument(
        "--settings",
        action="store_const",
        const="settings",
        dest="table",
        help="the same as --table settings",
    )


def main(arguments: Namespace) -> int:
    show(table(arguments.table) if arguments.table else json_text(config_schema()))
    return RAN
