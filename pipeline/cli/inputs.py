"""The instance that a command line names."""

from argparse import Namespace

from gridproof.pipeline.config import load_instance, with_settings
from gridproof.pipeline.instance import Instance

SETTINGS_WITH_FLAGS = ("engine", "time_limit", "threads", "random_seed")


def flagged_settings(arguments: Namespace) -> dict[str, object]:
    return {key: value for key in SETTINGS_WITH_FLAGS if (value := getattr(arguments, key, None)) is not None}


def instance_of(arguments: Namespace) -> Instance:
    return with_settings(load_instance(arguments.file, arguments.instance), flagged_settings(arguments))
