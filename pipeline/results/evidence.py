"""What a bound rests on."""

from dataclasses import dataclass, field
from typing import Any

KINDS_WEAKEST_FIRST = ("solver-claim", "exhaustive", "checked-dual", "checked-proof", "trivial", "witness")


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
