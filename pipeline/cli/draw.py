"""`gridproof draw`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from gridproof.pipeline.api.drawing import MARKINGS, draw
from gridproof.pipeline.api.solving import solve
from gridproof.pipeline.cli.inputs import ANSWER_HELP, add_instance, instance_of
from gridproof.pipeline.config import load_config, load_sweep
from gridproof.pipeline.console.status import FAILED, RAN
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import within
from gridproof.pipeline.formats.text import folded, read_text
from gridproof.pipeline.formats.yaml_source import parse_yaml
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import RESULT_FILE, Result, is_finished
from gridproof.pipeline.store.results import read_result
from gridproof.pipeline.workflow.project import RESULTS

SHEET_OPTIONS = ("language", "paper", "text", "show", "hide")


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    add = parser.add_argument
    add(
        "answers",
        type=Path,
        nargs="*",
        metavar="ANSWER",
        help=f"{ANSWER_HELP}; with none, the puzzle is drawn, or all those of a config",
    )
    add("--out", type=Path, required=True, metavar="FILE", help=".svg, .png or .pdf, or .gif for a play")
    add(
        "--solutions",
        type=Path,
        metavar="FILE.pdf",
        help="also draw the solutions, solving what results/ lacks",
    )
    add("--language", metavar="CODE", help="en, ru or uk (default: the config's first)")
    add("--paper", metavar="SIZE", help="a4 or letter (default: a4 for a PDF; a picture is cut to size)")
    add("--per-page", type=int, metavar="N", help="how many answers share a page (default: 6)")
    add("--text", help="your own words for the sheet, in place of the instance's `text`")
    add("--show", action="append", default=[], metavar="MARKINGS", help=f"any of: {', '.join(MARKINGS)}")
    add("--hide", action="append", default=[], metavar="MARKINGS", help="the same, separated by commas")
    add("--mistakes", action="store_true", help="draw an illegal answer too, with its mistakes marked")
    add("--all", action="store_true", help="draw every answer that a result holds, not only its best")


def main(arguments: Namespace) -> int:
    options = {name: getattr(arguments, name) for name in SHEET_OPTIONS}
    if arguments.answers and arguments.solutions:
        raise InputError("--solutions finds the answers itself; to draw your own, leave it out")
    instances = [instance_of(arguments)] if arguments.answers else _instances_in(arguments)
    if len(instances) > 1 or arguments.solutions:
        return _draw_booklets(instances, arguments.out, arguments.solutions, options)
    options |= {"per_page": arguments.per_page, "mistakes": arguments.mistakes, "all_answers": arguments.all}
    draw(instances[0], *arguments.answers, out=arguments.out, **options)
    return RAN


def _instances_in(arguments: Namespace) -> list[Instance]:
    """All those of a config, or the members of a sweep, or one."""
    file, name = arguments.file, arguments.instance
    with within(file):
        data = parse_yaml(read_text(file))
    keys = {folded(str(key)) for key in data} if isinstance(data, dict) else set()
    if "instances" in keys and not name:
        return list(load_config(file).instances.values())
    members = load_sweep(file, name) if keys & {"instances", "sweep"} else None
    return members or [instance_of(arguments)]


def _draw_booklets(
    instances: list[Instance], out: Path, solutions: Path | None, options: dict[str, Any]
) -> int:
    from gridproof.pipeline.api import booklet  # matplotlib is slow to load

    for file in filter(None, (out, solutions)):
        booklet.require_pdf(file)
    if solutions and solutions.resolve() == out.resolve():
        raise InputError(f"{out}: the puzzles and the solutions need a file each")
    booklet.draw_round(instances, out, **options)
    results = list(map(_result_of, instances)) if solutions else []
    if solutions:
        booklet.draw_solutions(instances, results, solutions, **options)
    return FAILED if any("error" in result for result in results) else RAN


def _result_of(instance: Instance) -> Result:
    stored = read_result(instance, RESULTS / instance.name / RESULT_FILE)
    if stored and is_finished(stored):
        return stored
    say(f"Solving {instance.name}")
    result = solve(instance, progress=True)
    if "error" in result:
        say(f"{instance.name}: {result['error']}")
    return result
