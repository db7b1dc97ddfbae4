import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from commands import run_command
from random_packings import LATTICES, random_packing

from gridproof.pipeline.config import build_instance, schema
from gridproof.pipeline.errors import InputError

ROOT = Path(__file__).parents[2]
MANUAL = "".join(page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("docs/*.md")))
VALIDATOR = jsonschema.Draft202012Validator(schema.config_schema())


@pytest.mark.parametrize(
    "path", [*ROOT.glob("config/*.yaml"), ROOT / "pipeline/cli/starter.yaml"], ids=lambda p: p.name
)
def test_the_shipped_configs_fit(path):
    VALIDATOR.validate(yaml.safe_load(path.read_text(encoding="utf-8")))


def test_the_examples_of_the_manual_fit():
    examples = [yaml.safe_load(text) for text in re.findall("```yaml\n(.*?)```", MANUAL, re.DOTALL)]
    whole = [example for example in examples if {"puzzle", "instances"}.intersection(example)]
    assert len(whole) > 10
    for example in whole:
        VALIDATOR.validate(example)


@pytest.mark.parametrize("lattice", LATTICES)
def test_descriptions_fit(lattice):
    for seed in range(4):
        VALIDATOR.validate(json.loads(json.dumps(random_packing(seed, lattice=lattice).describe())))


def test_a_question_mark_is_a_count():
    VALIDATOR.validate(yaml.safe_load("puzzle: packing\nboard: 3x3\nrow_counts: [1, ? , '?']"))


@pytest.mark.parametrize(
    "mistake",
    [
        *({"time_limt": 5}, {"engine": "fast"}, {"threads": 0}, {"seed": "XX"}, {"size_limit": 9}),
        *({"board": None}, {"sets": 9}, {"score": "size"}, {"require": [{"not": {"cell": [0, 0]}}]}),
    ],
)
def test_a_mistake_does_not_fit_and_is_not_read(mistake):
    instance = {"puzzle": "packing", "board": "6x6", "copies": {"P": 2}}
    assert VALIDATOR.is_valid(instance) and VALIDATOR.is_valid({"instances": {"one": instance}})
    assert not VALIDATOR.is_valid(instance | mistake)
    assert not VALIDATOR.is_valid({"instances": {"one": instance | mistake}})
    with pytest.raises(InputError):
        build_instance(instance | mistake)


@pytest.mark.parametrize("puzzle", ["packing", "crosses", "growth"])
def test_a_puzzle_alone_does_not_fit(puzzle):
    assert not VALIDATOR.is_valid({"puzzle": puzzle})


def test_the_command_prints_it():
    printed = json.loads(run_command("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(printed)
    assert printed == VALIDATOR.schema


@pytest.mark.parametrize("name", [name for name in schema.TABLES if name != "growth-sweep"])
def test_the_manual_has_each_table_of_keys(name):
    assert schema.table(name) in MANUAL
