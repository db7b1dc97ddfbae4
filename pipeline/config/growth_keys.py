"""The keys of `puzzle: growth`."""

from pathlib import Path

from gridproof.encodings.grid import Cell
from gridproof.encodings.growth.rules import NARROWEST_WRAP, OBJECTIVES, Growth
from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.sweeps import Member
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.keys import Key, choice, pair_of, section, span, whole

ONE_OF = ("shift", "sweep")


def read_puzzle(fields: Fields, folder: Path) -> Growth:
    return _growth(fields, fields.read("shift"))


def read_sweep(fields: Fields) -> list[Member]:
    fields.refuse(["shift"], "the sweep supplies the shifts; remove this key")
    least, most = fields.read("sweep")
    return [
        Member(f"{dx}-{dy}", f"({dx}, {dy})", _growth(fields, (dx, dy)))
        for dy in range(least, most + 1)
        for dx in range(dy + 1)
    ]


def _growth(fields: Fields, shift: Cell) -> Growth:
    width, wraps = fields.read("width"), fields.read("wraps")
    if wraps and (width or 0) < NARROWEST_WRAP:
        fields.refuse(["wraps"], f"a strip that wraps needs a `width` of at least {NARROWEST_WRAP}")
    return Growth(shift, width, wraps, fields.read("objective"))


def _shift(value: object) -> Cell:
    """Turned and mirrored until it points down, and no more to the right than down."""
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError(f"{quoted(value)} is not a pair [dx, dy], such as [0, 4]")
    dx, dy = sorted(map(abs, map(values.whole(-limits.SHIFT, limits.SHIFT), value)))
    if not dy:
        raise InputError("[0, 0] does not move; growth needs a shift")
    return dx, dy


SWEEP_KEYS = {
    "period": Key(
        "Every shift whose dy is this: a number or `[min, max]`.",
        span(1, limits.SHIFT),
        hint="give `period: [min, max]`, the rows that one shift goes down",
    )
}
KEYS = {
    "objective": choice("Only `any`.", OBJECTIVES),
    "shift": Key(
        f"Required: the step `[dx, dy]`, each up to {limits.SHIFT}, which is turned so that 0 ≤ dx ≤ dy.",
        pair_of(int),
        _shift,
        hint="give the step of one period, as in [0, 4]",
    ),
    "width": Key(
        "The cells in each row of the strip; row y starts at x = ⌊y·dx/dy⌋. Unset, any width will do, "
        "and the run may never end.",
        whole(1, limits.PICTURE_SIDE),
    ),
    "wraps": Key(
        "`true` joins the strip's edges. The seed is then an endless band, and an answer says nothing about "
        "finite seeds.",
        bool,
        default=False,
    ),
    "sweep": Key(
        "In place of `shift`: `{period: [1, 6]}` takes every shift with dy in that range.",
        section("shifts", SWEEP_KEYS),
        lambda value: Fields(value, SWEEP_KEYS).read("period"),
    ),
}
