"""What a bound rests on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from gridproof.pipeline.results.versions import formula_version

KINDS_WEAKEST_FIRST = ("solver-claim", "exhaustive", "checked-dual", "checked-proof", "trivial", "witness")
CERTIFIED = ("checked-proof", "checked-dual")


@dataclass(frozen=True)
class Evidence:
    """`file` is relative to the result's folder. `details` holds what a later check needs, as plain data."""

    kind: str
    engine: str
    file: str | None = None
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def strength(self) -> int:
        return KINDS_WEAKEST_FIRST.index(self.kind)

    def describe(self) -> dict[str, Any]:
        optional = {"file": self.file, "details": self.details}
        return {"kind": self.kind, "engine": self.engine} | {k: v for k, v in optional.items() if v}


def is_claim(evidence: Mapping[str, Any] | None) -> bool:
    """Whether a bound rests on its run's word, so that only a second search can check it.

    That holds too for a certificate that is gone, and for a proof whose formula cannot be rebuilt.
    """
    return any(map(_is_claim, pieces_of(evidence))) if evidence else False


def _is_claim(piece: Any) -> bool:
    if piece["kind"] not in CERTIFIED:
        return piece["kind"] not in ("trivial", "witness")
    is_proof = piece["kind"] == "checked-proof"
    return "file" not in piece or (is_proof and not is_rebuildable(piece.get("details", {})))


def is_rebuildable(details_of_a_proof: Mapping[str, Any]) -> bool:
    return details_of_a_proof.get("encoding") == formula_version()


def pieces_of(evidence: object) -> Iterator[object]:
    """The evidence of each part of a split run, or else the evidence itself."""
    match evidence:
        case {"details": {"parts": list(parts)}}:
            for part in parts:
                yield from pieces_of(part)
        case _:
            yield evidence
