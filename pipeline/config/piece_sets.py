"""The keys that say what there is to place: `pieces`, `sets`, `copies` and `turns`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from gridproof.encodings.grid import Shape
from gridproof.encodings.lattice import CUBIC, SQUARE, Lattice
from gridproof.encodings.packing import TURNS, PieceSet
from gridproof.encodings.packing.pieces import FAMILIES, ONE_SIDED, PENTOMINOES, one_cube_thick
from gridproof.encodings.packing.placements import LETTERS
from gridproof.encodings.packing.stock import ANY_COPIES, MOST_COPIES, ONE_COPY, Copies
from gridproof.pipeline.config import values
from gridproof.pipeline.config.cells import read_cells
from gridproof.pipeline.config.fields import Fields, mapping, placed
from gridproof.pipeline.config.values import is_list
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import listed, quoted, suggestion, within
from gridproof.pipeline.formats.text import folded, latin
from gridproof.pipeline.keys import OPEN_RANGE, PICTURE, Key, by_name, list_of, whole, word

Value = TypeVar("Value")


def read_sets(fields: Fields, lattice: Lattice) -> tuple[PieceSet, ...]:
    """A list of equal sets is the same as their number."""
    sets = fields.read("sets", lattice) or (2 if lattice is SQUARE else 1)
    if isinstance(sets, list):
        fields.refuse(["pieces"], "`sets` already lists the pieces of each set")
    else:
        if lattice not in (SQUARE, CUBIC):
            fields.require("pieces", "name a family, or draw the pieces")
        sets = [fields.read("pieces", lattice) or piece_set(lattice, "pentominoes")] * sets
    return tuple(fields.read("copies", sets) or sets)


def families_named(fields: Fields) -> list[str]:
    """Those under `pieces` and `sets`."""

    def names_in(value: object, depth: int = 2) -> list[str]:
        if is_list(value) and depth:
            return [name for entry in value for name in names_in(entry, depth - 1)]
        return [folded(value)] if isinstance(value, str) and folded(value) in FAMILIES else []

    return fields.get("pieces", names_in, []) + fields.get("sets", names_in, [])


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


def _sets(lattice: Lattice, value: object) -> int | list[PieceSet]:
    if not is_list(value):
        return values.whole(1, limits.SETS)(value)
    if not 1 <= len(value) <= limits.SETS:
        raise InputError(f"list the pieces of 1 to {limits.SETS} sets")
    sets = []
    for number, pieces in enumerate(value, 1):
        with within(f"set {number}"):
            sets.append(piece_set(lattice, pieces))
    return sets


def piece_set(lattice: Lattice, value: object) -> PieceSet:
    if isinstance(value, Mapping):
        limits.require_at_most(len(value), limits.SHAPES, "pieces in a set")
        one_set = PieceSet(_by_name(value, partial(_shape, lattice)))
    elif is_list(value):
        one_set = _mixture(lattice, value)
    elif isinstance(value, str) and _is_list_of_letters(value):
        one_set = _mixture(lattice, re.findall(r"\w", latin(value)))
    else:
        one_set = _mixture(lattice, [values.one_of(list(FAMILIES))(value)])
    if not one_set.pieces:
        raise InputError("there are no pieces; give at least one")
    return one_set


def _is_list_of_letters(written: str) -> bool:
    """`L P U`, `L, P, U` or `LPU`, as against a family's name."""
    words = re.split(r"[\s,;]+", latin(written).strip().upper())
    return all(len(word) == 1 for word in words) or set("".join(words)) <= set(PENTOMINOES)


def _mixture(lattice: Lattice, entries: Sequence[object]) -> PieceSet:
    """A piece that comes again is a copy. Different pieces of one name get their sizes after it, as in L4."""
    limits.require_at_most(len(entries), MOST_COPIES, "families and letters")
    pieces = [piece for entry in entries for piece in _named_pieces(lattice, entry).items()]
    shapes = {(name, len(shape)): shape for name, shape in pieces}
    namesakes = Counter(name for name, _ in shapes)
    names = {(name, size): f"{name}{size}" if namesakes[name] > 1 else name for name, size in shapes}
    counts = Counter(names[name, len(shape)] for name, shape in pieces)
    return PieceSet(
        dict(sorted((names[piece], shape) for piece, shape in shapes.items())),
        {name: (count, count) for name, count in sorted(counts.items()) if count > 1},
    )


def _named_pieces(lattice: Lattice, entry: object) -> dict[str, Shape]:
    """A family, or one pentomino."""
    written = folded(entry) if isinstance(entry, str) else ""
    if written in FAMILIES:
        home, pieces = FAMILIES[written].lattice, FAMILIES[written].pieces()
    elif len(written) > 3:
        raise InputError(f"{quoted(entry)} is neither a family nor a letter; {suggestion(written, FAMILIES)}")
    elif (letter := piece_name(entry)) in PENTOMINOES:
        home, pieces = SQUARE, {letter: PENTOMINOES[letter]}
    else:
        raise InputError(
            f"{letter} is not a pentomino ({' '.join(PENTOMINOES)}); "
            "for other pieces write a mapping of name to picture"
        )
    if (home, lattice) == (SQUARE, CUBIC):
        return one_cube_thick(pieces)
    if home is not lattice:
        raise InputError(
            f"{quoted(entry)} is on the {home.name} lattice, and the board on the {lattice.name}"
        )
    return pieces


def _shape(lattice: Lattice, value: object) -> Shape:
    _, shape = read_cells(lattice, value)
    if not shape:
        raise InputError("the piece has no cells; write X for a cell")
    limits.require_at_most(
        len(shape), limits.POLYCUBE_CELLS if lattice is CUBIC else limits.PIECE_CELLS, "cells in a piece"
    )
    return lattice.normalised(shape)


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
    if not is_list(value) and values.number_in(value) is None:
        raise InputError(f"{quoted(value)} is not a number, `any` or [min, max]")
    return values.open_range(MOST_COPIES)(value)


def read_turns(fields: Fields, lattice: Lattice) -> dict[str, Any]:
    families = families_named(fields)
    usual = "rotate" if ONE_SIDED in families or lattice is CUBIC else "free"
    turns = fields.read("turns") or usual
    has_mirror_images = any(FAMILIES[name].has_mirror_images for name in families)
    merges = (
        fields.read("merge_reflections")
        if "merge_reflections" in fields
        else has_mirror_images and turns == "rotate"
    )
    if turns != "rotate" and ONE_SIDED in families:
        fields.refuse(["turns"], f"`{ONE_SIDED}` implies `turns: rotate`")
    if turns != "rotate" and merges:
        fields.refuse(["merge_reflections"], "this key is for `turns: rotate` only")
    return {"turns": turns, "merge_reflections": merges}


PIECES = str | list[str] | by_name(PICTURE)
AMOUNTS = by_name(OPEN_RANGE | word(["any"]))
KEYS = {
    "pieces": Key(
        "A family, by default `pentominoes`; a list of families and pentomino letters, as in `[L, P, U]`; "
        "or a mapping of name to shape, as in `{Ship: XXX, Mine: X}`.",
        PIECES,
        piece_set,
    ),
    "copies": Key(
        "How many of each piece a set holds: a number, by default 1, `any`, or `[min, max]`, where max may "
        "be `any`. A mapping such as `{P: 2, L: any}` gives pieces their own amounts.",
        whole(0) | word(["any"]) | AMOUNTS | list_of(whole(0) | word(["any"]) | AMOUNTS),
        _with_copies,
    ),
    "sets": Key(
        "How many sets there are: by default 2 on squares, and 1 elsewhere. A list gives each set its own "
        "pieces, in place of `pieces`: `[[L, P], tetrominoes]`.",
        whole(1, limits.SETS) | list_of(PIECES),
        _sets,
    ),
    "turns": Key(
        "`free` (turn and flip), `rotate` (turn only) or `fixed` (as drawn). The default is `free`, and for "
        "cubes `rotate`.",
        word(TURNS),
    ),
    "merge_reflections": Key("With `turns: rotate`, count a layout and its mirror image as one.", bool),
}
