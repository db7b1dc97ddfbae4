"""A packing as a drawing, with its key."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gridproof.encodings.grid import Shape
from gridproof.encodings.lattice import CUBIC, SQUARE
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.objectives import ENCLOSED, FREE_REGION
from gridproof.encodings.puzzle import Answer
from gridproof.reports.clues import Clues
from gridproof.reports.measures import enclosed, free_region, score_parts, table_has_r, uses_distances
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.clues import (
    AXES,
    OVERHANG,
    axis_marks,
    busy_cells,
    clue_key,
    clue_marks,
    with_counts,
)
from gridproof.reports.pictures.cubes import Solid, shaded, with_views
from gridproof.reports.pictures.legend import KeyEntry, Legend, key_entry
from gridproof.reports.pictures.markings import USUAL, Marking, Markings
from gridproof.reports.pictures.overlays import with_cell_names
from gridproof.reports.pictures.palette import Paint
from gridproof.reports.pictures.paper import empty_board, free_marks, hole_marks, holes
from gridproof.reports.pictures.pieces import body, name_marks
from gridproof.reports.pictures.plan import Plan
from gridproof.reports.pictures.scene import Group, Scene, around
from gridproof.reports.pictures.trays import blocked_shapes, blocked_tray, tray, trays_of
from gridproof.reports.pictures.twins import distance_table, r_of, twins_of, walk_marks
from gridproof.reports.questions import Question, clues_of, packing_of

__all__ = ["blocked_tray", "board", "key", "legend", "markings", "r_of", "score_parts", "tray", "twins_of"]

MARGIN = 0.1
ONE_CELL = frozenset({(0, 0)})
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# The empty cells that a marking shades, with their name in the key.
SHADINGS = {Marking.FREE_REGION: (FREE_REGION, free_region), Marking.ENCLOSED: (ENCLOSED, enclosed)}


def markings(question: Question) -> Markings:
    """A sheet shows only the measures that the question is about."""
    clues = clues_of(question)
    wanted = {
        Marking.FREE_REGION: clues.puzzle.criterion.measure == FREE_REGION,
        Marking.ENCLOSED: ENCLOSED in clues.puzzle.weights,
        Marking.DISTANCES: uses_distances(clues.puzzle),
        Marking.COORDINATES: clues.others,  # their sentences quote them
    }
    return USUAL.union(marking for marking, is_wanted in wanted.items() if is_wanted)


def _markings_on_the_site(question: Question) -> Markings:
    """The article's puzzle is always measured by its free region too."""
    puzzle, shown = packing_of(question), markings(question)
    is_like_the_article = puzzle.has_twins and puzzle.lattice is SQUARE and not puzzle.conditions
    return shown | ({Marking.FREE_REGION} if is_like_the_article and Marking.ENCLOSED not in shown else set())


def plan_of(question: Question) -> Plan:
    puzzle = packing_of(question)
    return Plan(puzzle.lattice, puzzle.size)


def board(
    question: Question, answer: Answer | None, *, detailed: bool = True, shown: Markings | None = None
) -> Scene:
    """The layout, or with no answer the given pieces. A small copy leaves out names, clues and hints."""
    clues, plan = clues_of(question), plan_of(question)
    if not detailed:
        shown = markings(question) & {Marking.GRID, *SHADINGS}
    elif shown is None:
        shown = _markings_on_the_site(question)
    puzzle, pieces = clues.puzzle, _pieces_on(clues, answer)
    names = _names(puzzle, pieces) if Marking.LABELS in shown else [""] * len(pieces)
    solids = list(map(Solid, (piece.cells for piece in pieces), _paints(clues, pieces), names))
    if puzzle.lattice is CUBIC and not detailed:
        return _whole(puzzle, solids, is_answer=bool(answer))

    frame_width, busy = 0.05 if detailed else 0.16, plan.laid(busy_cells(clues))
    groups = [empty_board(puzzle.board, plan, is_ruled=Marking.GRID in shown, frame_width=frame_width)]
    for _, cells in _shaded_cells(puzzle, answer, shown):
        marks = free_marks(plan.laid(cells), plan.flat, undotted=plan.laid(puzzle.points))
        groups.append(Group(marks, {"class": "free"}))
    if Marking.CLUES in shown:
        groups.append(Group(axis_marks(puzzle)))
    for piece, (cubes, paint, name) in zip(pieces, solids, strict=True):
        cells = plan.laid(cubes)
        marks = body(cells, paint, lattice=plan.flat)
        marks += name_marks(cells, name, paint, plan.flat, is_small=bool(puzzle.points), busy=busy)
        groups.append(Group(marks, {"class": "piece", "data-letter": piece.name} if detailed else {}))
    paints = {cell: solid.paint for solid in solids for cell in solid.cubes}
    if Marking.CLUES in shown:
        groups.append(Group(list(clue_marks(clues, plan, paints))))
    for twins in twins_of(question, answer) if detailed else ():
        attributes = {"class": "walk", "data-letter": twins.letter}
        groups.append(Group(walk_marks(twins.walk()), attributes, is_hint=Marking.WALKS not in shown))
    scene = _with_margins(clues, plan, frozenset(paints), groups, shown)
    if puzzle.lattice is not CUBIC:
        return scene
    return with_views(scene, _whole(puzzle, solids, is_answer=bool(answer)), solids if answer else ())


def legend(question: Question, answer: Answer | None, shown: Markings) -> Legend:
    clues = clues_of(question)
    twins = twins_of(question, answer) if Marking.DISTANCES in shown else []
    return Legend(
        key=list(key(question, answer, shown)),
        trays=[*trays_of(clues.puzzle, clues.pieces), *blocked_shapes(clues.puzzle)],
        measures=list(score_parts(question, answer)) if answer else [],
        table=distance_table(twins, with_r=table_has_r(clues.puzzle)) if twins else None,
    )


def key(question: Question, answer: Answer | None, shown: Markings | None = None) -> Iterator[KeyEntry]:
    clues = clues_of(question)
    puzzle, shown = clues.puzzle, _markings_on_the_site(question) if shown is None else shown
    pieces, given = _pieces_on(clues, answer), set(clues.pieces)
    paints = {(piece in given, piece.set_index) for piece in pieces if piece.key in puzzle.stock}
    counts = [*clues.cells.values(), *clues.numbers] if Marking.CLUES in shown else []
    paints.update((False, count.set_index) for count in counts if count.set_index is not None)
    for is_given, set_index in sorted(paints):
        marks = body(ONE_CELL, (palette.GIVEN if is_given else palette.SEARCHED)[set_index])
        if puzzle.sets > 1:
            yield key_entry("given_in_set" if is_given else "set", *marks, number=set_index + 1)
        elif is_given:
            yield key_entry("given", *marks)
    if holes(puzzle.board, plan_of(question)):
        yield key_entry("hole", hole_marks(ONE_CELL))
    if Marking.CLUES in shown:
        yield from clue_key(clues)
    for meaning, cells in _shaded_cells(puzzle, answer, shown):
        yield key_entry(meaning, *free_marks(ONE_CELL))._replace(amount=len(cells))
    if Marking.WALKS in shown and twins_of(question, answer):
        yield key_entry("walk", *walk_marks([(-1, 0), (0, 0), (1, 0), (2, 0)]), cells=2)


def _pieces_on(clues: Clues, answer: Answer | None) -> Sequence[Placement]:
    return clues.puzzle.placements_in(answer) if answer else clues.pieces


def _shaded_cells(puzzle: Packing, answer: Answer | None, shown: Markings) -> Iterator[tuple[str, Shape]]:
    for marking, (meaning, find) in SHADINGS.items():
        if answer and marking in shown and (cells := find(puzzle, answer)):
            yield meaning, cells


def _names(puzzle: Packing, pieces: Sequence[Placement]) -> Iterator[str]:
    """Capitals in every set, since a small L looks like an I. Copies drawn in parts are numbered."""
    has_one_name = len({name for name, _ in puzzle.stock}) == 1
    copies: Counter[tuple[str, int]] = Counter()
    for piece in pieces:
        copies[piece.key] += 1
        stocked = puzzle.stock.get(piece.key)
        if stocked is None or stocked.most == 1:
            yield piece.name
        elif puzzle.lattice is CUBIC and has_one_name:
            yield str(copies[piece.key])
        elif puzzle.lattice is CUBIC or len(puzzle.lattice.regions(stocked.shape)) > 1:
            yield piece.name + str(copies[piece.key]).translate(SUBSCRIPTS)
        else:
            yield "" if has_one_name else piece.name


def _paints(clues: Clues, pieces: Sequence[Placement]) -> Iterator[Paint]:
    puzzle, given = clues.puzzle, set(clues.pieces)
    for number, piece in enumerate(pieces):
        if piece.key not in puzzle.stock:
            yield palette.UNPLAYABLE
        elif piece in given:
            yield palette.GIVEN[piece.set_index]
        elif puzzle.lattice is CUBIC and puzzle.sets == 1:
            yield palette.tint(number)
        else:
            yield palette.SEARCHED[piece.set_index]


def _whole(puzzle: Packing, solids: Sequence[Solid], *, is_answer: bool) -> Scene:
    """Of an unsolved puzzle, the shape to be built."""
    rest = puzzle.board.difference(*(solid.cubes for solid in solids))
    if is_answer:
        return shaded(solids, puzzle.size if rest else ())
    return shaded([*solids, Solid(rest, palette.UNPLACED)])


def _with_margins(
    clues: Clues, plan: Plan, covered: Shape, groups: Sequence[Group], shown: Markings
) -> Scene:
    has_counts = Marking.CLUES in shown and clues.lines
    frame = plan.box() if has_counts or plan.lattice is CUBIC else clues.puzzle.board
    margin = MARGIN + OVERHANG * (clues.puzzle.symmetry in AXES)
    scene = around(plan.laid(frame | covered), margin, groups, plan.flat)
    if plan.lattice is CUBIC:
        scene = scene.padded(left=0.4, bottom=0.9)  # for the layers' names
    if Marking.COORDINATES in shown:
        scene = with_cell_names(scene, clues.puzzle.board, plan)
    return with_counts(scene, clues) if has_counts else scene
