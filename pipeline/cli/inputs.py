"""The arguments that commands share, and the instance that they name."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.config import load_instance, with_settings
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.settings import ENGINES

SETTINGS_WITH_FLAGS = ("engine", "time_limit", "threads", "random_seed")
ANSWER_HELP = "a picture, a result.json, or a solver's solution"


def add_instance(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="INSTANCE.yaml", help="an instance, or a config")
    parser.add_argument("--instance", metavar="NAME", help="which instance of a config")


def add_settings(parser: ArgumentParser) -> None:
    parser.add_argument("--engine", choices=ENGINES, type=str.lower)
    parser.add_argument("--time-limit", type=float, metavar="SECONDS")
    parser.add_argument("--threads", type=int, metavar="N")
    parser.add_argument("--random-seed", type=int, metavar="N")


def flagged_settings(arguments: Namespace) -> dict[str, object]:
    return {key: value for key in SETTINGS_WITH_FLAGS if (value := getattr(arguments, key, None)) is not None}


def instance_of(arguments: Namespace) -> Instance:
    return with_settings(load_instance(arguments.file, arguments.instance), flagged_settings(arguments))
