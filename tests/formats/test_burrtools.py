import gzip
import re

import pytest
from brute_force import solve_plainly

from gridproof.pipeline.cli import main
from gridproof.pipeline.config import build_instance, load_instance
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.burrtools import read_problem

PAIRS = '<bitmap><pair piece="0" result="0"/><pair piece="1" result="1"/></bitmap>'


def voxel(size, marks):
    return '<voxel x="{}" y="{}" z="{}" type="0">{}</voxel>'.format(*size, marks)


def document(shapes, *problems, grid=0):
    """The first shape is the result. Each problem is its attributes, its pieces' attributes, and any more."""
    written = [
        f"<problem {own}><shapes>{''.join(f'<shape {part}/>' for part in parts)}</shapes>"
        f'<result id="0"/>{"".join(more)}</problem>'
        for own, parts, *more in problems
    ]
    return (
        f'<?xml version="1.0"?>\n<puzzle version="2"><gridType type="{grid}"/>'
        f"<shapes>{''.join(shapes)}</shapes><problems>{''.join(written)}</problems></puzzle>"
    )


DOMINO = voxel("211", "##")
FOUR_DOMINOES = (
    'name="A cube" state="2" assemblies="2"',
    ['id="1" count="4"'],
    "<solutions><a/></solutions>",
)
CUBE = document([voxel("222", "#" * 8), DOMINO], FOUR_DOMINOES, ("", ['id="1" count="3"']))


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "puzzle.xmpuzzle"
        path.write_bytes(gzip.compress(content.encode(), 1) if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    ("shapes", "problem", "count"),
    [
        ([voxel("222", "#" * 8), DOMINO], FOUR_DOMINOES, 9),
        ([voxel("151", "_+#+_"), voxel("113", "_##")], ("", ['id="1" count="1"']), 2),
        ([voxel("411", "++++"), DOMINO], ("", ['id="1" min="0" max="2"']), 5),
        ([voxel("411", "++++"), DOMINO], ('maxHoles="2"', ['id="1" min="0" max="2"']), 4),
        ([voxel("411", "++++"), DOMINO], ('maxHoles="0"', ['id="1" count="1"']), 3),
        ([voxel("411", "+1+1++2"), voxel("211", "#1#1")], ("", ['id="1" count="1"'], PAIRS), 2),
        ([voxel("411", "+1+1++2"), voxel("211", "#1#1")], ("", ['id="1" count="1"']), 0),
        ([voxel("511", "+1+2+2+1+1"), voxel("211", "#1#2")], ("", ['id="1" count="1"'], PAIRS), 2),
        ([voxel("411", "+1+2+2+2"), voxel("211", "#1#")], ("", ['id="1" count="1"'], PAIRS), 1),
    ],
)
def test_the_instance_has_the_assemblies(saved, shapes, problem, count):
    instance = build_instance(read_problem(saved(document(shapes, problem)), 1).keys)
    assert len(solve_plainly(instance.puzzle)) == count


def test_a_piece_is_not_mirrored(saved):
    twisted, mirrored = voxel("222", "##_#___#"), voxel("222", "###___#_")
    for piece, count in ((twisted, 1), (mirrored, 0)):
        keys = read_problem(saved(document([twisted, piece], ("", ['id="1" count="1"']))), 1).keys
        assert len(solve_plainly(build_instance(keys).puzzle)) == count


def test_the_command_prints_an_instance_and_says_what_it_counts(saved, tmp_path, capsys):
    path = saved(CUBE.encode().replace(b"</puzzle>", b"<comment>G\xf6tz</comment></puzzle>"))
    for arguments, copies in (([], 4), (["--problem", "2"], 3)):
        assert main(["import", str(path), *arguments]) == 0
        (tmp_path / "cube.yaml").write_text(text := capsys.readouterr().out, encoding="utf-8")
        assert "does not decide whether they come apart" in text
        assert "board: 2x2x2" in text and ("BurrTools: 2." in text) == (copies == 4)
        assert load_instance(tmp_path / "cube.yaml").puzzle.describe()["copies"] == {"S2": copies}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CUBE.replace('gridType type="0"', 'gridType type="2"'), "spheres"),
        (CUBE[:-30], "damaged"),
        (gzip.compress(CUBE.encode())[:-30], "gzip file is damaged"),
        (gzip.compress(b" " * 2**20) * 200, "bytes in the unpacked file"),
        ("<a>" * 300_000, "XML tags"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><puzzle/>', "entities"),
        ("<svg/>", "not a BurrTools file"),
        ("<puzzle/>", "no problem 1; the file has 0"),
        (CUBE.replace('x="2" y="2"', 'x="99999" y="99999"'), "shape S1: it has 8 marks"),
        (CUBE.replace(">##<", f">#{'_' * 10**6}<"), "too many marks"),
        (CUBE.replace(">##<", ">#?<"), "'?' is no mark"),
        (CUBE.replace(">##<", ">#+<"), "only a result"),
        (CUBE.replace(">##<", ">__<"), "S2: it has no cells"),
        (CUBE.replace('id="1"', 'id="7"'), "only 2 shapes"),
        (CUBE.replace('count="4"', 'count="-4"'), "`count` of a <shape>"),
        (CUBE.replace('result id="0"', 'result id="4294967295"'), "no shape is chosen"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_file_is_told_its_fault(saved, content, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read_problem(saved(content), 1)
