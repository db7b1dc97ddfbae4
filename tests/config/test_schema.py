import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from commands import run_command

from gridproof.pipeline.config import files, instances, schema, topics

ROOT = Path(__file__).parents[2]
VALIDATOR = jsonschema.Draft7Validator(schema.config_schema())


@pytest.mark.parametrize(
    "path", [*ROOT.glob("config/*.yaml"), ROOT / "pipeline/cli/starter.yaml"], ids=lambda p: p.name
)
def test_the_shipped_configs_fit(path):
    VALIDATOR.validate(yaml.safe_load(path.read_text()))


@pytest.mark.parametrize(
    "mistake", [{"time_limt": 5}, {"engine": "fast"}, {"threads": 0}, {"seed": "XX"}, {"size_limit": 9}]
)
def test_a_mistake_does_not_fit(mistake):
    instance = {"puzzle": "packing", "board": "6x6", "copies": {"P": 2}}
    assert VALIDATOR.is_valid(instance) and VALIDATOR.is_valid({"instances": {"one": instance}})
    assert not VALIDATOR.is_valid(instance | mistake)
    assert not VALIDATOR.is_valid({"instances": {"one": instance | mistake}})


def test_it_has_the_keys_that_the_readers_take():
    definitions = json.loads(run_command("schema").stdout)["definitions"]
    offered = {key for case in definitions["instance"]["allOf"] for key in case["then"]["properties"]}
    assert offered == set(instances.KEYS)
    assert set(definitions["config"]["properties"]) == set(files.CONFIG_KEYS)
    assert (set(schema.SITE), set(schema.TOPIC)) == (set(files.SITE_KEYS), set(topics.KEYS))


def test_the_manual_has_the_table_of_settings():
    assert schema.settings_table() in (ROOT / "docs/instances.md").read_text()
