"""The manual's packing examples, solved as they stand. Run this file as a script to draw their pictures."""

import re
from pathlib import Path

import pytest

import gridproof
from gridproof.pipeline.audit.deep import confirm_result
from gridproof.pipeline.formats.yaml_source import parse_yaml

DOCS = Path(__file__).parents[2] / "docs"
STATED = {
    "Calendar": {"count": 7},
    "Battleships": {"count": 1},
    "Statue Park": {"count": 1},
    "Scored contest": {"value": 61},
    "Tetroscope": {"count": 1},
    "Blocking": {"value": 22},
    "Fence": {"value": 9},
    "Soma": {"count": 11_520, "count_distinct": 240},
    "Rhombus": {"count": 624, "count_distinct": 156},
}


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def examples(page):
    return [gridproof.build_instance(parse_yaml(text)) for text in blocks(page, "yaml")]


def picture_of(instance):
    return DOCS / "images" / "cookbook" / f"{instance.title.lower().replace(' ', '-')}.svg"


@pytest.mark.parametrize("instance", examples("cookbook.md"), ids=lambda instance: instance.title)
def test_each_example_has_the_stated_answer_and_a_picture(instance):
    result = gridproof.solve(instance, time_limit=600)
    assert result["status"] == "optimal" and STATED[instance.title].items() <= result.items()
    assert picture_of(instance).is_file()


@pytest.mark.parametrize(
    ("keys", "fewest"),
    [
        *(({"board": f"{side}x{side}"}, fewest) for side, fewest in enumerate([6, 9, 12, 17], 4)),
        ({"pieces": {"M": "X"}, "blocks": "pentominoes"}, 24),
    ],
)
def test_the_other_blocking_figures(keys, fewest):
    (text,) = (text for text in blocks("cookbook.md", "yaml") if "blocks:" in text)
    result = gridproof.solve(gridproof.build_instance(parse_yaml(text) | keys), time_limit=600)
    assert (result["status"], result["value"]) == ("optimal", fewest)


@pytest.mark.slow
def test_the_pentopia_has_one_solution_which_the_deep_check_confirms(tmp_path):
    (script,), names = blocks("cookbook.md", "python"), {}
    exec(script, names)
    pentopia = names["pentopia"]
    result = gridproof.solve(pentopia)
    assert (result["count"], result["layout"]) == (1, names["layout"])
    assert len(pentopia.puzzle.require) < len(names["clues"]) / 2
    assert confirm_result(pentopia, result, tmp_path).verdict == "confirmed"


def test_the_example_on_the_page_of_keys_has_the_published_count():
    tilings = gridproof.build_instance(parse_yaml(blocks("packing.md", "yaml")[0]))
    result = gridproof.solve(tilings, engine="search", time_limit=600)
    assert (result["count"], result["count_distinct"]) == (3106, 783)


if __name__ == "__main__":
    for example in examples("cookbook.md"):
        gridproof.draw(example, gridproof.solve(example), out=picture_of(example), hide="rules,title,key")
