"""Setting a puzzle with one solution."""

from typing import Any

from gridproof.pipeline import config, uniqueness
from gridproof.pipeline.api.arguments import AnswerOrFile, legal
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop.progress import Progress


def minimal_givens(instance: Instance, layout: AnswerOrFile, **settings: Any) -> uniqueness.Givens:
    """Find given pieces that leave `layout` as the only solution, with none to spare."""
    instance = config.with_settings(instance, settings)
    return uniqueness.minimal_givens(instance, legal(instance, layout), Progress())
