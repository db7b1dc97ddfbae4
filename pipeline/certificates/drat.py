"""DRAT proofs: from a solver's binary trace to text, and from text to a checker's verdict."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

import dratify
import numpy as np

from gridproof.encodings.model.cnf import dimacs_lines
from gridproof.encodings.model.constraints import Clause
from gridproof.pipeline.certificates.checking import CHECKER_VARIABLE, CannotCheckError, ProofError
from gridproof.pipeline.launcher.program import run_program
from gridproof.pipeline.launcher.system import command_words

CHUNK_BYTES = 2**20
# dratify holds a whole proof, several times over. Measured against the length of the proof's text.
MEMORY_PER_BYTE = 7
ADD, DELETE = b"ad"
SLOW_CHECKER = f"dratify, in Python, which is many times slower than an outside checker ({CHECKER_VARIABLE})"


def as_text(trace: BinaryIO, variables: int) -> Iterator[bytes]:
    """Binary DRAT as text, in pieces of whole lines, ending in the empty clause."""
    # A literal is written as twice its variable, plus 1 if negative. The two marks take spare entries.
    names = [b"%d " % (-(code // 2) if code % 2 else code // 2) for code in range(2 * variables + 2)]
    words = np.array([b"0\n", *names[1:], b"", b"d "], dtype=object)
    pending = b""
    while chunk := trace.read(CHUNK_BYTES):
        whole, end, pending = (pending + chunk).rpartition(b"\0")
        if not end:
            continue
        codes = _numbers(whole + end)
        if codes.max() >= max(len(names), DELETE + 1):
            raise ProofError("the solver's trace is damaged")
        marks = np.append(0, np.flatnonzero(codes == 0)[:-1] + 1)
        codes[marks] = len(names) + (codes[marks] == DELETE)
        text = b"".join(words[codes].tolist())
        if (empty := (b"\n" + text).find(b"\n0\n")) >= 0:
            yield text[:empty]
            break
        yield text
    yield b"0\n"


def _numbers(data: bytes) -> np.ndarray:
    """Seven bits a byte, lowest first; a set top bit says that the number goes on."""
    octets = np.frombuffer(data, np.uint8).astype(np.int64)
    ends = np.flatnonzero(octets < 128)
    starts = np.append(0, ends[:-1] + 1)
    place = np.arange(len(octets)) - np.repeat(starts, ends - starts + 1)
    return np.add.reduceat((octets & 127) << (7 * place), starts)


def check(
    variables: int, clauses: Sequence[Clause], proof: Iterable[bytes], memory_mb: int, checker: str | None
) -> str:
    """Raise `ProofError` unless the proof refutes the clauses. Returns the checker's name."""
    if checker:
        return _check_outside(checker, variables, clauses, proof)
    import cdclkit.native  # it hands its compiled checker to dratify

    formula = dratify.CNF(variables)
    for clause in clauses:
        formula.add(map(dratify.from_dimacs, clause))
    verdict = dratify.check_proof(formula, list(_steps(proof, variables, memory_mb)))
    if not verdict.ok:
        raise ProofError(f"dratify rejects it: {verdict.reason}")
    return "dratify" if cdclkit.native.available() else SLOW_CHECKER


def _steps(proof: Iterable[bytes], variables: int, memory_mb: int) -> Iterator[tuple[str, list[int]]]:
    """What `dratify.parse_proof` gives, but in less time, and with one object for each literal."""
    deletion = variables + 1
    literals = range(-variables, deletion + 1)
    table = np.array([dratify.from_dimacs(literal) if literal else 0 for literal in literals], dtype=object)
    room = memory_mb * 2**20 // MEMORY_PER_BYTE
    for text in proof:
        if (room := room - len(text)) < 0:
            raise CannotCheckError(
                f"checking it needs more than memory_limit_mb ({memory_mb}); "
                f"raise that, or name an outside checker in {CHECKER_VARIABLE}"
            )
        try:
            numbers = np.array(text.replace(b"d", b"%d" % deletion).split(), dtype=np.int64)
        except (ValueError, OverflowError):
            raise ProofError("it is not DRAT text") from None
        if ((numbers < -variables) | (numbers > deletion)).any():
            raise ProofError("it names a variable that the formula does not have")
        internal = table[numbers + variables].tolist()
        for before, end in pairwise([-1, *np.flatnonzero(numbers == 0).tolist()]):
            is_deletion = bool(numbers[before + 1] == deletion)
            yield "d" if is_deletion else "a", internal[before + 1 + is_deletion : end]


def _check_outside(command: str, variables: int, clauses: Sequence[Clause], proof: Iterable[bytes]) -> str:
    """The checker is called as drat-trim is, and must print `s VERIFIED` or `s NOT VERIFIED`."""
    with tempfile.TemporaryDirectory() as folder:
        formula_path, proof_path = Path(folder, "formula.cnf"), Path(folder, "proof.drat")
        with (
            formula_path.open("w", encoding="ascii", newline="\n") as formula_file,
            proof_path.open("wb") as proof_file,
        ):
            formula_file.writelines(dimacs_lines(variables, clauses))
            proof_file.writelines(proof)
        try:
            words = [command] if Path(command).is_file() else command_words(command)
            outcome = run_program(*words, formula_path, proof_path)
        except (OSError, ValueError) as error:
            raise CannotCheckError(f"the proof checker {command!r} cannot be run: {error}") from None
    name, lines = Path(words[0]).name, set(map(bytes.strip, outcome.output.splitlines()))
    if b"s NOT VERIFIED" in lines:
        raise ProofError(f"{name} rejects it")
    if b"s VERIFIED" not in lines:
        raise CannotCheckError(f"the proof checker {name} gave no verdict (exit status {outcome.status})")
    return name
