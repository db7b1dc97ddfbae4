"""What the surroundings may lack, and the limits that hold for all of a run's processes."""

import ctypes
import signal
import sys

import pytest
from loop.examples import LAYOUTS, row
from threadpoolctl import threadpool_info, threadpool_limits

from gridproof import build_instance, solve
from gridproof.pipeline.engines.packing_search import weights
from gridproof.pipeline.loop import compiling


def test_a_solver_that_would_pass_the_memory_limit_is_stopped(engines):
    engines(sat="greedy")
    result = solve(row(), engine="sat", memory_limit_mb=250, time_limit=200)
    assert (result["value"], result["stopped_by"]) == (1, "spent")
    assert "memory_limit_mb (250)" in result["limits"][0]


def test_a_memory_limit_that_cannot_hold_is_said_at_once(engines, capsys):
    said_before_work = []

    def search(run):
        yield said_before_work.append(capsys.readouterr().err)

    engines(search=search)
    solve(row(), engine="search", memory_limit_mb=50, progress=True)
    assert "memory_limit_mb (50) cannot hold" in said_before_work[0]


def test_the_rating_is_fitted_on_one_thread(monkeypatch):
    threads, judge = [], weights.judge

    def watched(*arguments):
        threads.extend(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")
        return judge(*arguments)

    monkeypatch.setattr(weights, "judge", watched)
    instance = build_instance(puzzle="packing", board="7x6", pieces="tetrominoes", search_mode="heuristic")
    with threadpool_limits(2):
        solve(instance, engine="search", beam_width=1000, max_passes=2, threads=1)
    assert min(threads) == 1


def test_cbc_works_in_a_temporary_folder_with_a_space(tmp_path, monkeypatch):
    (tmp_path / "with space").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "with space"))
    assert solve(row(r_at_most=10), engine="ilp", ilp_solver="cbc")["value"] == 9


def test_solvers_work_while_the_search_is_compiled(engines, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))

    def sat(run):
        yield run.scoreboard.offer(LAYOUTS[4], "sat")

    engines(search="slow_to_compile", sat=sat)
    monkeypatch.setattr(compiling, "__name__", "loop.stand_ins.slow_to_compile")  # what the child runs
    assert solve(row(), progress=True)["status"] == "optimal"
    assert "compiling the search" in capsys.readouterr().err

    waited = []
    monkeypatch.setattr(compiling, "_start_search", waited.append)
    solve(row())
    assert waited, "a second run must not abandon the compilation again"


def test_a_cache_that_cannot_be_written_is_named_and_the_search_runs(engines, tmp_path, monkeypatch):
    def search(run):
        yield run.scoreboard.offer(LAYOUTS[4], "search")

    def load_kernels(puzzle, settings):
        from loop.stand_ins.kernels.tiny import double

        assert double(2) == 4

    engines(search=search)
    sys.modules["scripted_search"].load_kernels = load_kernels
    (tmp_path / "cache").write_text("a file in the folder's place")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    result = solve(row(), engine="search")
    assert (result["status"], result.get("error")) == ("optimal", None)
    assert str(tmp_path / "cache") in result["notes"][0]


def test_ctrl_c_during_a_compilation_reaches_the_caller(engines, tmp_path, monkeypatch):
    from numba.core.codegen import JITCodeLibrary

    from gridproof.pipeline.jit.decorators import kernel

    finalize = JITCodeLibrary.finalize

    def finalize_under_ctrl_c(library):
        ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()  # as when LLVM calls back
        finalize(library)

    def search(run):
        kernel(lambda: 1)()
        yield run.scoreboard.offer(LAYOUTS[4], "search")

    engines(search=search)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(JITCodeLibrary, "finalize", finalize_under_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        solve(row(), engine="search")
