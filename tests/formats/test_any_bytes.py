"""Whatever the bytes, a reader returns or raises `InputError`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import crosses, packing

from gridproof.pipeline.config import load_config, load_instance
from gridproof.pipeline.contest.judge import Judge
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.answers import read_answer
from gridproof.pipeline.formats.seeds import read_seed

# Random bytes rarely get past the first check, so most inputs are built from the formats' own words.
WORDS = [
    *"XxOoDdb.#*!$/,;\t\n\r \"'\\|>&-:?[]{}0129²Х\x85\u2028\ufeff",
    *["\n  ", "\n- ", ": ", "<<: ", "&a ", "*a", "!!", "%", "---", "9" * 30, "x = 1", "#Life 1.06\n", "sep="],
    *["puzzle: crosses\n", "puzzle: packing\n", "instances:\n a:\n  ", "seed: ", "seed_file: ", "board: "],
    *['{"moves":', '{"layout":', '"status":', "null", "SAT\n", "v "],
]
CONTENTS = st.binary(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=14).map("".join).map(str.encode)
INSTANCES = [crosses(seed="XX"), packing(board="3x2", pieces={"D": "XX"}, contact="any")]
READERS = [
    load_config,
    load_instance,
    read_seed,
    *(lambda path, instance=instance: read_answer(instance, path) for instance in INSTANCES),
]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("bytes") / "file"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(content=CONTENTS)
def test_readers_raise_only_input_error(path, content):
    path.write_bytes(content)
    for read in READERS:
        try:
            read(path)
        except InputError as error:
            assert str(error).startswith(str(path)) and str(error).isprintable()
    for instance in INSTANCES:
        [entry] = Judge(instance).standings([path])
        assert entry.valid != bool(entry.errors)
