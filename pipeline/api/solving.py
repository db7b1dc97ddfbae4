"""Solving an instance."""

import sys
from pathlib import Path
from typing import Any

from gridproof.pipeline import config
from gridproof.pipeline.api.arguments import AnswerOrFile, FileName, legal
from gridproof.pipeline.api.notebook import Displayed
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop import runner
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.results.fields import Result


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
        starts=[] if start_from is None else [legal(instance, start_from)],
        progress=Progress(sys.stderr if progress else None),
    )
    result = runner.solve(instance, options)
    if options.interrupted.is_set():
        raise KeyboardInterrupt
    return Displayed(result, instance)
