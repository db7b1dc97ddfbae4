"""The keys of `puzzle: crosses`."""

from collections.abc import Sequence
from itertools import combinations, product
from pathlib import Path

from gridproof.encodings.crosses.rules import OBJECTIVES, SYMMETRIES, Crosses
from gridproof.encodings.grid import Shape, normalised
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.pieces import PENTOMINOES, TETROMINOES, flattest_first, polyforms
from gridproof.pipeline.config import values
from gridproof.pipeline.config.boards import read_size
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.sweeps import Member, cell_range, size_keys
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.pictures import final_of, shape_of
from gridproof.pipeline.formats.seeds import parse_seed, read_seed
from gridproof.pipeline.keys import Key, choice, section

ONE_OF = ("seed", "seed_file", "final", "sweep")
LETTERS_BY_SIZE = {4: TETROMINOES, 5: PENTOMINOES}


def read_puzzle(fields: Fields, folder: Path) -> Crosses:
    objective, symmetry = _objective_and_symmetry(fields)
    if OBJECTIVES[objective].takes_any_answer:
        fields.refuse(["seed", "seed_file"], "`objective: order` takes its seed from the X cells of `final`")
        seed, added = fields.read("final")
        return Crosses(objective, seed, added=added)
    if "seed_file" in fields:
        fields.refuse(["seed"], "give `seed` or `seed_file`, not both")
        return Crosses(objective, fields.read("seed_file", folder), symmetry)
    return Crosses(objective, fields.read("seed"), symmetry)


def read_sweep(fields: Fields) -> list[Member]:
    objective, symmetry = _objective_and_symmetry(fields)
    fields.refuse(["seed", "seed_file"], "the sweep supplies the seeds; remove this key")
    if OBJECTIVES[objective].takes_any_answer:
        fields.refuse(["sweep"], "`objective: order` is about one position, and cannot be swept")
    return [Member(label, label, Crosses(objective, seed, symmetry)) for label, seed in fields.read("sweep")]


def _objective_and_symmetry(fields: Fields) -> tuple[str, str]:
    objective, symmetry = fields.read("objective"), fields.read("symmetry")
    if not OBJECTIVES[objective].takes_any_answer:
        fields.refuse(["final"], "this key is for `objective: order` only")
    elif symmetry != "none":
        fields.refuse(["symmetry"], "`final` already fixes the position, so there is no symmetry to ask for")
    return objective, symmetry


def _seed_file(folder: Path, name: object) -> Shape:
    return _checked(read_seed(folder / (name if isinstance(name, Path) else values.text(name))))


def _seed(value: object) -> Shape:
    """One string may be in any format that a seed file may have, so that RLE can be pasted."""
    if isinstance(value, str):
        return _checked(parse_seed(values.untrapped(value)))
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


def _swept_seeds(value: object) -> list[tuple[str, Shape]]:
    sweep = Fields(value, SWEEP_KEYS)
    sizes = cell_range(sweep)
    if sizes is None:
        raise InputError("give `cells: N` for seeds of exactly N cells, or `max_cells: N` for up to N")
    box = sweep.read("box")
    seeds: list[tuple[str, Shape]] = []
    for size in range(sizes[0], sizes[1] + 1):
        if box:
            seeds += _numbered(size, _seeds_in_box(size, *box))
        elif size in LETTERS_BY_SIZE:
            seeds += [(f"{size}{letter}", shape) for letter, shape in LETTERS_BY_SIZE[size].items()]
        else:
            seeds += _numbered(size, polyforms(SQUARE, size))
        limits.require_at_most(len(seeds), limits.SWEEP_SEEDS, "seeds in one sweep")
    if not seeds:
        raise InputError("no seed of that many cells fits the box")
    return seeds


def _numbered(size: int, shapes: Sequence[Shape]) -> list[tuple[str, Shape]]:
    digits = len(str(len(shapes)))
    return [(f"{size}-{number:0{digits}}", shape) for number, shape in enumerate(shapes, 1)]


def _seeds_in_box(size: int, width: int, height: int) -> list[Shape]:
    """Joined or not, one of each up to rotation, reflection and translation."""
    seeds, seen = [], set[Shape]()
    for cells in combinations(product(range(width), range(height)), size):
        if cells[0][0] > 0:  # the remaining choices leave the first column empty, and so are translations
            break
        if (shape := normalised(cells)) not in seen:
            images = SQUARE.orientations(shape)
            seen.update(images)
            seeds.append(min(images, key=flattest_first))
            limits.require_at_most(len(seeds), limits.SWEEP_SEEDS, "seeds in one sweep")
    return sorted(seeds, key=flattest_first)


ROWS = str | list[str]
SWEEP_KEYS = {
    **size_keys("Every free polyomino of this many cells", limits.SWEEP_SEED_CELLS),
    "box": Key(
        "A size such as `4x4`: every seed that fits it, joined or not, up to symmetry.", str, read_size
    ),
}
KEYS = {
    "objective": choice(
        "`max-crosses`, `min-crosses`, `count` (of complete positions) or `order` (of moves).",
        OBJECTIVES,
    ),
    "seed": Key(
        "A picture of the crosses that the play starts from.",
        ROWS,
        _seed,
        hint="draw at least one cross, as in XX/XX, or give `seed_file`",
    ),
    "seed_file": Key("In place of `seed`: a file with the seed, relative to this one.", str, _seed_file),
    "final": Key(
        "For `order`, in place of `seed`: a picture with `X` for the seed and `O` for added crosses.",
        ROWS,
        _final,
        hint="draw X for the seed and O for added crosses",
    ),
    "symmetry": choice("The complete position has at least this symmetry. Not for `order`.", SYMMETRIES),
    "sweep": Key("In place of `seed`: many seeds.", section("seeds", SWEEP_KEYS), _swept_seeds),
}
