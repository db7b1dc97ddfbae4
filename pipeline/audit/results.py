"""The audit of a stored result: every field is either checked, or listed as taken on trust."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gridproof.pipeline.audit.claims import Claims
from gridproof.pipeline.audit.confirmation import CONFIRMED, CONTRADICTED, Confirmation, claim_of
from gridproof.pipeline.audit.form import form_errors
from gridproof.pipeline.audit.positions import position_errors
from gridproof.pipeline.audit.trust import checked_fields, trust_notes
from gridproof.pipeline.certificates.checking import Checking
from gridproof.pipeline.certificates.examiner import Examiner
from gridproof.pipeline.certificates.names import certificate_files
from gridproof.pipeline.instance import Instance, digest, file_digest
from gridproof.pipeline.results.fields import SIDES, answer_in
from gridproof.pipeline.store.migration import upgraded
from gridproof.pipeline.verify import check

VERIFICATION_FILE = "verification.json"
VALID, REJECTED, UNCHECKED = "valid", "rejected", "unchecked"
PART_ONLY = "this is the result of only one part of a split run; verify the merged result"


class Audit(NamedTuple):
    """`errors` say what is shown to be wrong, and `obstacles` what should be checked and could not be.

    `checked` and `trusted` share out the result's fields. Nothing of a rejected result is either.
    """

    result_hash: str
    errors: Sequence[str] = ()
    obstacles: Sequence[str] = ()
    notes: Sequence[str] = ()
    checked: Sequence[str] = ()
    trusted: Sequence[str] = ()
    value: int | None = None

    @property
    def verdict(self) -> str:
        return REJECTED if self.errors else UNCHECKED if self.obstacles else VALID

    def describe(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "errors": list(self.errors),
            "checked": list(self.checked),
            "trusted": list(self.trusted),
            "notes": [*self.obstacles, *self.notes],
            "result_hash": self.result_hash,
        }


def audit_result(
    instance: Instance,
    result: Mapping[str, Any],
    folder: Path,
    *,
    proofs: Literal["always", "once", "never"] = "always",
    checker: str | None = None,
    repeat: Callable[[Instance, Mapping[str, Any]], Confirmation] | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Audit:
    """Audit a result or a record, whatever it holds. Its certificates lie in `folder`; see `Checking`.

    An audit solves nothing by itself. A claim that left no certificate goes to `repeat`, if there is one.
    """
    result_hash, stated = hash_of(result, folder), list(result)
    result = upgraded(result)
    if errors := list(form_errors(instance, result)):
        return Audit(result_hash, errors)
    answer, value = answer_in(result) or None, None
    if answer:
        _, value, errors = check(instance.puzzle.describe(), answer)
    claims = Claims(instance, result, answer, value)
    if errors := errors or [*claims.errors(), *position_errors(instance.puzzle, result)]:
        return Audit(result_hash, errors)

    # Certificates come last, since they can take minutes.
    examiner = Examiner(instance, folder, Checking(proofs, checker, progress))
    examiner.examine(result)
    if examiner.errors:
        return Audit(result_hash, examiner.errors)

    obstacles = examiner.obstacles + ([PART_ONLY] if "part" in result else [])
    notes, proven = examiner.notes, examiner.shown
    if repeat and not obstacles and (claim := claim_of(instance, result)):
        confirmation = repeat(instance, result)
        if confirmation.verdict == CONTRADICTED:
            return Audit(result_hash, [confirmation.message])
        if confirmation.verdict == CONFIRMED:
            notes.append(confirmation.message)
            proven |= {"status", *SIDES, *claim}
        else:
            obstacles.append(confirmation.message)

    checked = checked_fields(claims, proven)
    return Audit(
        result_hash,
        obstacles=obstacles,
        notes=[*notes, *trust_notes(claims, checked)],
        checked=[field for field in stated if field in checked],
        trusted=[field for field in stated if field not in checked],
        value=value,
    )


def hash_of(result: Mapping[str, Any], folder: Path) -> str:
    """Changes with the result and with its certificates, so it tells whether an audit is still current."""
    names = certificate_files(result)
    return digest([result, *(file_digest(folder / name) for name in names)] if names else result)
