"""The pieces off the board."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gridproof.encodings.packing import Packing, Piece, Placement
from gridproof.encodings.packing.stock import MOST_COPIES
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.arrange import beside, flowed, stacked
from gridproof.reports.pictures.legend import Tray
from gridproof.reports.pictures.pieces import loose_piece
from gridproof.reports.pictures.scene import Group, Label, Scene
from gridproof.reports.questions import Question, packing_of
from gridproof.reports.words import Phrase


def tray(question: Question, width: int = 26) -> Scene:
    """All the pieces, as drawn in the instance, in rows of about `width` cells."""
    trays = trays_of(packing_of(question), placed=())
    rows = [row.padded(bottom=1) for _, pieces in trays for row in flowed(pieces, width, 1, align=0)]
    return stacked(rows).padded(0.1, 0.1, 0.1, -0.9)


def trays_of(puzzle: Packing, placed: Sequence[Placement]) -> Iterator[Tray]:
    """The pieces still to place: one tray if they are the same in every set, or else one for each set."""
    paints = palette.GIVEN if placed else palette.SEARCHED  # to match what is on the board
    used = Counter(piece.key for piece in placed)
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
            yield Tray(
                heading,
                [
                    _with_copies(piece, paint, shows_least=not puzzle.criterion.leaves_pieces_out)
                    for piece in pieces
                ],
            )


def _with_copies(piece: Piece, paint: palette.Paint, *, shows_least: bool) -> Scene:
    """A long name would be too small to read on the piece, so it goes under it."""
    is_short = len(piece.name) <= 2
    scene = loose_piece(piece.shape, piece.name if is_short else "", paint)
    if not is_short:
        scene = stacked([scene, _caption(piece.name)])
    if piece.most == 1 and (piece.least == 1 or not shows_least):
        return scene
    most = "∞" if piece.most == MOST_COPIES else piece.most
    amount = most if piece.least == piece.most else f"{piece.least}–{most}"
    return beside([scene, _caption(f"×{amount}")], 0.1, align=0)


def _caption(text: str) -> Scene:
    width = 0.46 * len(text)
    return Scene(0, 0, width, 1, [Group([Label((width / 2, 0.5), text, 0.62, palette.INK)])])
