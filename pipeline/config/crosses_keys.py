"""The keys of `puzzle: crosses`."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from gridproof.encodings.crosses.rules import OBJECTIVES, SYMMETRIES, Crosses
from gridproof.encodings.grid import EDGE_STEPS, Shape, bounding_box, orientations
from gridproof.encodings.packing.pieces import PENTOMINOES, TETROMINOES
from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.sweeps import SIZE_KEYS, Member, cell_range
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.pictures import final_of, shape_of
from gridproof.pipeline.formats.seeds import read_seed

KEYS = ("objective", "seed", "seed_file", "final", "symmetry")
LETTERS_BY_SIZE = {4: TETROMINOES, 5: PENTOMINOES}


def read_puzzle(fields: Fields, folder: Path) -> Crosses:
    objective, symmetry = _question(fields)
    if objective == "order":
        fields.refuse(["seed", "seed_file"], "`objective: order` takes its seed from the X cells of `final`")
        seed, added = fields.require("final", _final, "draw X for the seed and O for added crosses")
        return Crosses(objective, seed, added=added)
    if "seed_file" in fields:
        fields.refuse(["seed"], "give `seed` or `seed_file`, not both")
        seed = fields.require("seed_file", lambda name: _checked(read_seed(folder / _path(name))), "")
    else:
        seed = fields.require("seed", _seed, "draw at least one cross, as in XX/XX, or give `seed_file`")
    return Crosses(objective, seed, symmetry)


def read_sweep(fields: Fields) -> list[Member]:
    objective, symmetry = _question(fields)
    fields.refuse(["seed", "seed_file"], "the sweep supplies the seeds; remove this key")
    if objective == "order":
        fields.refuse(["sweep"], "`objective: order` is about one position, and cannot be swept")
    least, most = fields.require("sweep", _seed_sizes, "")
    return [
        Member(label, label, Crosses(objective, seed, symmetry))
        for size in range(least, most + 1)
        for label, seed in _labelled_polyominoes(size)
    ]


def _question(fields: Fields) -> tuple[str, str]:
    objective = fields.choice("objective", OBJECTIVES)
    symmetry = fields.get("symmetry", values.one_of(SYMMETRIES), SYMMETRIES[0])
    if objective != "order":
        fields.refuse(["final"], "this key is for `objective: order` only")
    elif symmetry != "none":
        fields.refuse(["symmetry"], "`final` already fixes the position, so there is no symmetry to ask for")
    return objective, symmetry


def _path(value: object) -> Path:
    return value if isinstance(value, Path) else Path(values.text(value))


def _seed(value: object) -> Shape:
    return _checked(shape_of(values.picture(value)))


def _final(value: object) -> tuple[Shape, Shape]:
    seed, added = final_of(values.picture(value))
    limits.require_at_most(len(seed | added), limits.CROSSES, "crosses")
    return _checked(seed), added


def _checked(seed: Shape) -> Shape:
    if not seed:
        raise InputError("the seed is empty; it needs at least one cross, X")
    limits.require_at_most(len(seed), limits.CROSSES, "crosses")
    return seed


def _seed_sizes(value: object) -> tuple[int, int]:
    sizes = cell_range(Fields(value, SIZE_KEYS), limits.SWEEP_SEED_CELLS)
    if sizes is None:
        raise InputError("give `cells: N` for seeds of exactly N cells, or `max_cells: N` for up to N")
    return sizes


def _labelled_polyominoes(size: int) -> Iterator[tuple[str, Shape]]:
    """`4O` and `5X` where the shapes have letters, else a number, as in `6-01`."""
    if size in LETTERS_BY_SIZE:
        yield from ((f"{size}{letter}", shape) for letter, shape in LETTERS_BY_SIZE[size].items())
        return
    shapes = free_polyominoes(size)
    digits = len(str(len(shapes)))
    yield from ((f"{size}-{number:0{digits}}", shape) for number, shape in enumerate(shapes, 1))


@cache
def free_polyominoes(size: int) -> tuple[Shape, ...]:
    """One of each shape up to rotation and reflection, lying on its long side."""
    if size == 1:
        return (frozenset({(0, 0)}),)
    grown = {
        min(orientations(shape | {(x + dx, y + dy)}), key=_flattest_first)
        for shape in free_polyominoes(size - 1)
        for x, y in shape
        for dx, dy in EDGE_STEPS
        if (x + dx, y + dy) not in shape
    }
    return tuple(sorted(grown, key=_flattest_first))


def _flattest_first(shape: Shape) -> tuple[int, list[tuple[int, int]]]:
    return bounding_box(shape)[3], sorted((y, x) for x, y in shape)
