"""The certificate that a query has no answer: its CNF, a DRAT proof, and the answers that it sets aside."""

import gzip
import hashlib
import json
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from gridproof.encodings.model.cnf import Cnf, dimacs_lines
from gridproof.encodings.model.constraints import FALSE, Clause, ModelTooLargeError
from gridproof.encodings.model.encoding import Encoding, Horizon, Query
from gridproof.encodings.puzzle import Answer, Puzzle
from gridproof.pipeline.certificates import drat, receipts
from gridproof.pipeline.certificates.checking import CannotCheckError, Checking, ProofError
from gridproof.pipeline.certificates.names import PROOF_SUFFIX, files_of
from gridproof.pipeline.instance import Settings
from gridproof.pipeline.puzzles import CNF_BYTES_PER_LITERAL, encode
from gridproof.pipeline.results.evidence import Evidence, is_rebuildable
from gridproof.pipeline.results.versions import formula_version
from gridproof.pipeline.storage import replacing
from gridproof.pipeline.verify import check

WIDEST_MARGIN = 200


def certify(puzzle: Puzzle, query: Query, trace: BinaryIO, folder: Path, settings: Settings) -> Evidence:
    """Check a solver's binary trace, as it will be stored, and then put the certificate into `folder`."""
    encoding = encode(puzzle, query)
    clauses = list(Cnf(encoding.model).new_clauses())
    variables = encoding.model.size
    with tempfile.TemporaryDirectory() as scratch:
        drafts = files_of(Path(scratch, f"draft{PROOF_SUFFIX}"))
        fingerprint = _write(drafts.proof, drat.as_text(trace, variables))
        outside = Checking().outside_checker
        checker = drat.check(variables, clauses, _read(drafts.proof), settings.memory_limit_mb, outside)
        formula = _write(drafts.formula, ["".join(dimacs_lines(variables, clauses)).encode()])
        receipts.remember(formula, fingerprint, outside)
        if query.known:
            _write(drafts.answers, [json.dumps(query.known).encode()])
        name = f"proof-{_fingerprint(map(Path.read_bytes, filter(Path.exists, drafts)))[:12]}{PROOF_SUFFIX}"
        for draft, path in zip(drafts, files_of(folder / name), strict=True):
            if draft.exists():
                with draft.open("rb") as original, replacing(path) as copy:
                    shutil.copyfileobj(original, copy)
    details = _details_of(encoding) | {
        "encoding": formula_version(),
        "sha256": fingerprint,
        "checker": checker,
    }
    return Evidence("checked-proof", "sat", name, details)


class Refutation:
    """A stored proof, and the formula that the puzzle and the evidence's `details` give for it.

    If another version of the encoding made the proof, the stored formula has to stand in.
    """

    def __init__(self, puzzle: Puzzle, proof: Path, details: Mapping[str, Any], memory_mb: int) -> None:
        self.proof, self.memory_mb = proof, memory_mb
        self.proof_sha256 = _fingerprint(_read(proof))
        if self.proof_sha256 != details.get("sha256"):
            raise ProofError("it is not the proof that the result names: its SHA-256 differs")
        files = files_of(proof)
        known = _read_answers(puzzle, files.answers) if details.get("known") else ()
        try:
            self.encoding = encode(puzzle, _query_of(puzzle, details, known), memory_mb)
            if is_rebuildable(details):
                self.clauses = list(Cnf(self.encoding.model).new_clauses())
                self.variables = self.encoding.model.size
            else:
                self.variables, self.clauses = _read_formula(files.formula, memory_mb)
        except ModelTooLargeError:
            raise CannotCheckError(f"its formula needs more than memory_limit_mb ({memory_mb})") from None
        self.formula_sha256 = _fingerprint(map(str.encode, dimacs_lines(self.variables, self.clauses)))
        if files.formula.exists() and _fingerprint(_read(files.formula)) != self.formula_sha256:
            raise ProofError(f"{files.formula.name} is not the formula that this instance and claim give")

    def was_checked_here(self, checking: Checking) -> bool:
        return receipts.is_remembered(self.formula_sha256, self.proof_sha256, checking.outside_checker)

    def check(self, checking: Checking) -> str:
        """Raises `ProofError` unless the proof refutes the formula. Returns the checker's name."""
        outside, megabytes = checking.outside_checker, self.proof.stat().st_size / 2**20
        task = (
            f"Checking {self.proof.name} ({megabytes:.1f} MB packed) against {len(self.clauses):,} clauses."
        )
        with checking.reporting(task):
            checker = drat.check(self.variables, self.clauses, _read(self.proof), self.memory_mb, outside)
        receipts.remember(self.formula_sha256, self.proof_sha256, outside)
        return checker


def _details_of(encoding: Encoding) -> dict[str, Any]:
    query = encoding.query
    details: dict[str, Any] = {"goal": query.goal, "symmetry_breaking": query.symmetry_breaking}
    if query.known:
        details["known"] = len(query.known)
    if encoding.escapes != FALSE:
        details["horizon"] = query.horizon._asdict()
    if query.part[1] > 1:
        details["part"] = list(query.part)
    return details


def _query_of(puzzle: Puzzle, details: Mapping[str, Any], known: tuple[Answer, ...]) -> Query:
    match {"horizon": Horizon()._asdict(), "part": [0, 1], **details}:
        case {
            "goal": int() | None as goal,
            "symmetry_breaking": bool(symmetry_breaking),
            "horizon": {"margin": int(margin), "moves": int(moves)},
            "part": [int(number), int(total)],
        } if 0 <= margin <= WIDEST_MARGIN and moves >= 0 and 0 <= number < total:
            if goal is not None and not puzzle.criterion.sense:
                raise ProofError("it is about a value, and this objective has none")
            return Query(goal, known, symmetry_breaking, Horizon(margin, moves), (number, total))
    raise ProofError("the evidence's `details` do not say what it refutes")


def _read_answers(puzzle: Puzzle, path: Path) -> tuple[Answer, ...]:
    try:
        answers = tuple(json.loads(b"".join(_read(path))))
    except (ValueError, TypeError, RecursionError):
        raise ProofError(f"{path.name} is not a list of answers") from None
    question = puzzle.describe()
    for answer in answers:
        if not (verdict := check(question, answer)).valid:
            raise ProofError(f"{path.name} holds an illegal answer: {verdict.errors[0]}")
    return answers


def _read_formula(path: Path, memory_mb: int) -> tuple[int, list[Clause]]:
    """The number of variables, and the clauses. It reads only what `dimacs_lines` writes."""
    room = memory_mb * 2**20 // CNF_BYTES_PER_LITERAL
    lines = (line for piece in _read(path) for line in piece.splitlines())
    clauses: list[Clause] = []
    try:
        variables = int(next(lines, b"").split()[2])
        if not 0 <= variables <= room:
            raise ModelTooLargeError
        for line in lines:
            clauses.append(clause := tuple(map(int, line.split()[:-1])))
            if not all(0 < abs(literal) <= variables for literal in clause):
                raise ValueError
            if (room := room - len(clause) - 1) < 0:
                raise ModelTooLargeError
    except (ValueError, IndexError):
        raise ProofError(f"{path.name} is not a formula in DIMACS") from None
    return variables, clauses


def _fingerprint(pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()


def _read(path: Path) -> Iterator[bytes]:
    """The uncompressed text, in pieces of whole lines."""
    if not path.is_file():
        raise CannotCheckError(f"{path.name} is missing")
    try:
        with gzip.open(path) as file:
            while piece := file.read(drat.CHUNK_BYTES):
                yield piece + file.readline(drat.CHUNK_BYTES)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ProofError(f"{path.name} cannot be read: {error}") from None
    except OSError as error:
        raise CannotCheckError(f"{path.name} cannot be read: {error.strerror}") from None


def _write(path: Path, pieces: Iterable[bytes]) -> str:
    """Compress without a name or a date, so that the same text gives the same file. Returns its SHA-256."""
    digest = hashlib.sha256()
    with path.open("wb") as raw, gzip.GzipFile("", "wb", compresslevel=2, fileobj=raw, mtime=0) as file:
        for piece in pieces:
            digest.update(piece)
            file.write(piece)
    return digest.hexdigest()
