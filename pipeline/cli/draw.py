"""`gridproof draw`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.api.drawing import MARKINGS, draw
from gridproof.pipeline.cli.inputs import ANSWER_HELP, add_instance, instance_of
from gridproof.pipeline.console.status import RAN


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    add = parser.add_argument
    add(
        "answers",
        type=Path,
        nargs="*",
        metavar="ANSWER",
        help=f"{ANSWER_HELP}; with none, the puzzle is drawn",
    )
    add("--out", type=Path, required=True, metavar="FILE", help=".svg, .png or .pdf, or .gif for a play")
    add("--language", metavar="CODE", help="en, ru or uk (default: the config's first)")
    add("--paper", metavar="SIZE", help="a4 or letter (default: a4 for a PDF; a picture is cut to size)")
    add("--per-page", type=int, metavar="N", help="how many answers share a page (default: 6)")
    add("--text", help="your own words for the sheet, in place of the instance's `text`")
    add("--show", action="append", default=[], metavar="MARKINGS", help=f"any of: {', '.join(MARKINGS)}")
    add("--hide", action="append", default=[], metavar="MARKINGS", help="the same, separated by commas")
    add("--mistakes", action="store_true", help="draw an illegal answer too, with its mistakes marked")
    add("--all", action="store_true", help="draw every answer that a result holds, not only its best")


def main(arguments: Namespace) -> int:
    options = ("out", "language", "paper", "per_page", "text", "show", "hide", "mistakes")
    chosen = {name: getattr(arguments, name) for name in options}
    draw(instance_of(arguments), *arguments.answers, all_answers=arguments.all, **chosen)
    return RAN
