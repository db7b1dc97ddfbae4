"""The files of one certificate. Evidence names the proof, and the others lie beside it."""

from pathlib import Path
from typing import NamedTuple

PROOF_SUFFIX = ".drat.gz"


class Files(NamedTuple):
    """`answers` exists only where the proof sets known answers aside."""

    formula: Path
    answers: Path
    proof: Path


def files_of(proof: Path) -> Files:
    stem = proof.name.removesuffix(PROOF_SUFFIX)
    return Files(proof.with_name(f"{stem}.cnf.gz"), proof.with_name(f"{stem}.answers.json.gz"), proof)
