"""Instances, results and answers as HTML for a notebook. It needs neither style sheets nor matplotlib."""

from collections.abc import Sequence

from markupsafe import Markup

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.instance import Instance, in_language
from gridproof.pipeline.verify import check
from gridproof.reports.pictures.inline import inline_svg
from gridproof.reports.pictures.legend import Legend
from gridproof.reports.pictures.markings import MEASURES, Marking, Markings
from gridproof.reports.pictures.scene import Scene
from gridproof.reports.puzzles import objective_key, presentation_of
from gridproof.reports.questions import Question
from gridproof.reports.words import Words

MOST_ANSWERS = 12
BOARD_CELL, SMALL_CELL, WIDEST = 28, 16, 720  # pixels
PICTURE_STYLE = (
    "max-width:100%;vertical-align:middle;stroke-linecap:round;stroke-linejoin:round;"
    "font:600 100px sans-serif;text-anchor:middle;dominant-baseline:central"
)
# The pictures' colours are made for white paper, whatever the notebook's theme.
# The classes keep Jupyter from reading a user's dollar signs as mathematics.
CARD = Markup(
    '<div class="tex2jax_ignore mathjax_ignore" '
    'style="display:inline-block;padding:0.8em;background:#fff;color:#1f2933;white-space:pre-line">{}</div>'
)
BLOCK = Markup('<div style="margin:0.4em 0">{}</div>')
FACTS = Markup('<pre style="color:inherit;background:none">{}</pre>')
ITEM = Markup('<span style="display:inline-block;margin:0 1em 0.5em 0;vertical-align:top">{}</span>')


def instance_html(instance: Instance) -> str:
    question, words = instance.without_presentation().describe(), Words(instance.language)
    presentation = presentation_of(instance.puzzle.kind)
    shown = presentation.markings(question) - MEASURES | {Marking.RULES}
    legend = presentation.legend(question, None, shown)
    rules = [
        presentation.task(question),
        *presentation.terms(question),
        *presentation.definitions(question, shown),
    ]
    title, text = (in_language(own, words.language) for own in (instance.title, instance.text))
    trays = (
        [words(heading), *(ITEM.format(_svg(piece, SMALL_CELL)) for piece in pieces)]
        for heading, pieces in legend.trays
    )
    return _card(
        Markup("<b>{}</b>").format(title or instance.name),
        (text or "").strip(),
        _svg(presentation.board(question, None, shown=shown), BOARD_CELL, instance.name),
        _key(legend, words),
        Markup("<br>").join(map(words, rules)),
        *(Markup("{}<br>{}").format(heading, Markup().join(pieces)) for heading, *pieces in trays),
    )


def answers_html(instance: Instance, answers: Sequence[Answer], facts: str = "") -> str:
    """`facts` is a result's summary, as the terminal shows it."""
    question, words = instance.puzzle.describe(), Words(instance.language)
    presentation = presentation_of(instance.puzzle.kind)
    shown = presentation.markings(question) - {Marking.DISTANCES}
    drawn = [_answer(question, answer, shown, words) for answer in answers[:MOST_ANSWERS]]
    pictures = Markup().join(map(ITEM.format, drawn))
    are_some_hidden = len(answers) > MOST_ANSWERS
    return _card(
        FACTS.format(facts) if facts else "",
        pictures or _svg(presentation.board(question, None, shown=shown), BOARD_CELL),
        words("sheet.first_answers", shown=MOST_ANSWERS, total=len(answers)) if are_some_hidden else "",
        _key(presentation.legend(question, answers[0] if answers else None, shown), words),
    )


def _answer(question: Question, answer: Answer, shown: Markings, words: Words) -> Markup:
    """It is checked again, since its owner may have changed it."""
    verdict = check(question, answer)
    if not verdict.valid:
        return Markup("<br>").join([words("sheet.rejected"), *verdict.errors])
    value = "" if verdict.value is None else words(f"{objective_key(question)}.value", value=verdict.value)
    board = presentation_of(question["puzzle"]).board(question, answer, shown=shown)
    return Markup("{}<br>{}").format(_svg(board, BOARD_CELL, value), value)


def _key(legend: Legend, words: Words) -> Markup:
    return Markup().join(
        ITEM.format(_svg(swatch, SMALL_CELL) + f" {words(meaning)}") for swatch, meaning, _ in legend.key
    )


def _svg(scene: Scene, cell: float, label: str | None = None) -> Markup:
    cell = min(cell, WIDEST / max(scene.width, scene.height))
    return inline_svg(scene, label, f"width:{cell * scene.width:.0f}px;{PICTURE_STYLE}")


def _card(*parts: str) -> str:
    return str(CARD.format(Markup().join(BLOCK.format(part) for part in parts if part)))
