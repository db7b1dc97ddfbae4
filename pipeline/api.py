"""What `import gridproof` offers. docs/api.md has examples."""

import sys
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline import config, uniqueness
from gridproof.pipeline.answers import legal_answer, require_legal
from gridproof.pipeline.errors import GridproofError, InputError
from gridproof.pipeline.formats.answers import read_answer
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop import runner
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.result import Result
from gridproof.pipeline.verify import Verdict, check

__all__ = ["GridproofError", "InputError", "Instance", "Verdict"]

FileName = str | PathLike[str]
AnswerOrFile = Mapping[str, Any] | FileName
PICTURE_SUFFIXES = (".svg", ".png", ".pdf")


def load_instance(path: FileName, name: str | None = None) -> Instance:
    """Read an instance file, or the instance `name` of a config file."""
    return config.load_instance(Path(path), name)


def build_instance(data: Mapping[str, Any] | None = None, name: str = "instance", **keys: Any) -> Instance:
    """Make an instance from the config's keys, given as a mapping, as keywords, or both."""
    return config.build_instance({**(data or {}), **keys}, name)


def solve(
    instance: Instance,
    *,
    out: FileName | None = None,
    start_from: AnswerOrFile | None = None,
    progress: bool = False,
    **settings: Any,
) -> Result:
    """Solve, and return what `gridproof solve --json` prints. Keywords such as `engine` override settings."""
    instance = config.with_settings(instance, settings)
    options = runner.Options(
        out=None if out is None else Path(out),
        starts=[] if start_from is None else [_legal(instance, start_from)],
        progress=Progress(sys.stderr if progress else None),
    )
    result = runner.solve(instance, options)
    if options.interrupted.is_set():
        raise KeyboardInterrupt
    return result


def verify(instance: Instance, answer: AnswerOrFile) -> Verdict:
    """Check an answer against the rules: a file, a result, `{"layout": rows}` or `{"moves": pairs}`."""
    found = answer if isinstance(answer, Mapping) else read_answer(instance, Path(answer))
    return check(instance.puzzle.describe(), found)


def draw(instance: Instance, answer: AnswerOrFile | None = None, *, out: FileName) -> None:
    """Draw a legal answer, or with none the unsolved puzzle, as .svg, .png or .pdf."""
    path = Path(out)
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        raise InputError(f"{path}: the picture's name must end in {', '.join(PICTURE_SUFFIXES)}")
    checked = None if answer is None else _legal(instance, answer)

    from gridproof.reports.draw import draw as draw_question  # matplotlib is slow to load

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draw_question(instance.puzzle.describe(), checked, path, instance.title)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def minimal_givens(instance: Instance, layout: AnswerOrFile, **settings: Any) -> uniqueness.Givens:
    """Find given pieces that leave `layout` as the only solution, with none to spare."""
    instance = config.with_settings(instance, settings)
    return uniqueness.minimal_givens(instance, _legal(instance, layout), Progress())


def _legal(instance: Instance, answer: AnswerOrFile) -> Answer:
    if isinstance(answer, Mapping):
        return require_legal(instance, answer, "the answer")
    return legal_answer(instance, Path(answer))
