"""Which fields of a result without errors have been shown to be right. Every other one is taken on trust."""

from collections.abc import Iterator, Set

from gridproof.pipeline.audit import positions
from gridproof.pipeline.audit.claims import Claims
from gridproof.pipeline.formats.messages import listed, quoted
from gridproof.pipeline.results.evidence import UNCERTIFIED
from gridproof.pipeline.results.fields import ANSWER, CLAIM, COUNTS, QUESTION, RUN, SIDES, fields_of
from gridproof.pipeline.verify.counting import is_ruled_out

# Any fault in one of these is an error, so without an error they are right.
ALWAYS_CHECKED = {*fields_of(QUESTION, ANSWER), *positions.CHECKED_IN_FULL, "question"}
ABOUT_THE_RUN = {*fields_of(RUN), "by", "date", "commit"}  # the last three are a record's
TRUE_OF_ONE_PART_ONLY = {*fields_of(CLAIM), "gallery"}


def checked_fields(claims: Claims, proven: Set[str]) -> set[str]:
    result, instance = claims.result, claims.instance
    shown = ALWAYS_CHECKED | proven | set(_shown_by_answers(claims)) | _shown_by_counting(claims)
    shown |= {field for field in (*SIDES, *COUNTS) if result.get(field) is None}
    if result.get("instance_hash") == instance.hash:  # a run under other settings has another
        shown.add("instance_hash")
    if "lower" in shown:
        shown.add("found")
    if {"status", *SIDES} <= shown:
        shown.add("evidence")
    return shown - TRUE_OF_ONE_PART_ONLY if "part" in result else shown


def _shown_by_answers(claims: Claims) -> Iterator[str]:
    criterion = claims.puzzle.criterion
    if criterion.sense:
        yield "upper" if claims.bound_side == "lower" else "lower"
    if criterion.counts and (claims.result.get("lower") or 0) <= claims.answers_held:
        yield "lower"
    if claims.status in ("feasible", "unknown") or (
        claims.status == "optimal" and criterion.takes_any_answer
    ):
        yield "status"


def _shown_by_counting(claims: Claims) -> set[str]:
    if claims.status == "infeasible" and is_ruled_out(claims.question):
        reason = {"reason"} if claims.result.get("reason") == claims.puzzle.obstacle() else set()
        return {"status", *SIDES, *COUNTS, *reason}
    return {"status", claims.bound_side} if claims.is_bound_by_counting() else set()


def trust_notes(claims: Claims, shown: Set[str]) -> Iterator[str]:
    """Why the claims that matter most were not checked, and which those are."""
    result, side = claims.result, claims.bound_side
    if claims.status == "unknown":
        yield "this result settles nothing: it holds no answer, and does not show that there is none"
    if not {side, "status"} <= shown:
        claim = "that there is no answer" if claims.status == "infeasible" else f"`{side}`"
        if (kind := claims.kinds[side]) in UNCERTIFIED:
            yield f"not checked again: {claim} rests on `{kind}` evidence, which leaves no certificate"
        elif claims.evidence[side].get("discarded"):
            yield f"not checked again: {claim} rests on a certificate that is gone, so it is only a claim"
    if claims.puzzle.criterion.counts and result.get("count") is None and "lower" not in shown:
        yield (
            f"not checked again: the unfinished count says that it met {quoted(result.get('lower'))} "
            f"answers, and the file holds {claims.answers_held} of them"
        )
    if trusted := [field for field in result if field not in shown and field not in ABOUT_THE_RUN]:
        yield f"taken on trust: {listed(trusted)}"
