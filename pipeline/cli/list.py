"""`gridproof list`"""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from itertools import count, islice

from gridproof.encodings.grid import Picture
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.cli.inputs import add_instance, instance_of
from gridproof.pipeline.console.status import FAILED, RAN
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.answers import notation_of
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.listing import UnfinishedError, all_answers

Writer = Callable[[Answer], object]
CSV_COLUMNS = {"packing": ("layout", "placements"), "crosses": ("moves",)}


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    parser.add_argument("--distinct", action="store_true", help="one answer of each symmetry class")
    parser.add_argument("--limit", type=int, metavar="N", help="stop after this many answers")
    parser.add_argument("--format", choices=list(WRITERS), type=str.lower, default="text")
    parser.add_argument("--time-limit", type=float, metavar="SECONDS")


def main(arguments: Namespace) -> int:
    if arguments.limit is not None and not 0 <= arguments.limit <= sys.maxsize:
        raise InputError(f"--limit: expected a whole number from 0 to {sys.maxsize:,}, not {arguments.limit}")
    instance = instance_of(arguments)
    answers = all_answers(instance, distinct=arguments.distinct, on_pause=sys.stdout.flush)
    write, listed = WRITERS[arguments.format](instance), 0
    try:
        for answer in islice(answers, arguments.limit):
            write(answer)
            listed += 1
    except UnfinishedError as error:
        _report(f"The list is unfinished after {_answers(listed)}: {error}.")
        return FAILED
    if listed == arguments.limit:
        _report(f"Stopped at the limit of {_answers(listed)}. There may be more.")
    else:
        _report(f"The list is complete: {_answers(listed)}. {instance.puzzle.obstacle() or ''}".strip())
    return RAN


def _text_writer(instance: Instance) -> Writer:
    question, write = instance.puzzle.describe(), notation_of(instance.puzzle.kind).write

    def with_value(answer: Answer) -> str:
        return (f"# value {answer['value']}\n" if "value" in answer else "") + write(question, answer)

    return lambda answer: sys.stdout.write(with_value(answer) + "\n")


def _jsonl_writer(_: Instance) -> Writer:
    return lambda answer: sys.stdout.write(
        json.dumps({k: v for k, v in answer.items() if v is not None}) + "\n"
    )


def _csv_writer(instance: Instance) -> Writer:
    """No field begins with a user's words, so a spreadsheet finds no formula in it."""
    columns = [
        "number",
        *["value"] * bool(instance.puzzle.criterion.sense),
        *CSV_COLUMNS[instance.puzzle.kind],
    ]
    table, numbers = csv.DictWriter(sys.stdout, columns, lineterminator="\n"), count(1)
    table.writeheader()

    def write(answer: Answer) -> None:
        fields = {
            key: _in_one_line(v or []) if key == "layout" else json.dumps(v) for key, v in answer.items()
        }
        table.writerow({"number": next(numbers)} | fields)

    return write


def _in_one_line(picture: Picture) -> str:
    """One slash parts the rows, and two the layers."""
    has_layers = any(isinstance(part, list) for part in picture)
    return "//".join(map("/".join, picture)) if has_layers else "/".join(picture)


WRITERS = {"text": _text_writer, "jsonl": _jsonl_writer, "csv": _csv_writer}


def _answers(number: int) -> str:
    return "1 answer" if number == 1 else f"{number:,} answers"


def _report(sentence: str) -> None:
    sys.stdout.flush()
    say(sentence)
