"""What a bound rests on."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args

import msgspec

from gridproof.pipeline.results.versions import formula_version

Kind = Literal["solver-claim", "exhaustive", "checked-dual", "checked-proof", "trivial", "witness"]
KINDS_WEAKEST_FIRST: tuple[str, ...] = get_args(Kind)
CERTIFIED = ("checked-proof", "checked-dual")
UNCERTIFIED = ("exhaustive", "solver-claim")


class Evidence(msgspec.Struct, frozen=True, omit_defaults=True):
    """`file` is relative to the result's folder. `details` holds what a later check needs, as plain data."""

    kind: Kind
    engine: str = ""
    file: str = ""
    details: dict[str, Any] = {}
    discarded: bool = False  # its certificate was checked, and is gone

    def describe(self) -> dict[str, Any]:
        described: dict[str, Any] = msgspec.to_builtins(self)
        return described


def strength(evidence: Mapping[str, Any] | None) -> tuple[bool, int]:
    """What can be checked outranks any claim."""
    return (not is_claim(evidence), KINDS_WEAKEST_FIRST.index(evidence["kind"])) if evidence else (False, -1)


def is_claim(evidence: Mapping[str, Any] | None) -> bool:
    """Whether a bound rests on its run's word, so that only a second search can check it.

    That holds too for a certificate that is gone, and for a proof whose formula cannot be rebuilt.
    """
    if not evidence:
        return False
    return evidence["kind"] in UNCERTIFIED or any(map(_is_claim, pieces_of(evidence)))


def _is_claim(piece: Any) -> bool:
    if piece["kind"] not in CERTIFIED:
        return piece["kind"] in UNCERTIFIED
    is_proof = piece["kind"] == "checked-proof"
    return "file" not in piece or (is_proof and not is_rebuildable(piece.get("details", {})))


def is_rebuildable(details_of_a_proof: Mapping[str, Any]) -> bool:
    return details_of_a_proof.get("encoding") == formula_version()


def pieces_of(evidence: object) -> Iterator[object]:
    """The evidence of each part of a split run, or else the evidence itself."""
    match evidence:
        case {"details": {"parts": [*parts]}}:
            for part in parts:
                yield from pieces_of(part)
        case _:
            yield evidence


def without_certificates(result: Mapping[str, Any]) -> dict[str, Any]:
    """The result with its evidence cut down to what needs no file beside it."""
    sides = {side: one and _bare(one).describe() for side, one in result["evidence"].items()}
    return {**result, "evidence": sides}


def _bare(evidence: Mapping[str, Any]) -> Evidence:
    return Evidence(evidence["kind"], evidence.get("engine", ""), discarded=evidence["kind"] in CERTIFIED)
