"""The certificate that a query has no answer: its CNF, a DRAT proof, and the answers that it sets aside."""

import gzip
import hashlib
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from gridproof.encodings.model.cnf import Cnf, dimacs_lines
from gridproof.encodings.model.constraints import FALSE, ModelTooLargeError
from gridproof.encodings.model.encoding import Encoding, Horizon, Query
from gridproof.encodings.puzzle import Answer, Puzzle
from gridproof.pipeline.certificates import drat
from gridproof.pipeline.certificates.drat import ProofError
from gridproof.pipeline.certificates.names import PROOF_SUFFIX, files_of
from gridproof.pipeline.instance import Settings
from gridproof.pipeline.puzzles import encode
from gridproof.pipeline.results.evidence import Evidence
from gridproof.pipeline.storage import UNFINISHED_SUFFIX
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
        checker = drat.check(variables, clauses, _read(drafts.proof), settings.memory_limit_mb, None)
        _write(drafts.formula, ["".join(dimacs_lines(variables, clauses)).encode()])
        if query.known:
            _write(drafts.answers, [json.dumps(query.known).encode()])
        name = f"proof-{_fingerprint(map(Path.read_bytes, filter(Path.exists, drafts)))[:12]}{PROOF_SUFFIX}"
        for draft, path in zip(drafts, files_of(folder / name), strict=True):
            if draft.exists():
                _publish(draft, path)
    details = _details_of(encoding) | {"sha256": fingerprint, "checker": checker}
    return Evidence("checked-proof", "sat", name, details)


def check_refutation(
    puzzle: Puzzle, settings: Settings, proof: Path, details: Mapping[str, Any], checker: str | None
) -> Encoding:
    """The model that the certificate refutes, rebuilt from the puzzle. Raises `ProofError` if it does not."""
    if _fingerprint(_read(proof)) != details.get("sha256"):
        raise ProofError("it is not the proof that the result names: its SHA-256 differs")
    files, memory = files_of(proof), settings.memory_limit_mb
    known = _read_answers(puzzle, files.answers) if details.get("known") else ()
    try:
        encoding = encode(puzzle, _query_of(details, known), memory)
        clauses = list(Cnf(encoding.model).new_clauses())
    except ModelTooLargeError:
        raise ProofError(f"its formula needs more than memory_limit_mb ({memory})") from None
    rebuilt = _fingerprint(line.encode() for line in dimacs_lines(encoding.model.size, clauses))
    if files.formula.exists() and _fingerprint(_read(files.formula)) != rebuilt:
        raise ProofError(f"{files.formula.name} is not the formula that this instance and claim give")
    drat.check(encoding.model.size, clauses, _read(proof), memory, checker)
    return encoding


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


def _query_of(details: Mapping[str, Any], known: tuple[Answer, ...]) -> Query:
    match {"horizon": Horizon()._asdict(), "part": [0, 1], **details}:
        case {
            "goal": int() | None as goal,
            "symmetry_breaking": bool(symmetry_breaking),
            "horizon": {"margin": int(margin), "moves": int(moves)},
            "part": [int(number), int(total)],
        } if 0 <= margin <= WIDEST_MARGIN and moves >= 0 and 0 <= number < total:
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


def _fingerprint(pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()


def _read(path: Path) -> Iterator[bytes]:
    """The uncompressed text, in pieces of whole lines."""
    if not path.is_file():
        raise ProofError(f"{path.name} is missing")
    try:
        with gzip.open(path) as file:
            while piece := file.read(drat.CHUNK_BYTES):
                yield piece + file.readline(drat.CHUNK_BYTES)
    except (OSError, EOFError, zlib.error) as error:
        raise ProofError(f"{path.name} cannot be read: {error}") from None


def _write(path: Path, pieces: Iterable[bytes]) -> str:
    """Compress without a name or a date, so that the same text gives the same file. Returns its SHA-256."""
    digest = hashlib.sha256()
    with path.open("wb") as raw, gzip.GzipFile("", "wb", compresslevel=2, fileobj=raw, mtime=0) as file:
        for piece in pieces:
            digest.update(piece)
            file.write(piece)
    return digest.hexdigest()


def _publish(source: Path, path: Path) -> None:
    # The scratch folder may be on another file system, where a rename would not be atomic.
    draft = path.with_name(f".{path.name}{UNFINISHED_SUFFIX}")
    try:
        with source.open("rb") as original, draft.open("wb") as copy:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
