import json
from pathlib import Path

import pytest
from commands import stored

from gridproof import InputError, load_instance
from gridproof.pipeline.records import load_records

RECORDS = Path("records")


def test_only_a_legal_and_better_answer_is_recorded(gridproof):
    assert gridproof("record row.yaml near.txt --by entry-a").status == 0
    assert gridproof("record row.yaml far.txt --by entry-b").status == 0
    for refused in ("near.txt", "far.txt", "illegal.txt"):
        assert gridproof(f"record row.yaml {refused} --by entry-c").status == 1
    record = load_records(RECORDS)[load_instance("row.yaml").puzzle_hash]
    assert (record["value"], record["by"], record["commit"]) == (9, "entry-b", None)


def test_a_result_brings_its_command_and_seed(gridproof):
    gridproof("solve row.yaml --random-seed 5 --out out")
    gridproof("record row.yaml out/result.json")
    record = stored(RECORDS / "row.json")
    assert (record["command"], record["random_seed"]) == ("gridproof solve row.yaml --random-seed 5", 5)


def test_another_question_of_the_same_name_overwrites_nothing(gridproof):
    gridproof("record row.yaml far.txt")
    Path("row.yaml").write_text(Path("row.yaml").read_text().replace("max-r", "min-r"))
    gridproof("record row.yaml near.txt")
    assert sorted(record["value"] for record in load_records(RECORDS).values()) == [1, 9]


@pytest.mark.parametrize(
    "change", [{"value": 16}, {"layout": ["AA..a."]}, {"puzzle_hash": "0"}, {"question": {}}, {"format": 2}]
)
def test_an_altered_record_is_caught(gridproof, change):
    gridproof("record row.yaml far.txt")
    (RECORDS / "row.json").write_text(json.dumps(stored(RECORDS / "row.json") | change))
    with pytest.raises(InputError, match=r"row\.json"):
        load_records(RECORDS)


def test_an_answer_that_only_placements_can_write_is_recorded_and_kept(gridproof):
    keys = "puzzle: packing, objective: any, board: 4x1, pieces: {A: XX}, copies: 2, sets: 1, contact: any"
    Path("copies.yaml").write_text(f"instances: {{twice: {{{keys}, engine: sat}}}}")
    gridproof("solve copies.yaml --out results/twice")
    assert gridproof("record copies.yaml results/twice/result.json").status == 0
    assert gridproof("keep copies.yaml twice").status == 0
    (record,) = load_records(RECORDS).values()
    assert [placed["cells"] for placed in record["placements"]] == [[[0, 0], [1, 0]], [[2, 0], [3, 0]]]
    assert stored(RECORDS / "runs/twice.json")["result"]["placements"] == record["placements"]
