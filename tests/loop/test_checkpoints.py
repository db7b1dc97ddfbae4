import errno
import json
import os

import pytest
from commands import stored
from loop.examples import LAYOUTS, row

from gridproof import InputError, solve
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


def test_a_changed_puzzle_starts_from_nothing(out):
    result = solve(row(r_at_least=1), out=out)
    assert (result["status"], result["upper"]) == ("unknown", 16)


def test_a_bound_whose_certificate_is_gone_is_dropped(engines, tmp_path):
    instance = row(distances={"A": [0, 4]}, board="XXXXX./......", r_at_least=1)
    first = solve(instance, engine="sat", out=tmp_path)
    assert (first["upper"], first["evidence"]["upper"]["kind"]) == (9, "checked-proof")
    engines(sat=idle)
    assert solve(instance, engine="sat", out=tmp_path)["upper"] == 9
    (tmp_path / first["evidence"]["upper"]["file"]).unlink()
    result = solve(instance, engine="sat", out=tmp_path)
    assert (result["value"], result["upper"]) == (9, 16)
    assert ("upper", 9) not in [(change["side"], change["value"]) for change in result["history"]]


@pytest.mark.parametrize("damage", ["illegal answer", "cut short", "wrong types"])
def test_a_damaged_checkpoint_gives_nothing_unverified(out, damage):
    saved = stored(out / "checkpoint.json")
    text = {
        "illegal answer": json.dumps(saved | {"answers": [{"engine": "sat", "layout": ["AA...a"]}]}),
        "cut short": json.dumps(saved)[:50],
        "wrong types": json.dumps(saved | {"answers": 7}),
    }
    (out / "checkpoint.json").write_text(text[damage])
    result = solve(row(), out=out)
    assert (result["status"], result["upper"]) == ("unknown", 16)


def test_naming_another_engine_asks_for_its_own_proof(engines, tmp_path):
    def settling(name, kind):
        def steps(run):
            run.scoreboard.offer(LAYOUTS[3], name)
            yield run.scoreboard.refute(10, Evidence(kind, name))

        return steps

    engines(search=settling("search", "exhaustive"), sat=settling("sat", "checked-proof"))
    solve(row(), out=tmp_path, engine="search")
    assert solve(row(), out=tmp_path, engine="sat")["evidence"]["upper"]["kind"] == "checked-proof"


def test_a_proof_that_was_cut_off_is_made_again(engines, tmp_path):
    def interrupted(run):
        run.scoreboard.offer(LAYOUTS[3], "sat")
        yield run.scoreboard.refute(10, Evidence("solver-claim", "sat"), certifying=True)
        raise KeyboardInterrupt

    engines(sat=interrupted)
    with pytest.raises(KeyboardInterrupt):
        solve(row(), out=tmp_path)
    engines(sat=idle)
    assert solve(row(), out=tmp_path)["status"] == "feasible"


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
