"""`gridproof schema`"""

from argparse import ArgumentParser, Namespace

from gridproof.pipeline.config.schema import config_schema, settings_table
from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.console.terminal import show
from gridproof.pipeline.storage import json_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--settings", action="store_true", help="print only the settings, as a Markdown table"
    )


def main(arguments: Namespace) -> int:
    show(settings_table() if arguments.settings else json_text(config_schema()))
    return RAN
