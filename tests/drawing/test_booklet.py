import json
from pathlib import Path

import pytest

import gridproof
from gridproof.pipeline.cli import main
from gridproof.reports import draw
from gridproof.reports.pictures.scene import Label

CONFIG = """
defaults: {engine: sat, threads: 1}
instances:
  row: {puzzle: packing, board: 3x1, pieces: {A: XXX}, sets: 1, title: Рядок $x^$, text: Good luck}
  tight: {puzzle: packing, board: 1x1, pieces: {A: XX}, sets: 1}
  counts: {puzzle: packing, objective: count, pieces: {A: X}, sets: 1, sweep: {side: [1, 2]}}
"""
BOTH = ["draw", "round.yaml", "--out", "round.pdf", "--solutions", "solutions.pdf"]


@pytest.fixture
def printed(tmp_path, monkeypatch):
    """The words on each page of each PDF that is written."""
    monkeypatch.chdir(tmp_path)
    Path("round.yaml").write_text(CONFIG, "utf-8")
    files, file_of_pages = [], draw.file_of_pages

    def noting(pages, file_format):
        files.append([[mark.text for mark in page.marks if isinstance(mark, Label)] for page in pages])
        return file_of_pages(pages, file_format)

    monkeypatch.setattr(draw, "file_of_pages", noting)
    return files


def test_a_round_has_a_page_for_each_puzzle_and_its_solutions_are_apart(printed):
    assert main(BOTH) == 0
    puzzles, solutions = printed
    assert puzzles[0][:2] == ["1. Рядок $x^$", "Good luck"]
    assert [page[0][:2] for page in puzzles] == ["1.", "2.", "3.", "4."]
    assert solutions[:2] == [
        ["1. Рядок $x^$: solution", "A"],
        ["2. tight: solution", "This puzzle has no solution."],
    ]
    assert [page[-1] for page in solutions[2:]] == ["Layouts: 1", "Layouts: 4"]
    assert all(Path(name).read_bytes().count(b"/MediaBox") == 4 for name in ("round.pdf", "solutions.pdf"))


def test_a_sweep_makes_a_booklet_and_nothing_is_solved_unasked(printed, capsys):
    assert main(["draw", "round.yaml", "--instance", "counts", "--out", "a.pdf", "--language", "uk"]) == 0
    [pages] = printed
    assert [page[1] for page in pages] == ["Скільки існує укладань?"] * 2
    assert not capsys.readouterr().err


def test_a_stored_result_is_used_only_for_its_own_puzzle(printed, capsys):
    result = gridproof.solve(gridproof.load_instance("round.yaml", "row"))
    for name, is_solved in (("row", False), ("tight", True)):
        Path("results", name).mkdir(parents=True)
        Path("results", name, "result.json").write_text(json.dumps(result))
        assert main([*BOTH, "--instance", name]) == 0
        assert (f"Solving {name}" in capsys.readouterr().err) == is_solved


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "a.png"], "must be a .pdf"),
        (["--out", "a.pdf", "--solutions", "b.svg"], "must be a .pdf"),
        (["--out", "a.pdf", "--solutions", "./a.pdf"], "a file each"),
        (["answer.txt", "--out", "a.pdf", "--solutions", "b.pdf"], "leave it out"),
    ],
)
def test_a_booklet_that_cannot_be_made_is_refused(printed, capsys, arguments, cause):
    assert main(["draw", "round.yaml", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert not printed
