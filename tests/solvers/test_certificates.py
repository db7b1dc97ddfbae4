"""A certificate is accepted for what it shows, and for nothing else."""

import errno
import gzip
import hashlib
import json
import shutil
import sys
from copy import deepcopy
from dataclasses import replace

import pytest
from brute_force import solve_plainly

from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import cells_of
from gridproof.encodings.packing import Packing, PieceSet
from gridproof.pipeline.audit import audit_result, hash_of
from gridproof.pipeline.certificates import certificate_files, drat, files_of
from gridproof.pipeline.results.evidence import is_claim
from gridproof.pipeline.results.fields import answer_in

PAIRS = Packing(
    "max-r", (4, 4), cells_of(["XXXX"] * 4), (PieceSet({"I": cells_of("XXX"), "V": cells_of("XX/X.")}),) * 2
)
TROMINO = Crosses("min-crosses", cells_of("XX/X."))


@pytest.fixture(scope="module")
def solved(solve):
    return solve(PAIRS, "sat")


@pytest.fixture
def copy(solved, tmp_path):
    instance, result, folder = solved
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    return instance, deepcopy(result), tmp_path


def proof_of(result, folder, side="upper"):
    return folder / result["evidence"][side]["file"]


def forge(result, folder, change):
    """Change the proof, and all else that would give that away, so that only the checker can object."""
    path = proof_of(result, folder)
    text = change(gzip.decompress(path.read_bytes()))
    path.write_bytes(gzip.compress(text))
    files_of(path).formula.unlink()
    result["evidence"]["upper"]["details"]["sha256"] = hashlib.sha256(text).hexdigest()


def assert_rejected(instance, result, folder, cause):
    assert cause in " ".join(audit_result(instance, result, folder).errors)


def assert_shown(instance, result, folder, **options):
    audit = audit_result(instance, result, folder, **options)
    assert audit.verdict == "valid" and {"status", "lower", "upper", "evidence"} <= set(audit.checked)


def assert_unchecked(instance, result, folder, cause, **options):
    audit = audit_result(instance, result, folder, **options)
    assert audit.verdict == "unchecked" and cause in audit.obstacles[0] and "status" in audit.trusted


def test_a_refutation_is_checked_and_kept(solved):
    instance, result, folder = solved
    assert result["upper"] == max(value for value, _ in solve_plainly(PAIRS))
    assert result["evidence"]["upper"]["kind"] == "checked-proof"
    assert gzip.decompress(files_of(proof_of(result, folder)).formula.read_bytes()).startswith(b"p cnf ")
    assert_shown(instance, json.loads(json.dumps(result)), folder)
    assert certificate_files(result) == sorted(path.name for path in folder.glob("proof-*"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[: text.index(b"\n", len(text) // 2) + 1], "dratify rejects"),
        (lambda text: b"0\n", "dratify rejects"),
        (lambda text: text.replace(b"-", b""), "dratify rejects"),
        (lambda text: b"99999999 0\n" + text, "names a variable"),
        (lambda text: b"\xff\n" + text, "not DRAT"),
    ],
)
def test_a_cut_or_altered_proof(copy, change, cause):
    forge(*copy[1:], change)
    assert_rejected(*copy, cause)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda files: files.proof.write_bytes(b"junk"), "cannot be read"),
        (lambda files: files.proof.write_bytes(files.proof.read_bytes()[:-20]), "cannot be read"),
        (lambda files: files.proof.write_bytes(gzip.compress(b"0\n")), "SHA-256"),
        (lambda files: files.formula.write_bytes(gzip.compress(b"p cnf 0 1\n0\n")), "not the formula"),
    ],
)
def test_damaged_files(copy, damage, cause):
    before = hash_of(*copy[1:])
    damage(files_of(proof_of(*copy[1:])))
    assert cause in audit_result(*copy, proofs="never").errors[0]
    assert hash_of(*copy[1:]) != before


def test_what_cannot_be_checked_is_not_rejected(copy):
    instance, result, folder = copy
    starved = replace(instance, settings=replace(instance.settings, memory_limit_mb=0))
    assert_unchecked(starved, result, folder, "memory_limit_mb")
    assert_unchecked(*copy, "cannot be run", checker=str(folder / "absent"))
    assert_unchecked(*copy, "no verdict", checker=f"{sys.executable} -c pass")
    proof_of(result, folder).unlink()
    assert_unchecked(*copy, "missing")


def test_only_this_machine_can_vouch_for_a_proof(copy, monkeypatch):
    assert "status" in audit_result(*copy, proofs="never").trusted
    with monkeypatch.context() as patch:
        patch.delattr(drat, "check")
        assert_shown(*copy, proofs="once")
    forge(*copy[1:], lambda text: b"0\n")
    assert "dratify rejects" in audit_result(*copy, proofs="once").errors[0]


def test_the_proof_of_another_instance(copy):
    instance, result, folder = copy
    forge(result, folder, lambda text: text)
    wider = replace(PAIRS, size=(5, 4), board=cells_of(["XXXXX"] * 4))
    del result["instance"], result["puzzle_hash"]
    bare = result | {"status": "unknown", "value": None, "lower": None, "answers": []}
    assert_rejected(
        replace(instance, puzzle=wider), bare | {"layout": None, "placements": None}, folder, "fails"
    )


def test_naming_an_older_encoding_gains_nothing(copy):
    """With a formula of his own choice, a forger can prove anything."""
    _, result, folder = copy
    forge(result, folder, lambda text: b"0\n")
    result["evidence"]["upper"]["details"]["encoding"] = "1"
    assert_unchecked(*copy, "cnf.gz is missing")
    formula = files_of(proof_of(result, folder)).formula
    formula.write_bytes(gzip.compress(b"p cnf 1 2\n1 0\n-1 0\n"))
    audit = audit_result(*copy)
    assert {"status", "upper"} <= set(audit.trusted) and "could not be rebuilt" in audit.notes[1]
    assert is_claim(result["evidence"]["upper"])
    formula.write_bytes(gzip.compress(b"p cnf 1 1\n1 0\n"))
    assert_rejected(*copy, "dratify rejects")
    formula.write_bytes(gzip.compress(b"p cnf 1 1\n2 0\n"))
    assert_rejected(*copy, "not a formula")


def test_the_proof_of_another_goal(copy):
    _, result, folder = copy
    forge(result, folder, lambda text: text)
    result["evidence"]["upper"]["details"]["goal"] -= 1
    assert_rejected(*copy, "fails")


@pytest.mark.parametrize("claim", [{"status": "feasible"}, {"status": "feasible", "upper": 99}])
def test_a_claim_that_the_proof_does_not_show(copy, claim):
    copy[1].update(claim)
    assert_rejected(*copy, "its certificate shows")


@pytest.mark.parametrize("evidence", [{}, {"file": "proof.drat.gz"}, {"details": {"parts": []}}])
def test_evidence_that_names_no_certificate(copy, evidence):
    copy[1]["evidence"]["upper"] = {"kind": "checked-proof", "engine": "sat", **evidence}
    assert_rejected(*copy, "no certificate")


def test_a_proof_in_too_small_a_window(solve):
    instance, result, folder = solve(TROMINO, "sat")
    assert result["lower"] == 7
    assert_shown(instance, result, folder)
    files_of(proof_of(result, folder, "lower")).formula.unlink()
    result["evidence"]["lower"]["details"]["horizon"]["margin"] = 0
    assert_rejected(instance, result, folder, "fails")


def test_a_count_rests_on_the_listed_answers(solve):
    instance, result, folder = solve(replace(PAIRS, objective="count", r_at_least=5), "sat")
    assert result["count"] > 0
    one_more = dict.fromkeys(["count", "found", "lower", "upper"], result["count"] + 1)
    assert_rejected(instance, result | one_more, folder, "its certificate shows")
    files = files_of(proof_of(result, folder))
    files.formula.unlink()
    files.answers.write_bytes(gzip.compress(b'[{"layout": ["....", "....", "....", "...."]}]'))
    assert_rejected(instance, result, folder, "illegal answer")


@pytest.mark.slow
@pytest.mark.parametrize(("puzzle", "side", "best"), [(PAIRS, "upper", max), (TROMINO, "lower", min)])
def test_parts_must_cover_every_cube(solve, tmp_path, puzzle, side, best):
    runs = [solve(puzzle, "sat", folder=tmp_path, part=(number, 3)) for number in range(3)]
    instance, results = runs[0][0], [result for _, result, _ in runs]
    value = best(result["value"] for result in results if result["value"] is not None)
    assert value == best(value for value, _ in solve_plainly(puzzle))
    assert all(result["cover"] == results[0]["cover"] for result in results)

    def merged(*numbers):
        parts = [results[number]["evidence"][side] for number in numbers]
        evidence = {"kind": "checked-proof", "engine": "sat", "details": {"parts": parts}}
        answer = answer_in(next(result for result in results if result["value"] == value))
        figures = dict.fromkeys(["value", "lower", "upper"], value)
        return answer | figures | {"status": "optimal", "evidence": {side: evidence}}

    assert_shown(instance, merged(0, 1, 2), tmp_path)
    assert_rejected(instance, merged(0, 1), tmp_path, "do not cover")
    assert_rejected(instance, merged(0, 1, 1), tmp_path, "do not cover")
    assert_unchecked(instance, results[0] | {"part": {"number": 0, "total": 3}}, tmp_path, "only one part")
    assert_rejected(instance, results[0], tmp_path, "only part 1 of 3")


def test_the_counts_of_parts_add_up(solve):
    puzzle = replace(PAIRS, objective="count", r_at_least=5)
    parts = [solve(puzzle, "sat", part=(number, 2))[1] for number in range(2)]
    assert sum(part["count"] for part in parts) == len(solve_plainly(puzzle))
    assert (
        len({key for part in parts for key in part["shape_keys"]})
        == solve(puzzle, "sat")[1]["count_distinct"]
    )


def test_a_dual_certificate(solve):
    instance, result, folder = solve(PAIRS, "dual")
    assert result["evidence"]["upper"]["kind"] == "checked-dual"
    assert_shown(instance, result, folder)
    assert_rejected(instance, result | {"upper": result["upper"] - 1}, folder, "its certificate shows")
    proof_of(result, folder).write_bytes(b"")
    assert_rejected(instance, result, folder, "fails")


def test_an_outside_checker(copy, tmp_path, monkeypatch):
    script = tmp_path / "checker.py"
    script.write_text(
        "import sys, dratify\n"
        "formula, proof = (open(path).read() for path in sys.argv[1:])\n"
        "print(dratify.check_proof(dratify.parse_dimacs(formula), proof).report())\n"
    )
    assert_shown(*copy, checker=f"{sys.executable} {script}")
    monkeypatch.setenv("GRIDPROOF_DRAT_CHECKER", f"{sys.executable} {script}")
    forge(*copy[1:], lambda text: b"0\n")
    assert_rejected(*copy, "python")


def assert_only_a_claim(run, cause):
    _, result, folder = run
    assert (result["status"], result["evidence"]["upper"]["kind"]) == ("optimal", "solver-claim")
    assert cause in result["limits"][0]
    assert not list(folder.iterdir())


def test_a_proof_beyond_the_size_limit(solve):
    assert_only_a_claim(solve(PAIRS, "sat", proof_limit_mb=0), "proof_limit_mb")


def test_a_full_disk(solve, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    assert_only_a_claim(solve(PAIRS, "sat"), "No space left")
