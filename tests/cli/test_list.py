import csv
import json
from itertools import islice

import pytest
import yaml

import gridproof
from gridproof.pipeline.cli import main
from gridproof.pipeline.formats.answers import parse_answer

KINGS = {"puzzle": "packing", "sets": 1, "board": "4x4", "pieces": {"K": "X"}, "copies": 4}
DOMINOES = {
    "puzzle": "packing",
    "sets": 1,
    "contact": "any",
    "board": "4x3",
    "pieces": "dominoes",
    "copies": 6,
}
TETRAD = {"puzzle": "crosses", "seed": "XX/XX"}


@pytest.fixture
def run(tmp_path, capsys):
    def run(keys, *flags):
        (path := tmp_path / "instance.yaml").write_text(yaml.safe_dump({"time_limit": 10**4} | keys))
        return main(["list", str(path), *flags]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("keys", "count", "distinct"), [(KINGS, 79, 14), (DOMINOES, 11, 5), (TETRAD, 348, 32)]
)
def test_every_answer_is_listed_once_and_reads_back(run, keys, count, distinct):
    instance = gridproof.build_instance(keys)
    status, text, message = run(keys)
    answers = [parse_answer(instance, picture) for picture in text.split("\n\n")[:-1]]
    assert (status, message) == (0, f"The list is complete: {count} answers.\n")
    assert all(gridproof.verify(instance, answer).valid for answer in answers)
    assert len(set(map(instance.puzzle.identity, answers))) == len(answers) == count
    assert len(run(keys, "--distinct", "--format", "jsonl")[1].splitlines()) == distinct


@pytest.mark.parametrize(("keys", "fields"), [(KINGS, {"layout", "placements"}), (DOMINOES, {"placements"})])
def test_json_lines_and_csv_hold_the_same(run, keys, fields):
    lines = [json.loads(line) for line in run(keys, "--format", "jsonl")[1].splitlines()]
    rows = list(csv.DictReader(run(keys, "--format", "csv")[1].splitlines()))
    assert lines[0].keys() == fields
    assert [json.loads(row["placements"]) for row in rows] == [line["placements"] for line in lines]
    assert [row["layout"] for row in rows] == ["/".join(line.get("layout", [])) for line in lines]


def test_a_limit_is_no_failure(run):
    status, text, message = run(KINGS, "--limit", "3", "--format", "jsonl")
    assert (status, len(text.splitlines())) == (0, 3)
    assert "may be more" in message


@pytest.mark.parametrize(
    ("keys", "cause"),
    [(KINGS | {"max_positions": 50}, "max_positions"), (TETRAD | {"size_limit": 10}, "size_limit")],
)
def test_an_unfinished_list_says_so(run, keys, cause):
    status, _, message = run(keys)
    assert status == 3
    assert "unfinished" in message
    assert cause in message
    with pytest.raises(gridproof.UnfinishedError, match=cause):
        list(gridproof.solutions(gridproof.build_instance(keys)))


def test_bad_input(run):
    assert run(KINGS, "--limit", "-1")[0] == 2
    status, _, message = run({"puzzle": "growth", "shift": [1, 0], "width": 2})
    assert status == 2
    assert "cannot be listed" in message


def test_a_target_keeps_to_the_answers_that_reach_it():
    most_kings = gridproof.build_instance(KINGS | {"objective": "max-pieces", "copies": "any"})
    assert [answer["value"] for answer in gridproof.solutions(most_kings, target=4)] == [4] * 79
    most_crosses = gridproof.solutions(gridproof.build_instance(TETRAD), target=23)
    assert {len(answer["moves"]) for answer in most_crosses} == {19}


def test_a_list_too_long_to_hold_begins_at_once():
    instance = gridproof.build_instance(DOMINOES | {"board": "20x20", "copies": 200})
    assert len(list(islice(gridproof.solutions(instance, time_limit=10**4), 5))) == 5
