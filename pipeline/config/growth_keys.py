"""The keys of `puzzle: growth`."""

from pathlib import Path

from gridproof.encodings.grid import Cell
from gridproof.encodings.growth.rules import NARROWEST_WRAP, OBJECTIVES, Growth
from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.keys import FLAG, WHOLE, Key
from gridproof.pipeline.config.sweeps import Member
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted

KEYS = {
    "objective": Key("What is asked for.", {"enum": list(OBJECTIVES)}),
    "shift": Key(
        "The step `[dx, dy]` after which the growth repeats.",
        {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
    ),
    "width": Key("The width of the strip that the crosses keep to. Unset, it is free.", WHOLE),
    "wraps": Key("Whether the pattern also repeats across the strip, as an endless band.", FLAG),
}


def read_puzzle(fields: Fields, folder: Path) -> Growth:
    return _growth(fields, fields.require("shift", _shift, "give the step of one period, as in [0, 4]"))


def read_sweep(fields: Fields) -> list[Member]:
    fields.refuse(["shift"], "the sweep supplies the shifts; remove this key")
    least, most = fields.require("sweep", _periods, "")
    return [
        Member(f"{dx}-{dy}", f"({dx}, {dy})", _growth(fields, (dx, dy)))
        for dy in range(least, most + 1)
        for dx in range(dy + 1)
    ]


def _growth(fields: Fields, shift: Cell) -> Growth:
    objective = fields.choice("objective", OBJECTIVES)
    width = fields.get("width", values.whole(1, limits.PICTURE_SIDE), None)
    wraps = fields.get("wraps", values.flag, False)
    if wraps and (width or 0) < NARROWEST_WRAP:
        fields.refuse(["wraps"], f"a strip that wraps needs a `width` of at least {NARROWEST_WRAP}")
    return Growth(shift, width, wraps, objective)


def _shift(value: object) -> Cell:
    """Turned and mirrored until it points down, and no more to the right than down."""
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError(f"{quoted(value)} is not a pair [dx, dy], such as [0, 4]")
    dx, dy = sorted(map(abs, map(values.whole(-limits.SHIFT, limits.SHIFT), value)))
    if not dy:
        raise InputError("[0, 0] does not move; growth needs a shift")
    return dx, dy


def _periods(value: object) -> tuple[int, int]:
    hint = "give `period: [min, max]`, the rows that one shift goes down"
    return Fields(value, ("period",)).require("period", values.whole_range(1, limits.SHIFT), hint)
