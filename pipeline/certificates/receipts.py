"""This machine's memory of the proofs that it has checked, so that a workflow checks each only once.

A receipt is named after the whole formula, the whole proof and the checker. It lies in the user's cache and
never beside a result, so nothing that comes with a result can vouch for it.
"""

from contextlib import suppress
from pathlib import Path

import platformdirs

from gridproof.pipeline.instance import digest


def _path(formula_sha256: str, proof_sha256: str, checker: str | None) -> Path:
    name = digest([formula_sha256, proof_sha256, checker])
    return platformdirs.user_cache_path("gridproof") / "checked-proofs" / name


def remember(formula_sha256: str, proof_sha256: str, checker: str | None) -> None:
    path = _path(formula_sha256, proof_sha256, checker)
    with suppress(OSError):  # without a receipt the proof is only checked again
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def is_remembered(formula_sha256: str, proof_sha256: str, checker: str | None) -> bool:
    with suppress(OSError):
        return _path(formula_sha256, proof_sha256, checker).is_file()
    return False
