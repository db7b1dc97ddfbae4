"""Instances, results and answers as HTML for a notebook. It needs neither style sheets nor matplotlib."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.instance import Instance
from gridproof.reports.pictures.inline import inline_svg
from gridproof.reports.pictures.scene import Scene
from gridproof.reports.puzzles import presentation_of

MOST_ANSWERS = 12
LARGEST_CELL, LARGEST_PICTURE = 28, 640  # pixels


def instance_html(instance: Instance) -> str:
    return answers_html(instance, [])


def answers_html(instance: Instance, answers: Sequence[Answer], facts: str = "") -> str:
    question = instance.puzzle.describe()
    board = presentation_of(instance.puzzle.kind).board
    scenes = [board(question, answer) for answer in answers[:MOST_ANSWERS] or [None]]
    return str(Markup("<pre>{}</pre>{}").format(facts, _pictures(scenes, instance.name)))


def _pictures(scenes: Iterable[Scene], label: str) -> Markup:
    return Markup(" ").join(inline_svg(scene, label) for scene in scenes)
