import errno
import json
import os

import pytest
from commands import stored
from loop.examples import LAYOUTS, row

from gridproof import InputError, solve
from gridproof.pipeline.cli import main
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.loop import runner
from gridproof.pipeline.results.evidence import Evidence


def idle(run):
    yield


def proving(run):
    """Finds 4, and rules out more than 9."""
    run.scoreboard.offer(LAYOUTS[2], "sat")
    yield run.scoreboard.refute(10, Evidence("solver-claim", "sat"))


@pytest.fixture
def out(engines, tmp_path):
    """A folder that `proving` has worked in. From here on, engines find nothing."""
    engines(sat=proving)
    solve(row(), out=tmp_path)
    engines(sat=idle, search=idle)
    return tmp_path


def test_each_improvement_is_saved_as_it_is_found(engines, tmp_path):
    on_disk = []

    def search(run):
        for distance in (1, 2, 3):
            run.scoreboard.offer(LAYOUTS[distance], "search")
            on_disk.append(stored(tmp_path / "result.json")["value"])
            yield

    engines(search=search)
    solve(row(), engine="search", out=tmp_path)
    assert on_disk == [1, 4, 9]


def test_a_longer_run_carries_on_with_the_answer_the_bound_and_their_history(out):
    first = stored(out / "result.json")
    (out / "result.json").unlink()
    second = solve(row(), out=out, time_limit=600)
    for field in ("value", "layout", "upper", "evidence", "history"):
        assert second[field] == first[field]
    assert second["earlier"]["seconds"] == first["seconds"]


def test_another_puzzles_work_is_set_aside_and_taken_up_again(out, capsys):
    before = stored(out / "result.json")
    other = solve(row(r_at_least=1), out=out, progress=True)
    assert (other["status"], other["upper"]) == ("unknown", 16)
    (aside,) = (out / "set-aside").iterdir()
    assert str(aside) in capsys.readouterr().err
    assert stored(aside / "result.json") == before
    again = solve(row(), out=out)
    assert (again["value"], again["upper"], again["history"]) == (4, 9, before["history"])
    assert [stored(file) for file in out.glob("set-aside/*/result.json")] == [other]


def test_a_certificate_goes_aside_with_its_result_and_is_a_claim_once_it_is_gone(engines, tmp_path):
    instance = row(distances={"A": [0, 4]}, board="XXXXX./......", r_at_least=1)
    proof = solve(instance, engine="sat", out=tmp_path)["evidence"]["upper"]
    engines(sat=idle)
    solve(row(), out=tmp_path)
    assert not (tmp_path / proof["file"]).exists()
    assert solve(instance, engine="sat", out=tmp_path)["evidence"]["upper"] == proof
    (tmp_path / proof["file"]).unlink()
    result = solve(instance, engine="sat", out=tmp_path)
    assert (result["status"], result["upper"], result["stopped_by"]) == ("optimal", 9, "spent")
    assert result["evidence"]["upper"] == {"kind": "checked-proof", "engine": "sat", "discarded": True}


DAMAGES = {
    "illegal answer": lambda saved: json.dumps(
        saved | {"answers": [{"engine": "sat", "layout": ["AA...a"]}]}
    ),
    "cut short": lambda saved: json.dumps(saved)[:50],
    "wrong types": lambda saved: json.dumps(saved | {"answers": 7}),
    "another bound": lambda saved: (
        json.dumps(saved).replace('"upper": 9', '"upper": 8').replace(": 9}", ": 8}")
    ),
}


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize(("has_result", "upper"), [(True, 9), (False, 16)])
def test_a_damaged_checkpoint_is_set_aside_and_the_result_stands_in(out, damage, has_result, upper):
    text = DAMAGES[damage](stored(out / "checkpoint.json"))
    (out / "checkpoint.json").write_text(text)
    if not has_result:
        (out / "result.json").unlink()
    assert solve(row(), out=out)["upper"] == upper
    assert [file.read_text() for file in out.glob("set-aside/damaged-*/*")] == [text]


def settling(name, kind):
    def steps(run):
        run.scoreboard.offer(LAYOUTS[3], name)
        yield run.scoreboard.refute(10, Evidence(kind, name))

    return steps


def test_naming_another_engine_searches_again_and_the_stronger_evidence_stays(engines, tmp_path):
    engines(ilp=settling("ilp", "solver-claim"), search=settling("search", "exhaustive"), sat=idle)
    kinds = []
    for engine in ("ilp", "sat", "search", "ilp"):
        result = solve(row(), out=tmp_path, engine=engine)
        assert result == stored(tmp_path / "result.json")
        assert (result["status"], result["history"][-1]["value"]) == ("optimal", 9)
        kinds.append(result["evidence"]["upper"]["kind"])
    assert kinds == ["solver-claim", "solver-claim", "exhaustive", "exhaustive"]


def test_only_a_contradiction_takes_a_claim_away(out):
    result = solve(row(), out=out, start_from=LAYOUTS[4])
    assert (result["status"], result["value"]) == ("optimal", 16)
    assert str(out / "checkpoint.json") in result["notes"][0]
    assert ("upper", 9) not in [(change["side"], change["value"]) for change in result["history"]]


def test_a_smaller_keep_loses_no_answers(engines, tmp_path):
    def search(run):
        yield [run.scoreboard.offer(LAYOUTS[distance], "search") for distance in (0, 1, 2)]

    engines(search=search)
    solve(row(keep=3), out=tmp_path)
    engines(search=idle)
    assert len(solve(row(), out=tmp_path, start_from=LAYOUTS[3])["answers"]) == 1
    assert [answer["value"] for answer in solve(row(keep=3), out=tmp_path)["answers"]] == [9, 4, 1]


def test_a_parts_bound_does_not_outlive_its_division(engines, tmp_path):
    def dividing(fingerprint, goal):
        def steps(run):
            run.scoreboard.note("cover", {"scheme": "x", "fingerprint": fingerprint, "units": 2})
            yield goal and run.scoreboard.refute(goal, Evidence("exhaustive", "search"))

        return steps

    bounds = []
    for fingerprint, goal in [("a", 10), ("a", None), ("b", None)]:
        engines(search=dividing(fingerprint, goal))
        options = runner.Options(tmp_path, part=Part(0, 2))
        bounds.append(runner.solve(row(engine="search", parts=2), options)["upper"])
    assert bounds == [9, 9, 16]


def test_a_proof_that_was_cut_off_is_made_again(engines, tmp_path):
    def interrupted(run):
        run.scoreboard.offer(LAYOUTS[3], "sat")
        yield run.scoreboard.refute(10, Evidence("solver-claim", "sat"), certifying=True)
        raise KeyboardInterrupt

    engines(sat=interrupted)
    with pytest.raises(KeyboardInterrupt):
        solve(row(), out=tmp_path)
    engines(sat=idle)
    result = solve(row(), out=tmp_path)
    assert (result["status"], result["stopped_by"]) == ("optimal", "spent")


def test_with_no_folder_nothing_is_left_and_no_file_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    evidence = solve(row(board="XXXXX./......"), engine="sat")["evidence"]["upper"]
    assert evidence == {"kind": "checked-proof", "engine": "sat", "discarded": True}
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_keeps_the_old_files_whole_and_the_new_answer_in_hand(out, engines, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def search(run):
        yield run.scoreboard.offer(LAYOUTS[3], "search")

    before = {file: file.read_bytes() for file in out.iterdir()}
    engines(search=search)
    monkeypatch.setattr(os, "fsync", full)
    result = solve(row(), out=out)
    assert result["value"] == 9
    assert "No space left" in result["error"]
    assert {file: file.read_bytes() for file in out.iterdir()} == before


def test_a_second_run_is_kept_out_of_a_busy_folder(engines, tmp_path):
    def search(run):
        with pytest.raises(InputError, match="another run"):
            solve(row(), out=tmp_path)
        yield run.scoreboard.offer(LAYOUTS[4], "search")

    engines(search=search)
    assert solve(row(), engine="search", out=tmp_path)["status"] == "optimal"


def test_a_start_is_verified_and_becomes_the_answer_to_beat(engines):
    engines(search=idle)
    assert solve(row(), start_from=LAYOUTS[3])["value"] == 9
    with pytest.raises(InputError, match="not legal"):
        solve(row(), start_from={"layout": ["A....."]})


def test_a_count_of_thousands_of_digits_is_stored_printed_and_read_back(engines, tmp_path, capsys):
    def search(run):
        for cells in range(4096):
            run.scoreboard.count_at_least(12**cells, "search")
        yield run.scoreboard.finish_count(12**4096, None, Evidence("exhaustive", "search"))

    engines(search=search)
    puzzle, out = tmp_path / "row.yaml", tmp_path / "out"
    puzzle.write_text(json.dumps(row(objective="count").describe()))
    assert main(["solve", str(puzzle), "--out", str(out)]) == main(["verify", str(puzzle), str(out)]) == 0
    assert f"count: {12**4096}" in capsys.readouterr().out
    engines(search=idle)
    result = solve(row(objective="count"), out=out)
    assert result["count"] == 12**4096 and len(result["history"]) < 100
