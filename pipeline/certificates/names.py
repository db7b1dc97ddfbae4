"""The files of certificates. Evidence names a proof, and the files that go with it lie beside it."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.pipeline.results.evidence import pieces_of

PROOF_SUFFIX = ".drat.gz"


class ProofFiles(NamedTuple):
    """`answers` exists only where the proof sets known answers aside."""

    formula: Path
    answers: Path
    proof: Path


def files_of(proof: Path) -> ProofFiles:
    stem = proof.name.removesuffix(PROOF_SUFFIX)
    return ProofFiles(proof.parent / f"{stem}.cnf.gz", proof.parent / f"{stem}.answers.json.gz", proof)


def certificate_files(result: Mapping[str, Any]) -> list[str]:
    """Every file that the result's evidence rests on, named from the result's folder."""
    names: set[str] = set()
    sides = result["evidence"].values() if isinstance(result.get("evidence"), dict) else ()
    for piece in chain.from_iterable(map(pieces_of, sides)):
        match piece:
            case {"kind": "checked-proof", "file": str(file), "details": dict(details)}:
                files = files_of(Path(file))
                names |= {path.as_posix() for path in files if path != files.answers or details.get("known")}
            case {"file": str(file)}:
                names.add(file)
    return sorted(names)
