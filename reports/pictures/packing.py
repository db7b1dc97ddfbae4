"""A packing as a drawing, with its key."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from gridproof.encodings.grid import Shape, bounding_box
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.objectives import FREE_REGION
from gridproof.encodings.puzzle import Answer
from gridproof.reports.measures import score_parts, table_has_r, uses_distances
from gridproof.reports.pictures import clues, palette
from gridproof.reports.pictures.legend import KeyEntry, Legend, key_entry
from gridproof.reports.pictures.markings import USUAL, Marking, Markings
from gridproof.reports.pictures.outline import inner_lines, outline
from gridproof.reports.pictures.overlays import with_coordinates
from gridproof.reports.pictures.pieces import GAP, body, name_marks
from gridproof.reports.pictures.scene import Discs, Group, Lines, Mark, Scene, around, centre
from gridproof.reports.pictures.trays import tray, trays_of
from gridproof.reports.pictures.twins import distance_table, r_of, twins_of, walk_marks
from gridproof.reports.questions import Question, packing_of

__all__ = ["board", "free_region", "key", "legend", "markings", "r_of", "score_parts", "tray", "twins_of"]

MARGIN = 0.1
ONE_CELL = frozenset({(0, 0)})
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def markings(question: Question) -> Markings:
    """A sheet shows only the measures that the question is about."""
    puzzle, shown = packing_of(question), USUAL
    if puzzle.criterion.measure == FREE_REGION:
        shown |= {Marking.FREE_REGION}
    if uses_distances(puzzle):
        shown |= {Marking.DISTANCES}
    return shown


def _markings_on_the_site(question: Question) -> Markings:
    """The article's puzzle is always measured by its free region too."""
    is_like_the_article = packing_of(question).has_twins and not packing_of(question).conditions
    return markings(question) | ({Marking.FREE_REGION} if is_like_the_article else set())


def board(
    question: Question, answer: Answer | None, *, detailed: bool = True, shown: Markings | None = None
) -> Scene:
    """The layout, or with no answer the given pieces. A small copy leaves out names, clues and hints."""
    puzzle = packing_of(question)
    if not detailed:
        shown = markings(question) & {Marking.GRID, Marking.FREE_REGION}
    elif shown is None:
        shown = _markings_on_the_site(question)
    pieces = _pieces_on(puzzle, answer)
    covered = frozenset().union(*(piece.cells for piece in pieces))
    groups = [_empty_board(puzzle.board, shown, 0.05 if detailed else 0.16)]
    if answer and Marking.FREE_REGION in shown:
        groups.append(Group(_free_marks(free_region(question, answer)), {"class": "free"}))
    if Marking.CLUES in shown:
        groups.append(Group(list(clues.open_clues(puzzle, puzzle.board - covered))))
    for piece, name in zip(pieces, _names(puzzle, pieces), strict=True):
        attributes = {"class": "piece", "data-letter": piece.name} if detailed else {}
        groups.append(Group(list(_piece(puzzle, piece, name, shown)), attributes))
    for twins in twins_of(question, answer) if detailed else ():
        attributes = {"class": "walk", "data-letter": twins.letter}
        groups.append(Group(walk_marks(twins.walk()), attributes, is_hint=Marking.WALKS not in shown))
    return _with_margins(puzzle, covered, groups, shown)


def free_region(question: Question, answer: Answer) -> Shape:
    puzzle = packing_of(question)
    empty = puzzle.board.difference(*(piece.cells for piece in puzzle.placements_in(answer)))
    return max(SQUARE.regions(empty), key=len, default=frozenset())


def legend(question: Question, answer: Answer | None, shown: Markings) -> Legend:
    puzzle = packing_of(question)
    twins = twins_of(question, answer) if Marking.DISTANCES in shown else []
    return Legend(
        key=list(key(question, answer, shown)),
        trays=list(trays_of(puzzle, puzzle.given)),
        measures=list(score_parts(question, answer)) if answer else [],
        table=distance_table(twins, with_r=table_has_r(puzzle)) if twins else None,
    )


def key(question: Question, answer: Answer | None, shown: Markings | None = None) -> Iterator[KeyEntry]:
    puzzle = packing_of(question)
    shown = _markings_on_the_site(question) if shown is None else shown
    pieces = _pieces_on(puzzle, answer)
    for is_given, colour in sorted(
        {(p in puzzle.given, p.set_index) for p in pieces if p.key in puzzle.stock}
    ):
        marks = body(ONE_CELL, (palette.GIVEN if is_given else palette.SEARCHED)[colour])
        if puzzle.sets > 1:
            yield key_entry("given_in_set" if is_given else "set", *marks, number=colour + 1)
        elif is_given:
            yield key_entry("given", *marks)
    if _holes(puzzle.board):
        yield key_entry("hole", _hole_marks(ONE_CELL))
    if Marking.CLUES in shown:
        yield from clues.clue_key(puzzle)
    if answer and Marking.FREE_REGION in shown and (region := free_region(question, answer)):
        yield key_entry("free_region", *_free_marks(ONE_CELL))._replace(amount=len(region))
    if Marking.WALKS in shown and twins_of(question, answer):
        yield key_entry("walk", *walk_marks([(-1, 0), (0, 0), (1, 0), (2, 0)]), cells=2)


def _pieces_on(puzzle: Packing, answer: Answer | None) -> Sequence[Placement]:
    return puzzle.placements_in(answer) if answer else puzzle.given


def _names(puzzle: Packing, pieces: Sequence[Placement]) -> Iterator[str]:
    """Capitals in every set, since a small L looks like an I. Copies in several parts are numbered."""
    has_one_name = len({name for name, _ in puzzle.stock}) == 1
    copies: Counter[tuple[str, int]] = Counter()
    for piece in pieces:
        copies[piece.key] += 1
        stocked = puzzle.stock.get(piece.key)
        if stocked is None or stocked.most == 1:
            yield piece.name
        elif len(SQUARE.regions(stocked.shape)) > 1:
            yield piece.name + str(copies[piece.key]).translate(SUBSCRIPTS)
        else:
            yield "" if has_one_name else piece.name


def _piece(puzzle: Packing, piece: Placement, name: str, shown: Markings) -> Iterator[Mark]:
    paints = palette.GIVEN if piece in puzzle.given else palette.SEARCHED
    paint = paints[piece.set_index] if piece.key in puzzle.stock else palette.UNPLAYABLE
    yield from body(piece.cells, paint)
    if Marking.LABELS in shown and name:
        yield from name_marks(piece.cells, name, paint, is_small=bool(puzzle.points))
    if Marking.CLUES in shown:
        yield from clues.covered_clues(puzzle, piece.cells, paint)


def _with_margins(puzzle: Packing, covered: Shape, groups: Sequence[Group], shown: Markings) -> Scene:
    has_counts = Marking.CLUES in shown and (puzzle.row_counts or puzzle.column_counts)
    corners = {(0, 0), (puzzle.width - 1, puzzle.height - 1)} if has_counts else set()
    scene = around(puzzle.board | covered | corners, MARGIN, groups)
    scene = with_coordinates(scene) if Marking.COORDINATES in shown else scene
    return clues.with_counts(scene, puzzle) if has_counts else scene


def _empty_board(cells: Shape, shown: Markings, frame_width: float) -> Group:
    edge = outline(cells)
    return Group(
        [
            _hole_marks(_holes(cells)),
            Lines(edge, palette.WHITE, 0, palette.WHITE),
            Lines(inner_lines(cells) if Marking.GRID in shown else [], palette.RULING, 0.025),
            Lines([[*loop, loop[0]] for loop in edge], palette.FRAME, frame_width),
        ]
    )


def _holes(board: Shape) -> Shape:
    left, top, right, bottom = bounding_box(board)
    return frozenset(product(range(left, right + 1), range(top, bottom + 1))) - board


def _hole_marks(cells: Shape) -> Lines:
    return Lines(outline(cells), palette.HOLE, 0, palette.HOLE)


def _free_marks(cells: Shape) -> list[Mark]:
    dots = Discs([centre(cell) for cell in sorted(cells)], 0.06, palette.FREE_MARK, palette.FREE_MARK)
    return [Lines(outline(cells, GAP), palette.FREE, 0.04, palette.FREE), dots]
