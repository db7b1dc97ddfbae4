"""A problem from a BurrTools file (.xmpuzzle), as the keys of an instance that counts its assemblies.

The file is XML, usually gzipped. Each `<voxel>` is a shape, with one mark for each cell of its box and x
running fastest: `_` none, `#` filled, `+` may stay empty, each perhaps followed by a colour's number.
"""

import gzip
import io
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import product
from operator import sub
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from gridproof.encodings.grid import Cell, Shape, lowest_corner, picture_of
from gridproof.encodings.lattice import CUBIC
from gridproof.encodings.packing.room import Room
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import printable, quoted, within
from gridproof.pipeline.formats.text import decode, read_bytes

GZIP_SIGNATURE = b"\x1f\x8b"
OTHER_GRIDS = {1: "triangular prisms", 2: "spheres", 3: "rhombic tetrahedra", 4: "tetrahedra and octahedra"}
MARK = re.compile("([_#+])([0-9]{0,4})")
FINISHED = "2"

Colours = Mapping[Cell, int]
"""Each cell of a shape with its colour, which is counted from 1. 0 is no colour."""


class Voxels(NamedTuple):
    colours: Colours
    optional: Shape


class Problem(NamedTuple):
    """`assemblies` is the number that BurrTools saved with the problem, if it finished counting."""

    keys: dict[str, Any]
    problems_in_file: int
    assemblies: int | None


def read_problem(path: Path, number: int) -> Problem:
    """Problems are numbered from 1."""
    root = _document(path)
    for grid in root.findall("gridType"):
        if kind := _number(grid, "type"):
            name = OTHER_GRIDS.get(kind, f"type {kind}")
            raise InputError(f"its grid is one of {name}, and only the grid of cubes can be imported")
    problems = root.findall("problems/problem")
    if not 1 <= number <= len(problems):
        raise InputError(f"there is no problem {number}; the file has {len(problems)}")
    problem, shapes = problems[number - 1], root.findall("shapes/voxel")
    limits.require_at_most(
        sum(len(shape.text or "") for shape in shapes), limits.VOXEL_MARKS, "marks in the shapes"
    )
    with within(f"problem {number}"):
        is_counted = problem.get("state") == FINISHED and "assemblies" in problem.attrib
        assemblies = _number(problem, "assemblies") if is_counted else None
        return Problem(_keys(problem, shapes), len(problems), assemblies)


def _document(path: Path) -> Element:
    data = read_bytes(path, limits.XMPUZZLE_BYTES)
    if data.startswith(GZIP_SIGNATURE):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.XMPUZZLE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"this gzip file is damaged: {printable(str(error))}") from None
        limits.require_at_most(len(data), limits.XMPUZZLE_BYTES, "bytes in the unpacked file")
    # Saved solutions make up nearly all of a large file, and are not needed.
    head, *rest = decode(data, str(path)).split("<solutions>", limits.XMPUZZLE_TAGS)
    text = head + "".join(part.partition("</solutions>")[2] for part in rest)
    limits.require_at_most(text.count("<") + text.count("="), limits.XMPUZZLE_TAGS, "XML tags and attributes")
    if "<!ENTITY" in text:
        raise InputError("the file defines XML entities, which BurrTools never does")
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise InputError(f"this is not a BurrTools file, or it is damaged: {error}") from None
    if root.tag != "puzzle":
        raise InputError(f"this is not a BurrTools file: it starts with {quoted(root.tag)}, not 'puzzle'")
    return root


def _keys(problem: Element, shapes: list[Element]) -> dict[str, Any]:
    if (result := problem.find("result")) is None or _number(result, "id") >= len(shapes):
        raise InputError("no shape is chosen as its result")
    board = _voxels(shapes, _number(result, "id"), limits.BOARD_CELLS)
    pieces, copies = _pieces(problem, shapes)
    size = _size(board.colours.keys())
    pairs = {
        (_number(pair, "piece") + 1, _number(pair, "result") + 1) for pair in problem.findall("bitmap/pair")
    }
    require = list(_colour_conditions(pieces, board.colours, pairs))
    # BurrTools heeds the limit only where a range of copies leaves the number of holes open.
    if "maxHoles" in problem.attrib and any(least < most for least, most in copies.values()):
        cells = len(board.optional)
        if (least := cells - _number(problem, "maxHoles")) > 0:
            require.append({"cells": _listed(board.optional), "covered": [least, cells]})
    required = board.colours.keys() - board.optional
    return {
        "puzzle": "packing",
        "title": printable(problem.get("name", ""))[: limits.TEXT_LENGTH] or None,
        "objective": "count",
        "lattice": CUBIC.name,
        "board": picture_of(dict.fromkeys(board.colours, "X"), size),
        "pieces": {name: picture_of(dict.fromkeys(piece, "X")) for name, piece in pieces.items()},
        "copies": copies,
        "merge_reflections": True,
        "cover": picture_of(dict.fromkeys(required, "X"), size) if required else None,
        "require": require or None,
    }


def _pieces(problem: Element, shapes: list[Element]) -> tuple[dict[str, Colours], dict[str, list[int]]]:
    """Their colours and their ranges of copies, under the names that BurrTools shows: S1, S2 and so on."""
    pieces, copies = {}, {}
    parts = problem.findall("shapes/shape")
    limits.require_at_most(len(parts), limits.SHAPES, "pieces")
    for part in parts:
        least, most = (_number(part, "count" if "count" in part.attrib else end) for end in ("min", "max"))
        if not most:
            continue
        name, voxels = (
            f"S{_number(part, 'id') + 1}",
            _voxels(shapes, _number(part, "id"), limits.POLYCUBE_CELLS),
        )
        if voxels.optional:
            raise InputError(f"the piece {name} has cells that may stay empty, which only a result may have")
        if name in pieces:
            raise InputError(f"the piece {name} is listed twice")
        pieces[name], copies[name] = voxels.colours, [least, most]
    return pieces, copies


def _voxels(shapes: list[Element], index: int, most_cells: int) -> Voxels:
    """Moved to the origin."""
    with within(f"shape S{index + 1}"):
        if index >= len(shapes):
            raise InputError(f"the file has only {len(shapes)} shapes")
        width, height, depth = (_number(shapes[index], axis) for axis in "xyz")
        text = "".join((shapes[index].text or "").split())
        limits.require_at_most(text.count("#") + text.count("+"), most_cells, "cells")
        if stranger := MARK.sub("", text):
            raise InputError(f"{quoted(stranger[0])} is no mark for a cell")
        if len(marks := MARK.findall(text)) != width * height * depth:
            raise InputError(f"it has {len(marks)} marks for a box of {width}x{height}x{depth}")
        if not set(text) & set("#+"):
            raise InputError("it has no cells")
    box = (cell[::-1] for cell in product(range(depth), range(height), range(width)))
    filled = _at_the_origin({cell: mark for cell, mark in zip(box, marks, strict=True) if mark[0] != "_"})
    colours = {cell: int(colour or 0) for cell, (_, colour) in filled.items()}
    return Voxels(colours, frozenset(cell for cell, (state, _) in filled.items() if state == "+"))


def _colour_conditions(
    pieces: Mapping[str, Colours], board: Colours, pairs: Set[tuple[int, int]]
) -> Iterator[dict[str, Any]]:
    """Keeps each piece off the cells that it can never cover, and then rules out single places."""
    work = 0
    for name, piece in pieces.items():
        clashes = {
            (own, other) for own in set(piece.values()) for other in set(board.values()) if own and other
        }
        if not (clashes := clashes - pairs):
            continue
        if len(colours := set(piece.values())) == 1:
            banned = {cell for cell, colour in board.items() if (*colours, colour) in clashes}
            yield {"cells": _listed(banned), "piece": name, "covered": 0}
            continue
        allowed, ruled_out = set[Cell](), []
        for place, colourings in _coloured_places(piece, frozenset(board)):
            work += len(place)
            limits.require_at_most(
                work, limits.COLOURED_CELLS, "cells in the places of pieces with several colours"
            )
            under = [board[cell] for cell in sorted(place)]
            if any(clashes.isdisjoint(zip(colouring, under, strict=True)) for colouring in colourings):
                allowed |= place
            else:
                ruled_out.append(place)
        if never := frozenset[Cell]().union(*ruled_out) - allowed:
            yield {"cells": _listed(never), "piece": name, "covered": 0}
        for place in filter(never.isdisjoint, ruled_out):
            yield {"not": {"placed": {"piece": name, "cells": _listed(place)}}}


def _coloured_places(piece: Colours, board: Shape) -> Iterator[tuple[Shape, set[tuple[int, ...]]]]:
    """Each place, with the colours of its sorted cells under each rotation that puts the piece there."""
    colourings = defaultdict(set)
    for rotation in CUBIC.rotations:
        turned = _at_the_origin({rotation(cell): colour for cell, colour in piece.items()})
        colourings[frozenset(turned)].add(tuple(turned[cell] for cell in sorted(turned)))
    room = Room(CUBIC, board, _size(board))
    for shape in colourings:
        for place in room.places(shape):
            yield place, colourings[shape]


def _at_the_origin(values: Mapping[Cell, Any]) -> dict[Cell, Any]:
    corner = lowest_corner(values)
    return {tuple(map(sub, cell, corner)): value for cell, value in values.items()}


def _size(cells: Set[Cell]) -> tuple[int, ...]:
    return tuple(1 + max(axis) for axis in zip(*cells, strict=True))


def _listed(cells: Set[Cell]) -> list[list[int]]:
    return list(map(list, sorted(cells)))


def _number(element: Element, key: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,18}\s*", written := element.get(key, "")):
        raise InputError(f"`{key}` of a <{element.tag}> must be a whole number, and is {quoted(written)}")
    return int(written)
