"""The keys that say what there is to place: `pieces`, `sets`, `copies` and `turns`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from gridproof.encodings.grid import Shape, normalised
from gridproof.encodings.packing import TURNS, PieceSet
from gridproof.encodings.packing.pieces import FAMILIES, ONE_SIDED, PENTOMINOES
from gridproof.encodings.packing.placements import LETTERS
from gridproof.encodings.packing.stock import ANY_COPIES, MOST_COPIES, ONE_COPY, Copies
from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields, mapping, placed
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import listed, quoted, within
from gridproof.pipeline.formats.pictures import shape_of
from gridproof.pipeline.formats.text import folded, latin

Value = TypeVar("Value")


def read_sets(fields: Fields) -> dict[str, Any]:
    """The fields of `Packing` that these keys fill. A list of equal sets is the same as their number."""
    if fields.get("sets", _is_list, False):
        fields.refuse(["pieces"], "`sets` already lists the pieces of each set")
        sets = fields.require("sets", _listed_sets, "")
    else:
        one_set = fields.get("pieces", _piece_set, PieceSet(PENTOMINOES, {}))
        sets = [one_set] * fields.get("sets", values.whole(1, limits.SETS), 2)
    sets = fields.get("copies", lambda value: _with_copies(sets, value), sets)
    rules = {"sets": len(sets), **_turns(fields)}
    if all(one_set == sets[0] for one_set in sets):
        return rules | {"pieces": sets[0].pieces, "copies": sets[0].copies}
    return rules | {"pieces": {}, "unlike_sets": tuple(sets)}


def piece_name(value: object) -> str:
    """A lone letter is put in upper case, as layouts have it. A longer name stays as it is typed."""
    written = str(value) if isinstance(value, str) or values.number_in(value) is not None else ""
    name = unicodedata.normalize("NFC", written).strip()
    if (letter := latin(name).upper()) in LETTERS:
        return letter
    if not name.isalnum() or len(name) > limits.PIECE_NAME_LENGTH:
        allowed = f"1 to {limits.PIECE_NAME_LENGTH} letters or digits"
        raise InputError(f"{quoted(value)} is not a piece's name, which has {allowed}")
    return name


def known_name(value: object, names: Iterable[str]) -> str:
    """The one of `names` that is meant, in any letter case."""
    name, known = piece_name(value), list(dict.fromkeys(names))
    if name in known:
        return name
    for other in known:
        if folded(other) == folded(name):
            return other
    raise InputError(f"{name} is not one of the pieces ({listed(known)})")


def by_piece(value: object, names: Sequence[str], read: Callable[[object], Value]) -> dict[str, Value]:
    """A mapping that says something about some of the pieces."""
    return {known_name(name, names): entry for name, entry in _by_name(value, read).items()}


def _by_name(value: object, read: Callable[[object], Value]) -> dict[str, Value]:
    entries, seen = {}, set()
    for written, entry in mapping(value).items():
        name = piece_name(written)
        with within(placed(name, written)):
            if folded(name) in seen:
                raise InputError("the name is repeated; upper and lower case name the same piece")
            seen.add(folded(name))
            entries[name] = read(entry)
    return dict(sorted(entries.items()))


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def _listed_sets(value: Any) -> list[PieceSet]:
    if not 1 <= len(value) <= limits.SETS:
        raise InputError(f"list the pieces of 1 to {limits.SETS} sets")
    sets = []
    for number, pieces in enumerate(value, 1):
        with within(f"set {number}"):
            sets.append(_piece_set(pieces))
    return sets


def _piece_set(value: object) -> PieceSet:
    if isinstance(value, Mapping):
        limits.require_at_most(len(value), limits.SHAPES, "pieces in a set")
        one_set = PieceSet(_by_name(value, _shape), {})
    elif isinstance(value, list | tuple):
        one_set = _pentominoes(value)
    elif isinstance(value, str) and _is_list_of_letters(value):
        one_set = _pentominoes(re.findall(r"\w", latin(value)))
    else:
        one_set = PieceSet(FAMILIES[values.one_of(list(FAMILIES))(value)](), {})
    if not one_set.pieces:
        raise InputError("there are no pieces; give at least one")
    return one_set


def _is_list_of_letters(written: str) -> bool:
    """`L P U`, `L, P, U` or `LPU`, as against a family's name."""
    words = re.split(r"[\s,;]+", latin(written).strip().upper())
    return all(len(word) == 1 for word in words) or set("".join(words)) <= set(PENTOMINOES)


def _pentominoes(names: Sequence[object]) -> PieceSet:
    limits.require_at_most(len(names), MOST_COPIES, "letters")
    counts = Counter(sorted(map(piece_name, names)))
    if unknown := [name for name in counts if name not in PENTOMINOES]:
        raise InputError(
            f"{unknown[0]} is not a pentomino ({' '.join(PENTOMINOES)}); "
            "for other pieces write a mapping of name to picture"
        )
    copies = {name: (count, count) for name, count in counts.items() if count > 1}
    return PieceSet({name: PENTOMINOES[name] for name in counts}, copies)


def _shape(value: object) -> Shape:
    shape = shape_of(values.picture(value))
    if not shape:
        raise InputError("the piece has no cells; write X for a cell")
    limits.require_at_most(len(shape), limits.PIECE_CELLS, "cells in a piece")
    return normalised(shape)


def _with_copies(sets: list[PieceSet], value: object) -> list[PieceSet]:
    names = [name for one_set in sets for name in one_set.pieces]
    if isinstance(value, Mapping):
        amounts = [by_piece(value, names, _amount)] * len(sets)
    elif isinstance(value, list | tuple) and any(isinstance(entry, Mapping) for entry in value):
        if len(value) != len(sets):
            raise InputError(f"a list of mappings needs one for each of the {len(sets)} sets")
        amounts = [by_piece(own, list(one.pieces), _amount) for own, one in zip(value, sets, strict=True)]
    else:
        amounts = [dict.fromkeys(names, _amount(value))] * len(sets)
    return list(map(_with_amounts, sets, amounts))


def _with_amounts(one_set: PieceSet, amounts: Mapping[str, Copies]) -> PieceSet:
    if twice := [name for name in one_set.copies if name in amounts]:
        raise InputError(f"repeating the letter {twice[0]} already says how many copies it has")
    stated = {name: amounts[name] for name in one_set.pieces if amounts.get(name, ONE_COPY) != ONE_COPY}
    return one_set._replace(copies={**one_set.copies, **stated})


def _amount(value: object) -> Copies:
    if values.is_word(value, "any"):
        return ANY_COPIES
    if isinstance(value, list | tuple):
        value = [*value[:1], *(MOST_COPIES if values.is_word(end, "any") else end for end in value[1:])]
    elif values.number_in(value) is None:
        raise InputError(f"{quoted(value)} is not a number, `any` or [min, max]")
    return values.whole_range(0, MOST_COPIES)(value)


def _turns(fields: Fields) -> dict[str, Any]:
    is_one_sided = any(fields.get(key, _names_one_sided_family, False) for key in ("pieces", "sets"))
    turns = fields.get("turns", values.one_of(list(TURNS)), "rotate" if is_one_sided else "free")
    merges = fields.get("merge_reflections", values.flag, is_one_sided)
    if turns != "rotate" and is_one_sided:
        fields.refuse(["turns"], f"`{ONE_SIDED}` implies `turns: rotate`")
    if turns != "rotate" and merges:
        fields.refuse(["merge_reflections"], "this key is for `turns: rotate` only")
    return {"turns": turns, "merge_reflections": merges}


def _names_one_sided_family(value: object) -> bool:
    entries = value if isinstance(value, list | tuple) else [value]
    return any(values.is_word(entry, ONE_SIDED) for entry in entries)
