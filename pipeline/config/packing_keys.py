"""The keys of `puzzle: packing`. Those about boards, pieces and clues have readers of their own."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from gridproof.encodings.grid import Shape, bounding_box
from gridproof.encodings.lattice import CUBIC, HEXAGONAL, LATTICES, SQUARE, TRIANGULAR, Lattice
from gridproof.encodings.packing import CONNECTEDNESS, CONTACTS, OBJECTIVES, SYMMETRIES, Packing
from gridproof.encodings.packing.objectives import PIECE_POINTS, POINTS, SCORE, TERMS, TWIN_TERMS
from gridproof.encodings.packing.pieces import FAMILIES
from gridproof.pipeline.config import boards, clues, conditions, piece_sets, values
from gridproof.pipeline.config.boards import SWEEP_KEYS, Size
from gridproof.pipeline.config.cells import board_cells
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.sweeps import Member
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.keys import PICTURE, Key, by_name, choice, list_of, section, span, whole, word

ONE_OF = ("board", "sweep")
OF_ONE_BOARD = ("given", "keep_empty", "row_counts", "column_counts", "points", "require")
ABOUT_DISTANCES = ("r_at_most", "r_at_least", "distances")


def read_puzzle(fields: Fields, folder: Path) -> Packing:
    lattice = _lattice(fields, fields.get("board", boards.is_solid, False))
    size, board = fields.read("board", lattice)
    puzzle = _with_rules(fields, _stock(fields, lattice), size, board)
    return replace(puzzle, given=fields.read("given", puzzle) or ())


def read_sweep(fields: Fields) -> list[Member]:
    fields.refuse(["board"], "the sweep supplies the boards; remove this key")
    fields.refuse(OF_ONE_BOARD, "this key belongs to one board, and cannot be swept")
    if not fields.get("cover", clues.is_all, True):
        fields.refuse(["cover"], "a picture belongs to one board; a sweep takes only `cover: all`")
    lattice = _lattice(fields, fields.get("sweep", boards.sweeps_boxes, False))
    stock = _stock(fields, lattice)
    sizes = fields.read("sweep", lattice, _can_transpose(stock, fields.read("symmetry")))
    puzzles = (_with_rules(fields, stock, *boards.box(lattice, size)) for size in sizes)
    return [Member("x".join(map(str, one.size)), "×".join(map(str, one.size)), one) for one in puzzles]


def _lattice(fields: Fields, is_board_solid: bool) -> Lattice:
    families = piece_sets.families_named(fields)
    implied = [CUBIC] if is_board_solid else [FAMILIES[name].lattice for name in families]
    usual = next((lattice for lattice in implied if lattice is not SQUARE), SQUARE)
    return LATTICES[fields.read("lattice") or usual.name]


def _stock(fields: Fields, lattice: Lattice) -> Packing:
    """The objective and the pieces, with no board yet."""
    sets, turns = piece_sets.read_sets(fields, lattice), piece_sets.read_turns(fields, lattice)
    contact = fields.read("contact") or ("none" if lattice is SQUARE else "any")
    return Packing(fields.read("objective"), (), frozenset(), sets, lattice, contact, **turns)


def _can_transpose(stock: Packing, symmetry: str) -> bool:
    """Whether some motion takes every layout to one on the board with width and height exchanged."""
    if stock.lattice is TRIANGULAR or symmetry in ("left-right", "top-bottom"):
        return False
    return stock.turns == "free" or (stock.turns == "rotate" and stock.lattice is not HEXAGONAL)


def _with_rules(fields: Fields, stock: Packing, size: Size, board: Shape) -> Packing:
    puzzle = replace(stock, size=size, board=board)
    if puzzle.lattice is not SQUARE:
        fields.refuse(["row_counts", "column_counts", *ABOUT_DISTANCES], _needs_squares(puzzle))
    if puzzle.criterion.measure != SCORE:
        cause = "this key is for the objectives `min-score` and `max-score` only"
        fields.refuse(["score", POINTS, PIECE_POINTS], cause)
    else:
        fields.require("score", f"name a term ({', '.join(TERMS)}), or give each a weight")
    for name in RULE_KEYS:
        if name in fields:
            puzzle = replace(puzzle, **{name: fields.read(name, puzzle)})
    for term in (POINTS, PIECE_POINTS):
        if term in puzzle.score:
            fields.require(term, f"`score` uses the term `{term}`, so say what the points are")
        else:
            fields.refuse([term], f"`score` does not use the term `{term}`")
    _check_twin_rules(fields, puzzle)
    _check_symmetry(fields, puzzle)
    return puzzle


def _check_twin_rules(fields: Fields, puzzle: Packing) -> None:
    terms = [term for term in TWIN_TERMS if term in puzzle.score or term in puzzle.weights]
    asking = ["score", "objective"] if terms else []
    if puzzle.lattice is not SQUARE:
        fields.refuse(asking, _needs_squares(puzzle))
    if puzzle.has_twins:
        return
    if puzzle.sets == 1:
        cause = "`sets: 1` has none"
    elif puzzle.criterion.leaves_pieces_out:
        cause = f"under `{puzzle.objective}` a piece need not have one"
    else:
        cause = "twins need two sets of the same pieces, with one copy of each"
    asked = [key for key in ABOUT_DISTANCES if getattr(puzzle, key) not in (None, {})]
    asked += ["symmetry"] * (puzzle.symmetry == "central") + ["same_orientation"] * puzzle.same_orientation
    fields.refuse(asked, f"this key is about twins, and {cause}")
    for term in terms:
        fields.refuse(asking, f"`{term}` is about twins, and {cause}")


def _check_symmetry(fields: Fields, puzzle: Packing) -> None:
    if puzzle.symmetry != "none" and puzzle.lattice is not SQUARE:
        fields.refuse(["symmetry"], _needs_squares(puzzle))
    if puzzle.symmetry in ("diagonal", "quarter-turn"):
        left, top, right, bottom = bounding_box(puzzle.board)
        if right - left != bottom - top:
            shape = f"{right - left + 1}x{bottom - top + 1}"
            fields.refuse(
                ["symmetry"], f"`{puzzle.symmetry}` needs a board as wide as it is high, not {shape}"
            )


def _needs_squares(puzzle: Packing) -> str:
    return f"this needs the square lattice, and the board is on the {puzzle.lattice.name}"


def _blocks(puzzle: Packing, value: object) -> str | Mapping[str, Shape]:
    return "rest" if values.is_word(value, "rest") else piece_sets.piece_set(puzzle.lattice, value).pieces


def _score(puzzle: Packing, value: object) -> dict[str, int]:
    if not isinstance(value, Mapping):
        return {values.one_of(TERMS)(value): 1}
    if not value:
        raise InputError("there are no terms; give at least one")
    terms = Fields(value, WEIGHT_KEYS)
    for term in map(values.one_of(TERMS), value):
        terms.require(term, "give its weight")
    return dict(sorted(terms.stated().items()))


def _for_some_pieces(meaning: str, form: object) -> Key:
    def read(puzzle: Packing, value: object) -> dict[str, object]:
        return piece_sets.by_piece(value, [name for name, _ in puzzle.stock], values.reader_of(form))

    return Key(meaning, by_name(form), read)


WEIGHT = whole(-limits.WEIGHT, limits.WEIGHT)
WEIGHT_KEYS = dict.fromkeys(TERMS, Key("The weight of this term.", WEIGHT))
# To YAML, a bare `?` in a list is a mapping with nothing in it.
COUNTS = str | list_of(whole(0) | word(["?"]) | by_name(None) | None)
ROW_OF_POINTS = str | list_of(WEIGHT | word(["."]) | None)

# Each fills the puzzle's field of the same name. They are read in this order.
RULE_KEYS = {
    "keep_empty": Key("The cells that must stay empty.", PICTURE, board_cells),
    "cover": Key(
        "The cells that must be covered, or `all` that need not stay empty.", PICTURE, clues.read_cover
    ),
    "row_counts": Key(
        "How many cells are covered in each row, with `null` or `?` for no clue: `[4, 0, ?, 1]`.",
        COUNTS,
        partial(clues.read_counts, "row"),
    ),
    "column_counts": Key("The same for each column.", COUNTS, partial(clues.read_counts, "column")),
    "require": Key(
        "A list of conditions that every layout meets.",
        list_of(conditions.CONDITION),
        conditions.read_conditions,
    ),
    "empty": choice(
        "`any`, or `connected`: the uncovered cells, if any, are joined by sides.", CONNECTEDNESS
    ),
    "covered": choice("`any`, or `connected`: the same for the covered cells.", CONNECTEDNESS),
    "blocks": Key(
        "`rest`: no spare copy can be added. Or a `pieces` value: none of those fits any more.",
        piece_sets.PIECES,
        _blocks,
    ),
    "symmetry": choice("A motion of the board's bounding box that takes the layout to itself.", SYMMETRIES),
    "same_orientation": Key("`true`: each piece is a translation of its twin.", bool),
    "r_at_most": Key("The largest r that a layout may have.", whole(0, 10**9)),
    "r_at_least": Key("The smallest r that a layout may have.", whole(0, 10**9)),
    "distances": _for_some_pieces("How far apart some twins are, as in `{U: 0, L: [1, 3]}`.", span(0, 10**9)),
    "score": Key(
        "For `min-score` and `max-score`: one term, or weighted terms, as in `{points: 1, pieces: -3}`.",
        word(TERMS) | section("score", WEIGHT_KEYS),
        _score,
    ),
    "points": Key(
        "For the term `points`: rows with a whole number for each cell, and any entry for a hole.",
        str | list_of(str | list_of(WEIGHT | ROW_OF_POINTS | None)),
        clues.read_points,
    ),
    "piece_points": _for_some_pieces(
        "For that term: the points of some pieces, as in `{L: 3}`. Others have 0.", WEIGHT
    ),
}
KEYS = {
    "objective": choice("What to find.", OBJECTIVES),
    "lattice": Key("The shape of a cell, by default what the board or a family implies.", word(LATTICES)),
    "board": Key(
        "Required: a size such as `12x12` or `3x4x5`, a picture whose empty cells are holes, or a list.",
        PICTURE,
        boards.read_board,
        hint="write WIDTHxHEIGHT, as in 12x12, or a picture",
    ),
    "sweep": Key("In place of `board`: many boards.", section("boards", SWEEP_KEYS), boards.read_board_sizes),
    **piece_sets.KEYS,
    "contact": Key(
        "What two pieces of one set may share: `none`, `corners` (no side or face) or `any`. The default is "
        "`none` on squares, and `any` elsewhere. Pieces of different sets may always touch.",
        word(CONTACTS),
    ),
    "given": Key(
        "Pieces that are already placed, in either form of a layout. They count among their piece's copies.",
        str | list_of(str | list[str] | conditions.PLACEMENT),
        clues.read_given,
    ),
    **RULE_KEYS,
}
