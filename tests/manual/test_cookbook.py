"""The manual's packing examples, solved as they stand. Run this file as a script to draw their pictures."""

import re
from pathlib import Path

import pytest

import gridproof
from gridproof.pipeline.formats.yaml_source import parse_yaml

DOCS = Path(__file__).parents[2] / "docs"
STATED = {
    "Calendar": {"count": 7},
    "Battleships": {"count": 1},
    "Statue Park": {"count": 1},
    "Three sets": {"count": 384, "count_distinct": 8},
    "Scored contest": {"value": 61},
    "Longest edge": {"value": 5},
}


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def examples(page):
    return [gridproof.build_instance(parse_yaml(text)) for text in blocks(page, "yaml")]


def picture_of(instance):
    return DOCS / "images" / "cookbook" / f"{instance.title.lower().replace(' ', '-')}.svg"


@pytest.mark.parametrize("instance", examples("cookbook.md"), ids=lambda instance: instance.title)
def test_each_example_has_the_stated_answer_and_a_picture(instance):
    result = gridproof.solve(instance, engine="search", time_limit=600)
    assert result["status"] == "optimal" and STATED[instance.title].items() <= result.items()
    assert picture_of(instance).is_file()


def test_the_longest_edge_of_every_pair_of_twins():
    (script,), names = blocks("cookbook.md", "python"), {}
    exec(script, names)
    assert names["longest"] == dict.fromkeys("ILNUW", 5) | dict.fromkeys("FTVYZ", 4) | dict.fromkeys("PX", 3)


def test_the_example_on_the_page_of_keys_has_the_published_count():
    tilings = gridproof.build_instance(parse_yaml(blocks("packing.md", "yaml")[0]))
    result = gridproof.solve(tilings, engine="search", time_limit=600)
    assert (result["count"], result["count_distinct"]) == (3106, 783)


if __name__ == "__main__":
    for example in examples("cookbook.md"):
        gridproof.draw(example, gridproof.solve(example), out=picture_of(example), hide="rules,title,key")
