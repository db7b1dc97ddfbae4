"""The pieces off the board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gridproof.encodings.grid import Shape, bounding_box
from gridproof.encodings.lattice import CUBIC, TRIANGULAR
from gridproof.encodings.packing import Packing, Piece, Placement
from gridproof.encodings.packing.stock import MOST_COPIES
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.arrange import beside, flowed, placed, stacked
from gridproof.reports.pictures.cubes import Solid, clearest, shaded
from gridproof.reports.pictures.legend import Tray
from gridproof.reports.pictures.palette import Paint
from gridproof.reports.pictures.pieces import caption, loose_piece
from gridproof.reports.pictures.plan import Plan
from gridproof.reports.pictures.scene import Scene
from gridproof.reports.questions import Question, packing_of
from gridproof.reports.words import Phrase

SCALES = {TRIANGULAR: 0.9, CUBIC: 1.5}


def tray(question: Question, width: int = 26) -> Scene:
    """All the pieces, as drawn in the instance, in rows of about `width` cells."""
    return _in_rows(trays_of(packing_of(question), ()), width)


def blocked_tray(question: Question, width: int = 26) -> Scene | None:
    """The shapes that must fit nowhere, if the instance names any."""
    trays = list(blocked_shapes(packing_of(question)))
    return _in_rows(trays, width) if trays else None


def blocked_shapes(puzzle: Packing) -> Iterator[Tray]:
    if isinstance(puzzle.blocks, Mapping):
        shapes = [_named(shape, name, palette.BLOCKED, puzzle) for name, shape in puzzle.blocks.items()]
        yield Tray(Phrase("tray.blocked"), shapes)


def trays_of(puzzle: Packing, given: Sequence[Placement]) -> Iterator[Tray]:
    """The pieces still to place: one tray if they are the same in every set, or else one for each set."""
    paints = palette.GIVEN if given else palette.SEARCHED  # to match what is on the board
    used = Counter(piece.key for piece in given)
    left: list[list[Piece]] = [[] for _ in range(puzzle.sets)]
    for key, piece in puzzle.stock.items():
        if piece.most > used[key]:
            most = piece.most if piece.most == MOST_COPIES else piece.most - used[key]
            left[piece.set_index].append(
                piece._replace(set_index=0, least=max(0, piece.least - used[key]), most=most)
            )
    if all(pieces == left[0] for pieces in left):
        kinds = [
            (Phrase("tray.only_set" if puzzle.sets == 1 else "tray.each_set"), left[0], palette.UNPLACED)
        ]
    else:
        kinds = [(Phrase("tray.set", number=n + 1), pieces, paints[n]) for n, pieces in enumerate(left)]
    for heading, pieces, paint in kinds:
        if pieces:
            yield Tray(heading, [_with_amounts(puzzle, piece, paint) for piece in pieces])


def _in_rows(trays: Iterable[Tray], width: int) -> Scene:
    rows = [row.padded(bottom=1) for _, pieces in trays for row in flowed(pieces, width, 1, align=0)]
    return stacked(rows).padded(0.1, 0.1, 0.1, -0.9)


def _with_amounts(puzzle: Packing, piece: Piece, paint: Paint) -> Scene:
    """Beside it stand its copies and its points."""
    notes = []
    if piece.most != 1 or not (piece.least == 1 or puzzle.criterion.leaves_pieces_out):
        most = "∞" if piece.most == MOST_COPIES else piece.most
        notes.append(f"×{most}" if piece.least == piece.most else f"×{piece.least}–{most}")
    if points := puzzle.piece_points.get(piece.name):
        notes.append(f"★{points}".replace("-", "−"))
    scene = _named(piece.shape, piece.name, paint, puzzle)
    return beside([scene, stacked(list(map(caption, notes)))], 0.1, align=0) if notes else scene


def _named(shape: Shape, name: str, paint: Paint, puzzle: Packing) -> Scene:
    """A long name would be too small to read on the piece, so it goes under it."""
    inside, lattice = name if len(name) <= 2 else "", puzzle.lattice
    if lattice is CUBIC:
        scene = _solid(shape, inside, paint, may_turn=puzzle.turns != "fixed")
    else:
        scene = loose_piece(shape, inside, paint, lattice)
    scene = placed(scene, scale=SCALES.get(lattice, 1))
    return scene if inside else stacked([scene, caption(name)])


def _solid(shape: Shape, name: str, paint: Paint, *, may_turn: bool) -> Scene:
    """A cube may be hidden in the view of a piece that is not flat, so its layers stand under it."""
    if 0 in bounding_box(shape)[3:] and len(CUBIC.regions(shape)) == 1:
        return shaded([Solid(shape, paint, name)])
    shape = clearest(shape) if may_turn else shape
    plan = Plan(CUBIC, tuple(1 + most for most in bounding_box(shape)[3:]))
    layers = loose_piece(plan.laid(shape), "", paint, box=plan.laid(plan.box()))
    return stacked([shaded([Solid(shape, paint, name)]), placed(layers, scale=0.4).padded(top=0.1)])
