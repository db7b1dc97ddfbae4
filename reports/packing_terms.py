"""A packing in words: a short heading, the task, the rules, and the terms that they use."""

from collections import defaultdict
from collections.abc import Iterator

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.objectives import DISTANCE, FREE_REGION, SHARED_EDGES, TOUCHING, R
from gridproof.encodings.packing.pieces import FAMILIES, Family
from gridproof.encodings.packing.stock import MOST_COPIES, Piece
from gridproof.reports.measures import formula, table_has_r, uses_r
from gridproof.reports.pictures.markings import Marking, Markings
from gridproof.reports.questions import Question, packing_of
from gridproof.reports.words import Phrase

MOST_NAMES = 12  # in a heading
DEFINED = ("twins", DISTANCE, R, "table", FREE_REGION, "parts")
RESTS_ON = {R: (DISTANCE, "twins"), DISTANCE: ("twins",), TOUCHING: ("twins",), SHARED_EDGES: ("twins",)}


def _family_of(puzzle: Packing) -> str | None:
    return next((name for name, family in FAMILIES.items() if _is_family(puzzle, family)), None)


def _is_family(puzzle: Packing, family: Family) -> bool:
    return puzzle.has_like_sets and family.lattice is puzzle.lattice and family.pieces() == puzzle.shapes


def summary(question: Question) -> Iterator[Phrase]:
    """What sets this question apart from the others, in a few words each."""
    puzzle = packing_of(question)
    shape = "rectangle" if len(puzzle.board) == puzzle.width * puzzle.height else "shaped"
    yield Phrase(f"summary.{shape}", width=puzzle.width, height=puzzle.height)
    names = list(dict.fromkeys(name for name, _ in puzzle.stock))
    kind = _family_of(puzzle) or ("pieces" if len(names) <= MOST_NAMES else "many_pieces")
    yield Phrase(f"summary.{kind}", letters=" ".join(names), number=len(names))
    if "copies" in question:
        amounts = {(piece.least, piece.most): piece for piece in puzzle.stock.values()}
        first, *others = amounts.values()
        yield Phrase("summary.some_copies" if others else "summary.copies", amount=_amount(first))
    if not puzzle.has_like_sets or puzzle.sets != 2:
        sets = "unlike_sets" if not puzzle.has_like_sets else "one_set" if puzzle.sets == 1 else "sets"
        yield Phrase(f"summary.{sets}", sets=puzzle.sets)
    for key, usual in (("contact", "none"), ("turns", "free"), ("symmetry", "none"), ("empty", "any")):
        if question.get(key, usual) != usual:
            yield Phrase(f"summary.{key}.{question[key]}")
    for key in ("same_orientation", "r_at_most", "r_at_least", "distances", "given"):
        if question.get(key) is not None:
            yield Phrase(f"summary.{key}", value=question[key])
    yield from (Phrase(f"summary.{clue}") for clue in _clues(puzzle))
    if "score" in question:
        yield Phrase("summary.score", formula=formula(puzzle))


def task(question: Question) -> Phrase:
    """A count that stops at a second layout is what `unique` writes: a puzzle for a person to solve."""
    puzzle = packing_of(question)
    is_to_solve = puzzle.criterion.counts and question.get("stop_after") == 2
    if not (is_to_solve or puzzle.criterion.takes_any_answer):
        return Phrase(f"objective.packing.{puzzle.objective}.task")
    return Phrase("sheet.complete" if is_to_solve or puzzle.given else "objective.packing.any.task")


def terms(question: Question) -> Iterator[Phrase]:
    puzzle = packing_of(question)
    yield from _what_to_place(puzzle, has_copies="copies" in question)
    yield Phrase(f"terms.{'contact' if puzzle.sets > 1 else 'contact_in_one_set'}.{puzzle.contact}")
    if puzzle.sets > 1 and puzzle.contact != "any":
        yield Phrase("terms.other_sets")
    yield Phrase(f"terms.turns.{puzzle.turns}")
    if _has_unjoined_pieces(puzzle):
        yield Phrase("terms.unjoined")
    if puzzle.symmetry == "central":
        yield Phrase("terms.central")
    for key in ("same_orientation", "r_at_most", "r_at_least", "given"):
        if question.get(key) is not None:
            yield Phrase(f"terms.{key}", value=question[key])
    for name, (least, most) in puzzle.distances.items():
        yield Phrase("terms.distance", letter=name, range=least if least == most else f"{least}–{most}")
    yield from (Phrase(f"terms.{clue}") for clue in _clues(puzzle))
    if puzzle.empty != "any":
        yield Phrase(f"terms.empty.{puzzle.empty}")
    if puzzle.points:
        yield Phrase("terms.points")
    if "score" in question:
        yield Phrase("terms.score", formula=formula(puzzle))


def definitions(question: Question, shown: Markings) -> Iterator[Phrase]:
    """Each term that the sheet's other words and markings use."""
    puzzle = packing_of(question)
    used = set(_terms_used(puzzle, shown))
    used |= {earlier for term in used for earlier in RESTS_ON.get(term, ())}
    yield from (Phrase(f"definition.{term}") for term in DEFINED if term in used)
    if Marking.RULES not in shown and Marking.CLUES in shown:
        numbers = {
            "row_counts": puzzle.row_counts,
            "column_counts": puzzle.column_counts,
            "points": puzzle.points,
        }
        yield from (Phrase(f"terms.{name}") for name, clue in numbers.items() if clue)


def _terms_used(puzzle: Packing, shown: Markings) -> Iterator[str]:
    if shown & {Marking.RULES, Marking.VALUE} and puzzle.criterion.measure:
        yield from (puzzle.criterion.measure, *puzzle.weights)
    if Marking.RULES in shown:
        in_rules = {
            R: uses_r(puzzle),
            DISTANCE: puzzle.distances,
            "twins": puzzle.same_orientation or puzzle.symmetry != "none",
        }
        yield from (term for term, is_used in in_rules.items() if is_used)
    if Marking.DISTANCES in shown and puzzle.has_twins:
        yield from ("table", R if table_has_r(puzzle) else DISTANCE)
    if Marking.WALKS in shown and puzzle.has_twins:
        yield DISTANCE
    if Marking.FREE_REGION in shown:
        yield FREE_REGION
    if Marking.LABELS in shown and _has_unjoined_pieces(puzzle):
        yield "parts"


def _what_to_place(puzzle: Packing, *, has_copies: bool) -> Iterator[Phrase]:
    if not (has_copies or not puzzle.has_like_sets):
        amount = "some" if puzzle.criterion.leaves_pieces_out else "all"
        yield Phrase(f"terms.{amount}_of_{puzzle.sets if puzzle.sets <= 2 else 'many'}", sets=puzzle.sets)
        return
    sets = "unlike_sets" if not puzzle.has_like_sets else "like_sets" if puzzle.sets > 1 else "one_set"
    yield Phrase(f"terms.{sets}", sets=puzzle.sets)
    for colour in range(puzzle.sets if not puzzle.has_like_sets else 1):
        groups = defaultdict(list)
        for piece in puzzle.stock.values():
            if piece.set_index == colour:
                groups[piece.least, piece.most].append(piece)
        for pieces in groups.values():
            if not puzzle.has_like_sets:
                key = "copies_in_set" if has_copies or puzzle.criterion.leaves_pieces_out else "pieces_in_set"
            else:
                key = "copies" if len(groups) > 1 else "copies_of_each"
            names = ", ".join(piece.name for piece in pieces)
            yield Phrase(f"terms.{key}", number=colour + 1, names=names, amount=_amount(pieces[0]))


def _amount(piece: Piece) -> Phrase:
    if piece.most == MOST_COPIES:
        kind = "at_least" if piece.least else "any"
    else:
        kind = "exactly" if piece.least == piece.most else "between" if piece.least else "at_most"
    return Phrase(f"amount.{kind}", least=piece.least, most=piece.most)


def _clues(puzzle: Packing) -> list[str]:
    clues = {
        "cover_all" if puzzle.cover == puzzle.board - puzzle.keep_empty else "cover": puzzle.cover,
        "keep_empty": puzzle.keep_empty,
        "row_counts": puzzle.row_counts,
        "column_counts": puzzle.column_counts,
    }
    return [name for name, clue in clues.items() if clue]


def _has_unjoined_pieces(puzzle: Packing) -> bool:
    return any(len(SQUARE.regions(piece.shape)) > 1 for piece in puzzle.stock.values())
