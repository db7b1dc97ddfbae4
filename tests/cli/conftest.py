from typing import NamedTuple

import pytest

from gridproof.pipeline.cli import main

FILES = {
    "row.yaml": "{puzzle: packing, objective: max-r, board: 6x1, pieces: {A: X}, engine: sat}",
    "config.yaml": "instances: {pair: {puzzle: crosses, objective: max-crosses, seed: XX, engine: sat}}",
    "near.txt": "A.a...",
    "far.txt": "A...a.",
    "illegal.txt": "A.....",
}


class Outcome(NamedTuple):
    status: int
    output: str
    messages: str


@pytest.fixture
def gridproof(tmp_path, monkeypatch, capsys):
    """The command, run in this process, in a folder that holds `FILES`."""
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as ending:
            status = ending.code
        return Outcome(status, *capsys.readouterr())

    return run
