"""An answer that a user hands in, for a command that needs a legal one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer, Puzzle
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.answers import read_answer
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import answer_in
from gridproof.pipeline.verify import Verdict, check


def check_stored(puzzle: Puzzle, stored: Mapping[str, Any]) -> Verdict:
    """An answer may be stored in two forms, such as `layout` and `placements`. Both must say the same."""
    question = puzzle.describe()
    forms = [{key: form} for key, form in answer_in(stored).items()] or [{}]
    verdicts = [check(question, form) for form in forms]
    if rejected := [verdict for verdict in verdicts if not verdict.valid]:
        return rejected[0]
    if len(forms) > 1 and len({puzzle.identity(puzzle.canonical(form)) for form in forms}) > 1:
        return Verdict.rejected(["form: `layout` and `placements` are different answers"])
    return verdicts[0]


def legal_answer(instance: Instance, path: Path) -> Answer:
    return require_legal(instance, read_answer(instance, path), str(path))


def require_legal(instance: Instance, answer: Mapping[str, Any], source: str) -> Answer:
    verdict = check_stored(instance.puzzle, answer)
    if not verdict.valid:
        raise InputError("\n  ".join([f"{source}: not legal for {instance.name}:", *verdict.errors]))
    return instance.puzzle.canonical(answer)
