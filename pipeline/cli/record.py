"""`gridproof record`"""

import json
from argparse import ArgumentParser, Namespace
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from gridproof.pipeline.cli.inputs import ANSWER_HELP, add_instance, instance_of
from gridproof.pipeline.console.status import RAN, REJECTED
from gridproof.pipeline.console.terminal import say, show
from gridproof.pipeline.formats.answers import read_answer
from gridproof.pipeline.launcher.program import run_program
from gridproof.pipeline.records import RecordRefusedError, add_record
from gridproof.pipeline.results.fields import answer_in
from gridproof.pipeline.storage import read_json_object

CHECKOUT = Path(__file__).resolve().parents[2]


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    parser.add_argument("answer", type=Path, metavar="ANSWER", help=ANSWER_HELP)
    parser.add_argument("--by", metavar="NAME", help="who found it")
    parser.add_argument("--records", type=Path, default=Path("records"), metavar="DIR", help="another folder")


def main(arguments: Namespace) -> int:
    instance = instance_of(arguments)
    answer = answer_in(read_answer(instance, arguments.answer))
    origin = {"by": arguments.by} | _run_that_found(arguments.answer)
    try:
        path, record = add_record(arguments.records, instance, answer, origin, show)
    except RecordRefusedError as error:
        say(f"gridproof: {arguments.answer} is refused: {error}")
        return REJECTED
    show(f"{path}: recorded" + ("" if record["value"] is None else f", value {record['value']}"))
    return RAN


def _run_that_found(path: Path) -> dict[str, Any]:
    """Nothing for an answer that no run of ours found, such as a reader's picture."""
    result = read_json_object(path) or {}
    if "instance_hash" not in result:
        return {}
    return {"command": result.get("command"), "random_seed": result.get("random_seed"), "commit": _commit()}


def _commit() -> str | None:
    """The commit of this copy of gridproof: a checkout's, or the one that pip noted for a git URL."""
    if not (CHECKOUT / ".git").exists():
        source = json.loads(distribution("gridproof").read_text("direct_url.json") or "{}")
        return source.get("vcs_info", {}).get("commit_id") or None
    try:
        git = run_program("git", "-C", CHECKOUT, "rev-parse", "HEAD")
    except OSError:
        return None
    return None if git.status else git.output.decode().strip()
