"""Setting a puzzle with one solution."""

from typing import Any

from gridproof.pipeline import config, uniqueness
from gridproof.pipeline.api.arguments import AnswerOrFile, legal
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop.progress import Progress


def minimal_givens(
    instance: Instance,
    layout: AnswerOrFile,
    *,
    clues: uniqueness.Kinds = "pieces",
    all_clues: uniqueness.Kinds = (),
    **settings: Any,
) -> uniqueness.Givens:
    """Find clues that leave `layout` as the only solution, with none to spare.

    `clues` names the kinds to choose from: `pieces`, `names`, `cells`, `counts`, `set-cells`, `set-counts`
    and `require`. Those in `all_clues` are all given.
    """
    instance = config.with_settings(instance, settings)
    return uniqueness.minimal_givens(instance, legal(instance, layout), Progress(), clues, all_clues)
