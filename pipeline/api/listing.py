"""Listing the answers of an instance."""

from collections.abc import Iterator
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline import config
from gridproof.pipeline.api.notebook import Displayed
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.listing import all_answers


def solutions(instance: Instance, *, distinct: bool = False, **settings: Any) -> Iterator[Answer]:
    """Every answer as it is found, or with `distinct` one of each symmetry class.

    Keywords such as `time_limit` override settings. If a limit ends the list early, the iterator raises
    `UnfinishedError` after the last answer that it has.
    """
    instance = config.with_settings(instance, settings)
    return (Displayed(answer, instance) for answer in all_answers(instance, distinct=distinct))
