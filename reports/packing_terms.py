"""A packing in words: a short heading, the task, the rules, and the terms that they use."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import prod

from gridproof.encodings.grid import Shape
from gridproof.encodings.lattice import CUBIC, SQUARE, Lattice
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.objectives import DISTANCE, ENCLOSED, FREE_REGION, SHARED_EDGES, TOUCHING, R
from gridproof.encodings.packing.pieces import FAMILIES, one_cube_thick
from gridproof.encodings.packing.stock import MOST_COPIES, Piece
from gridproof.reports.condition_terms import amount, in_words
from gridproof.reports.measures import formula, table_has_r, uses_r
from gridproof.reports.pictures.markings import Marking, Markings
from gridproof.reports.questions import Question, clues_of, packing_of
from gridproof.reports.words import Phrase

MOST_NAMES = 12  # in a heading
ALIKE = "same_orientation"
DEFINED = ("twins", ALIKE, DISTANCE, R, "table", FREE_REGION, ENCLOSED, "layers", "parts", "copies")
RESTS_ON = {R: (DISTANCE, "twins"), **dict.fromkeys((DISTANCE, TOUCHING, SHARED_EDGES, ALIKE), ("twins",))}
SIGNS_IN_THE_KEY = ("cover", "keep_empty")


def summary(question: Question) -> Iterator[Phrase]:
    """What sets this question apart from the others, in a few words each."""
    puzzle = packing_of(question)
    yield from _board(puzzle)
    names = list(dict.fromkeys(name for name, _ in puzzle.stock))
    family = _family(puzzle.lattice, puzzle.shapes) if puzzle.has_like_sets else None
    kind = family or ("pieces" if len(names) <= MOST_NAMES else "many_pieces")
    yield Phrase(f"summary.{kind}", letters=" ".join(names), number=len(names))
    if "copies" in question:
        amounts = {(piece.least, piece.most): piece for piece in puzzle.stock.values()}
        first, *others = amounts.values()
        yield Phrase("summary.some_copies" if others else "summary.copies", amount=_amount(first))
    if not puzzle.has_like_sets or puzzle.sets != (2 if puzzle.lattice is SQUARE else 1):
        sets = "unlike_sets" if not puzzle.has_like_sets else "one_set" if puzzle.sets == 1 else "sets"
        yield Phrase(f"summary.{sets}", sets=puzzle.sets)
    defaults = {
        "contact": "none" if puzzle.lattice is SQUARE else "any",
        "turns": "rotate" if puzzle.lattice is CUBIC else "free",
        "symmetry": "none",
        "empty": "any",
        "covered": "any",
    }
    for key, usual in defaults.items():
        if question.get(key, usual) != usual:
            yield Phrase(f"summary.{key}.{question[key]}")
    for key in ("same_orientation", "r_at_most", "r_at_least", "distances", "given"):
        if question.get(key) is not None:
            yield Phrase(f"summary.{key}", value=question[key])
    for key in ("cover", "keep_empty", "row_counts", "column_counts"):
        if key in question:
            yield Phrase("summary.cover_all" if question[key] == "all" else f"summary.{key}")
    if puzzle.require:
        yield Phrase("summary.require", number=len(puzzle.require))
    yield from _blocks(puzzle, "summary")
    if "score" in question:
        yield Phrase("summary.score", formula=formula(puzzle))


def task(question: Question) -> Phrase:
    """A count that stops at a second layout is what `unique` writes: a puzzle for a person to solve."""
    puzzle = packing_of(question)
    is_to_solve = puzzle.criterion.counts and question.get("stop_after") == 2
    if not (is_to_solve or puzzle.criterion.takes_any_answer):
        return Phrase(f"objective.packing.{puzzle.objective}.task")
    return Phrase(
        "sheet.complete" if is_to_solve or clues_of(question).pieces else "objective.packing.any.task"
    )


def terms(question: Question) -> Iterator[Phrase]:
    clues = clues_of(question)
    puzzle, solid = clues.puzzle, "solid_" * (clues.puzzle.lattice is CUBIC)
    yield from _what_to_place(puzzle, has_copies="copies" in question)
    yield from _contact(puzzle)
    yield Phrase(f"terms.{solid}turns.{puzzle.turns}")
    if _has_unjoined_pieces(puzzle):
        yield Phrase("terms.unjoined")
    if puzzle.symmetry == "central":
        yield Phrase("terms.central")
    elif puzzle.symmetry != "none":
        yield Phrase("terms.symmetric", motion=Phrase(f"terms.motion.{puzzle.symmetry}"))
    for key in ("same_orientation", "r_at_most", "r_at_least"):
        if question.get(key) is not None:
            yield Phrase(f"terms.{key}", value=question[key])
    if clues.pieces:
        yield Phrase("terms.given")
    for name, (least, most) in puzzle.distances.items():
        yield Phrase("terms.distance", letter=name, range=least if least == most else f"{least}–{most}")
    yield from (Phrase(f"terms.{kind}") for kind in ["cover_all"] * clues.is_all_covered + clues.kinds)
    yield from in_words(puzzle, clues.others)
    yield from (Phrase(f"terms.{solid}{key}.connected") for key in ("empty", "covered") if key in question)
    yield from _blocks(puzzle, "terms")
    if puzzle.blocks == "rest" and (
        puzzle.contact != "any" or puzzle.conditions or puzzle.symmetry != "none"
    ):
        yield Phrase("terms.spare")
    if puzzle.points:
        yield Phrase("terms.points")
    if puzzle.piece_points:
        points = ", ".join(f"{name}\u00a0=\u00a0{value}" for name, value in puzzle.piece_points.items())
        yield Phrase("terms.piece_points", points=points.replace("\u00a0-", "\u00a0−"))
    if "score" in question:
        yield Phrase("terms.score", formula=formula(puzzle))


def definitions(question: Question, shown: Markings) -> Iterator[Phrase]:
    """Each term that the sheet's other words and markings use."""
    clues = clues_of(question)
    used = set(_terms_used(clues.puzzle, shown))
    used |= {earlier for term in used for earlier in RESTS_ON.get(term, ())}
    yield from (Phrase(f"definition.{term}") for term in DEFINED if term in used)
    if Marking.RULES in shown and clues.others:
        yield where(question)
    if Marking.RULES not in shown and Marking.CLUES in shown:
        signs = [kind for kind in clues.kinds if kind not in SIGNS_IN_THE_KEY]
        yield from (Phrase(f"terms.{name}") for name in signs + ["points"] * bool(clues.puzzle.points))


def where(question: Question) -> Phrase:
    """How to find a cell from its coordinates, in a puzzle of any kind."""
    lattice = question.get("lattice", SQUARE.name)
    return Phrase(f"definition.where.{lattice if lattice in (SQUARE.name, CUBIC.name) else 'flat'}")


def _terms_used(puzzle: Packing, shown: Markings) -> Iterator[str]:
    if shown & {Marking.RULES, Marking.VALUE} and puzzle.criterion.measure:
        yield from (puzzle.criterion.measure, *puzzle.weights)
    has_rules, has_labels = Marking.RULES in shown, Marking.LABELS in shown
    has_distances = puzzle.has_twins and puzzle.lattice is SQUARE
    if Marking.DISTANCES in shown and has_distances:
        yield from ("table", R if table_has_r(puzzle) else DISTANCE)
    is_solid, has_copies = puzzle.lattice is CUBIC, any(piece.most > 1 for piece in puzzle.stock.values())
    uses = {
        R: has_rules and uses_r(puzzle),
        DISTANCE: (has_rules and puzzle.distances) or (Marking.WALKS in shown and has_distances),
        ALIKE: has_rules and puzzle.same_orientation,
        "twins": has_rules and puzzle.symmetry == "central",
        FREE_REGION: Marking.FREE_REGION in shown,
        ENCLOSED: Marking.ENCLOSED in shown,
        "layers": is_solid,
        "parts": has_labels and _has_unjoined_pieces(puzzle),
        "copies": has_labels and not has_rules and is_solid and has_copies,
    }
    yield from (term for term, is_used in uses.items() if is_used)


def _board(puzzle: Packing) -> Iterator[Phrase]:
    kinds = ("solid", "box") if puzzle.lattice is CUBIC else ("shaped", "rectangle")
    sides = dict(zip(("width", "height", "depth"), puzzle.size, strict=False))
    yield Phrase(f"summary.{kinds[len(puzzle.board) == prod(puzzle.size)]}", **sides)
    if puzzle.lattice not in (SQUARE, CUBIC):
        yield Phrase(f"summary.lattice.{puzzle.lattice.name}")


def _family(lattice: Lattice, shapes: Mapping[str, Shape]) -> str | None:
    for name, family in FAMILIES.items():
        if family.lattice is lattice and family.pieces() == shapes:
            return name
        if (family.lattice, lattice) == (SQUARE, CUBIC) and one_cube_thick(family.pieces()) == shapes:
            return name
    return None


def _blocks(puzzle: Packing, section: str) -> Iterator[Phrase]:
    if isinstance(puzzle.blocks, Mapping):
        family, names = _family(puzzle.lattice, puzzle.blocks), list(puzzle.blocks)
        kind = family or ("pieces" if len(names) <= MOST_NAMES else "many_pieces")
        shapes = Phrase(f"summary.{kind}", letters=", ".join(names), number=len(names))
        yield Phrase(f"{section}.blocks", shapes=shapes)
    elif puzzle.blocks:
        yield Phrase(f"{section}.blocks_rest")


def _contact(puzzle: Packing) -> Iterator[Phrase]:
    if puzzle.lattice is CUBIC and puzzle.contact != "any":
        whose = Phrase("terms.of_one_set") if puzzle.sets > 1 else ""
        yield Phrase(f"terms.solid_contact.{puzzle.contact}", of_one_set=whose)
    else:
        yield Phrase(f"terms.{'contact' if puzzle.sets > 1 else 'contact_in_one_set'}.{puzzle.contact}")
    if puzzle.sets > 1 and puzzle.contact != "any":
        yield Phrase("terms.other_sets")


def _what_to_place(puzzle: Packing, *, has_copies: bool) -> Iterator[Phrase]:
    if not (has_copies or not puzzle.has_like_sets):
        which = "some" if puzzle.criterion.leaves_pieces_out else "all"
        yield Phrase(f"terms.{which}_of_{puzzle.sets if puzzle.sets <= 2 else 'many'}", sets=puzzle.sets)
        return
    sets = "unlike_sets" if not puzzle.has_like_sets else "like_sets" if puzzle.sets > 1 else "one_set"
    yield Phrase(f"terms.{sets}", sets=puzzle.sets)
    for set_index in range(puzzle.sets if not puzzle.has_like_sets else 1):
        groups = defaultdict(list)
        for piece in puzzle.stock.values():
            if piece.set_index == set_index:
                groups[piece.least, piece.most].append(piece)
        for pieces in groups.values():
            if not puzzle.has_like_sets:
                key = "copies_in_set" if has_copies or puzzle.criterion.leaves_pieces_out else "pieces_in_set"
            else:
                key = "copies" if len(groups) > 1 else "copies_of_each"
            names = ", ".join(piece.name for piece in pieces)
            yield Phrase(f"terms.{key}", number=set_index + 1, names=names, amount=_amount(pieces[0]))


def _amount(piece: Piece) -> Phrase:
    return amount(piece.least, None if piece.most == MOST_COPIES else piece.most)


def _has_unjoined_pieces(puzzle: Packing) -> bool:
    return any(len(puzzle.lattice.regions(piece.shape)) > 1 for piece in puzzle.stock.values())
