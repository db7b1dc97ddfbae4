import json
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
import yaml
from samples import crosses

from gridproof.encodings.grid import cells_of
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.pieces import polyforms
from gridproof.pipeline.config import Site, load_config, load_instance
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Published, Settings

ENTRY = "{puzzle: crosses, seed: XX}"
BOMB = "a0: &a0 [X, X]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}X]\n" for n in range(9))


@pytest.fixture
def saved(tmp_path):
    def save(text, name="case.yaml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("written", "picture"),
    [
        ("seed: X#X", "XXX"),
        ("seed:\xa0|\n\xa0\xa0XX\n\xa0\xa0X", "XX/X"),
        ("seed: XX/XX  # the tetrad", "XX/XX"),
        ("seed: |\n  ##\n  #.\n", "XX/X"),
        ("seed: |  # a corner\n  XX\n  X\n##########\ntitle: a", "XX/X"),
        ("seed: '0110'", ".XX"),
        ("seed: 01/10", ".X/X"),
        ("seed:\n  - XX\n  # - XXX\n  - '#.'", "XX/X"),
        ("seed:\n  XX/\n  X.", "XX/X"),
        ('seed: "XX\\nX."', "XX/X"),
        ("seed: >\n  XX/X.\n", "XX/X"),
        ("seed: X\n---\n", "X"),
        (yaml.safe_dump({"seed": "XX\nX.\n"}), "XX/X"),
        (yaml.safe_dump({"seed": "X X \n" * 40}), "XX/" * 40),
    ],
)
def test_pictures_that_yaml_leaves_alone(saved, written, picture):
    assert load_instance(saved(f"puzzle: crosses\n{written}")).puzzle.seed == cells_of(picture)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("seed: ##/##", "takes '##/##' on line 2 for a comment"),
        ("seed: X #X", "takes '#X' on line 2 for a comment"),
        ("seed: X # X  # a note", "for a comment"),
        ("seed:\n  X#\n  #X", "takes '#X' on line 4 for a comment"),
        ("seed:\n  #X\n  X#", "takes '#X' on line 3 for a comment"),
        ("seed:\n  - X#\n  - #X\ntitle: a", "takes '#X' on line 4 for a comment"),
        ("seed: |\n   #\n  ###\n", "takes '###' on line 4 for a comment"),
        ("seed: | #X\n  XX\n", "takes '#X' on line 2 for a comment"),
        ("seed:\n  XX\n  XX", "joins these rows"),
        ("seed: XX\n  XX", "joins these rows"),
        ("seed: >\n  XX\n  XX", "joins these rows"),
        ("seed: >-\n  XX\n\n  XX", "joins these rows"),
        ("seed: 'XX\n  XX'", "joins these rows"),
        ('seed: "XX\n  XX"', "joins these rows"),
        ("seed: 0110", "takes '0110' for a number"),
        ("seed: [X, 1_0]", "takes '1_0' for a number"),
        ("seed: **/**", "put the picture in quotes"),
        ("seed: *X", "put the picture in quotes"),
        ("seed:\n\tXX", "indent with spaces"),
        ("seed: X\nseed: XX", "line 3: 'seed' is repeated; it is also on line 2"),
        ("seed: X\n---\nseed: XX", "a second YAML document"),
        ("seed: !!python/name:os.getcwd", "has no meaning here"),
        ("seed: &loop [*loop]", "alias"),
        pytest.param("seed: " + "[" * 90 + "]" * 90, "levels of nesting", id="nesting"),
        pytest.param(BOMB, "with aliases expanded", id="aliases"),
        pytest.param("#" * 2**25, "the limit is 32 MB", id="size"),
    ],
)
def test_yaml_traps_get_a_message(saved, written, message):
    with pytest.raises(InputError) as refusal:
        load_instance(saved(f"puzzle: crosses\n{written}"))
    assert message in str(refusal.value)


def test_letters_are_not_booleans(saved):
    text = (
        "puzzle: packing\nboard: 10x10\npieces: [N, y]\ndistances: {n: 1, Y: [0, 2]}\nsame_orientation: yes"
    )
    puzzle = load_instance(saved(text)).puzzle
    assert (puzzle.distances, puzzle.same_orientation) == ({"N": (1, 1), "Y": (0, 2)}, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
def test_any_editor_may_save_the_file(saved, encoding):
    path = saved("title: Зошит\r\npuzzle: crosses\r\nseed: |\r\n  ХХ\r\n  ХХ\r\n", encoding=encoding)
    assert load_instance(path, "instance") == crosses(title="Зошит")


def test_an_instance_saved_as_json(saved):
    instance = crosses(title="Зошит 🧩", time_limit=1e-05)
    assert load_instance(saved(json.dumps(instance.describe(), indent="\t")), "instance") == instance


def test_a_seed_file_lies_beside_the_yaml(saved):
    saved("o3$o!", "seed.txt")
    assert load_instance(saved("puzzle: crosses\nseed_file: seed.txt")).puzzle.seed == {(0, 0), (0, 3)}


def test_an_instance_file_always_gets_a_safe_name(saved):
    names = [load_instance(saved(ENTRY, f"{stem}.yaml")).name for stem in ("pair", "пара", "два")]
    assert names[0] == "pair" and len(set(names)) == 3 and all(map(str.isascii, names))


def test_a_config(saved):
    path = saved(
        """
        site: {title: Задачі, language: UK}
        defaults: {time_limit: 5, beam_width: 9}
        instances:
          2020: &base {puzzle: crosses, seed: XX, published: 3}
          b: {<<: *base, time_limit: 7}
          a: {puzzle: packing, board: 6x6}
        """
    )
    config = load_config(path)
    assert config.site == Site("Задачі", ("uk",))
    assert [(name, instance.settings) for name, instance in config.instances.items()] == [
        ("2020", Settings(time_limit=5)),
        ("b", Settings(time_limit=7)),
        ("a", Settings(time_limit=5, beam_width=9)),
    ]
    assert load_instance(path, "B") == config.instances["b"]
    with pytest.raises(InputError, match="--instance NAME: 2020, b, a"):
        load_instance(path)


def test_a_message_names_the_file_the_instance_the_key_and_the_cell(saved):
    path = saved("instances:\n  pair:\n    puzzle: crosses\n    seed: X?")
    with pytest.raises(InputError) as refusal:
        load_config(path)
    assert str(refusal.value).startswith(f"{path}: instance 'pair' (line 2): seed (line 4): cell (1, 0)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected `key: value` lines"),
        (ENTRY, "this is one instance"),
        ("instances: {}", "at least one instance"),
        (f"instance: {{a: {ENTRY}}}", "did you mean `instances`?"),
        (f"instances: {{a: {ENTRY}, a: {ENTRY}}}", "repeated"),
        (f"instances: {{a: {ENTRY}, A: {ENTRY}}}", "letter case aside"),
        (f"instances: {{a-4O: {ENTRY}, a: {{puzzle: crosses, sweep: {{cells: 4}}}}}}", "repeats a-4O"),
        (f"instances: {{Site: {ENTRY}}}", "where the site goes"),
        *(
            (f"instances: {{'{name}': {ENTRY}}}", "folder")
            for name in ("../a", "a b", ".a", "-a", "a.", "nul")
        ),
        (f"site: {{languages: [de]}}\ninstances: {{a: {ENTRY}}}", "choose from en, uk, ru"),
        (f"defaults: {{seed: X}}\ninstances: {{a: {ENTRY}}}", "unknown key 'seed'"),
        ("instances: {a: {puzzle: crosses, sweep: {cells: 9}}}", "from 1 to 8"),
        ("instances: {a: {puzzle: crosses, seed: X, sweep: {cells: 4}}}", "supplies the seeds"),
        ("instances: {a: {puzzle: packing, sweep: {width: [1, 60], height: [1, 60]}}}", "too many boards"),
        ("instances: {a: {puzzle: packing, sweep: {boards: [12x12, XX]}}}", "is not a size"),
        ("instances: {a: {puzzle: packing, sweep: {boards: [3x3], width: 3}}}", "already lists"),
        (f"{{site: {{questions: {{q: {{title: Why}}}}}}, instances: {{a: {ENTRY}}}}}", "instances: missing"),
    ],
)
def test_bad_configs(saved, text, message):
    with pytest.raises(InputError) as refusal:
        load_config(saved(text))
    assert message in str(refusal.value)


def test_the_numbers_of_free_polyominoes():
    assert [len(polyforms(SQUARE, size)) for size in range(1, 9)] == [1, 1, 2, 5, 12, 35, 108, 369]


def test_a_sweep_of_seeds(saved):
    config = load_config(saved("instances: {s: {puzzle: crosses, sweep: {max_cells: 4}, published: 23}}"))
    names = ["s-1-1", "s-2-1", "s-3-1", "s-3-2", "s-4I", "s-4L", "s-4O", "s-4S", "s-4T"]
    assert config.sweeps["s"].members == list(config.instances) == names
    assert config.sweeps["s"].published == Published(23)
    tetrad = config.instances["s-4O"]
    assert (tetrad.puzzle, tetrad.title, tetrad.sweep) == (crosses().puzzle, "s: 4O", "s")


@pytest.mark.parametrize(
    ("turns", "boards"),
    [("free", "3x2 4x2 3x3"), ("rotate", "3x2 4x2 3x3"), ("fixed", "2x3 3x2 2x4 4x2 3x3")],
)
def test_a_sweep_of_boards_drops_a_transpose_only_where_it_is_the_same_question(saved, turns, boards):
    sweep = "{width: [2, 4], height: [2, 4], cells: [6, 9]}"
    config = load_config(saved(f"instances: {{b: {{puzzle: packing, turns: {turns}, sweep: {sweep}}}}}"))
    assert list(config.instances) == [f"b-{board}" for board in boards.split()]


def test_the_examples_of_the_manual_load(saved):
    manual = (Path(__file__).parents[2] / "docs" / "instances.md").read_text(encoding="utf-8")
    examples = re.findall("```yaml\n(.*?)```", manual, re.DOTALL)
    assert examples and all(load_config(saved(example)).instances for example in examples)


def test_reading_a_config_imports_no_heavy_library():
    code = "import sys, gridproof.pipeline.config, gridproof.pipeline.contest.judge; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"numba", "matplotlib", "pysat", "pulp", "snakemake"}.isdisjoint(modules.split())


def test_a_sweep_of_listed_boards_keeps_their_order(saved):
    config = load_config(saved("instances: {b: {puzzle: packing, sweep: {boards: [44x3, 12 X 12, 44x3]}}}"))
    assert list(config.instances) == ["b-44x3", "b-12x12"]


def test_large_boards_of_other_entries_cost_nothing(saved):
    board = "/".join(["X" * 64] * 64)
    others = "".join(f"  large-{n}: {{puzzle: packing, board: *large}}\n" for n in range(500))
    path = saved(f"instances:\n  first: {{puzzle: packing, board: &large {board}}}\n{others}  tiny: {ENTRY}")
    tracemalloc.start()
    try:
        assert load_instance(path, "tiny").name == "tiny"
        assert tracemalloc.get_traced_memory()[1] < 50e6  # reading a file reserves 32 MB
    finally:
        tracemalloc.stop()
