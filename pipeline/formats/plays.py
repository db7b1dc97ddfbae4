"""Plays of crosses as text: numbered crosses, X/O pictures, and lists of moves."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from gridproof.encodings.crosses.census import moves_of, shape_key
from gridproof.encodings.crosses.rules import DIRECTIONS, Crosses, answer_of, play_in_order, row_length
from gridproof.encodings.grid import Cell, Shape, bounding_box, shifted
from gridproof.encodings.puzzle import Answer, Puzzle
from gridproof.pipeline.contest.sheets import Row, Sheet, blocks_of, lines_of_message
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.pictures import (
    EMPTY,
    FILLED,
    FINAL_MARKS,
    Grid,
    final_of,
    grid_of,
    lines_of,
    marks_of,
    require_size,
)
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.formats.tables import read_table, without_comments
from gridproof.pipeline.verify.geometry import named

MOVE = re.compile(r"\(?([-+]?[0-9]{1,9})[\s,;]+([-+]?[0-9]{1,9})\)?")
DRAWING_SIGNS = FILLED | EMPTY | set(',;/()-+"')
# The start of a line that goes on in words: a move, or a row of a picture.
BEFORE_A_REMARK = re.compile(r"\s*(\(?-?[0-9]{1,3}[\s,;]+-?[0-9]{1,3}\b|(?=[0-9 ]*[.XO])([.XO0-9] ?){3,}\s)")
CROSS = re.compile(r"[XO][ ,]?[.XO0-9]|[.0-9][ ,]?[XO]")
NUMBER = re.compile("[0-9]{1,9}")


def read_play(puzzle: Crosses, text: str) -> Answer:
    """The whole text as a play, or else the one play that stands in it among other words."""
    try:
        return _play_of(puzzle, without_comments(text))
    except InputError as error:
        lines = [Row(number, line if _is_drawing(line) else "") for number, line in lines_of_message(text)]
        blocks = blocks_of(lines)
        if isinstance(error, IllegalAnswer) and len(blocks) > 1:  # a part of an illegal picture may be legal
            raise
        return _only_play(puzzle, map(Sheet, blocks), error)


def find_play(puzzle: Crosses, sheets: Iterable[Sheet]) -> Answer:
    nothing = InputError("no play was found; write X for the seed and number the moves")
    return _only_play(puzzle, sheets, nothing)


def _is_drawing(line: str) -> bool:
    """A row with a slip or a remark in it is still a row. Leaving it out would change the play in silence."""
    marks = "".join(line.split())
    signs = sum(mark.isdigit() or mark in DRAWING_SIGNS for mark in marks)
    return 3 * signs >= 2 * len(marks) > 0 or bool(BEFORE_A_REMARK.match(line))


def _only_play(puzzle: Crosses, sheets: Iterable[Sheet], otherwise: InputError) -> Answer:
    """A picture of only the seed is the puzzle. One that cannot be read may be the play that is meant."""
    plays: dict[str, Answer | InputError] = {}
    for sheet in (sheet for sheet in sheets if sheet.rows):
        place = sheet.place(sheet.rows[0].line)
        lines = [",".join([*row.marks, ""]) if sheet.is_open else str(row.marks) for row in sheet.rows]
        picture = "\n".join(lines)
        try:
            if (answer := _play_of(puzzle, picture))["moves"] and answer not in plays.values():
                plays[place] = answer
        except InputError as error:
            # Among other words, a wrong seed or numbering is likelier to be misread than to be a mistake.
            if isinstance(error, IllegalAnswer) and str(error).startswith("row of"):
                plays[place] = error
            elif CROSS.search(picture) or (len(lines) > 1 and any(map(MOVE.match, map(str.strip, lines)))):
                doubt = InputError(f"the picture at {place} is not a play: {error}")
                plays[place] = otherwise if isinstance(otherwise, IllegalAnswer) else doubt
    if len(plays) > 1:
        raise InputError(f"two plays could be meant, at {' and at '.join(list(plays)[:2])}; send only one")
    play = next(iter(plays.values()), otherwise)
    if isinstance(play, InputError):
        raise play
    return play


def _play_of(puzzle: Crosses, text: str) -> Answer:
    """A picture may lie anywhere: its X cells are laid on the seed."""
    if answer := _listed_moves(text):
        return answer
    text = text.replace("-", ".")
    grid = read_table(text, limits.PLAY_SIDE) or _typed_grid(lines_of(text, limits.PLAY_SIDE))
    marks = marks_of(grid)
    if _is_numbered(list(marks.values()), len(puzzle.seed)):
        return answer_of(_numbered_moves(puzzle.seed, marks))
    seed, added = final_of(grid)
    limits.require_at_most(len(added), limits.PLAY_CROSSES, "crosses")
    return answer_of(_restored_moves(puzzle.seed, shifted(added, *_offset(seed, puzzle.seed))))


def read_block(_: object, text: str) -> Answer:
    """One period of a growth. A picture would not say where its cells lie in the strip."""
    text = without_comments(text)
    if answer := _listed_moves(text):
        return answer
    line = next((line for line in map(str.strip, text.split("\n")) if line and not MOVE.fullmatch(line)), "")
    raise InputError(
        f"{quoted(line)} is not a move; write one period in playing order, one `x y` on each line"
    )


def find_block(_: object, __: Iterable[Sheet]) -> Answer:
    raise InputError("a workbook cannot hold a period of growth; write one `x y` on each line of a text file")


def play_shape(puzzle: Crosses, answer: Answer) -> Hashable:
    """Plays are the same if they end in the same position, turned, mirrored or shifted."""
    return shape_key(puzzle.seed.union(moves_of(answer)))


def block_shape(puzzle: Puzzle, answer: Answer) -> Hashable:
    return puzzle.identity(answer)


def block_text(_: Mapping[str, Any], answer: Answer) -> str:
    return "".join(f"{x} {y}\n" for x, y in answer["moves"])


def _listed_moves(text: str) -> Answer | None:
    pairs = [MOVE.fullmatch(line.strip()) for line in text.split("\n") if line.strip()]
    if pairs and all(pairs):
        return answer_of((int(pair[1]), int(pair[2])) for pair in pairs if pair)
    return None


def _typed_grid(lines: Sequence[str]) -> Grid:
    """Digits form one number only where spaces stand between the cells."""
    if not any(len(line.split()) > 1 for line in lines) or not re.search("[1-9]", "".join(lines)):
        return grid_of(lines, limits.PLAY_SIDE)
    grid = [re.findall(r"[1-9][0-9]*|0[1-9][0-9]*|\S", line) for line in lines]
    require_size(grid, limits.PLAY_SIDE)
    return grid


def _is_numbered(marks: Sequence[str], seed_size: int) -> bool:
    """`1` is both the first move and a way to draw a cross of the seed."""
    numbers = {mark for mark in marks if NUMBER.fullmatch(mark)}
    if numbers != {"1"}:
        return bool(numbers)
    return marks.count("1") == 1 and len(marks) > seed_size and not {"O", "o"}.intersection(marks)


def _numbered_moves(seed: Shape, marks: Mapping[Cell, str]) -> list[Cell]:
    for cell, mark in marks.items():
        if FINAL_MARKS.get(mark) != "X" and not NUMBER.fullmatch(mark):
            raise InputError(f"cell {cell} holds {quoted(mark)}; write X for the seed and number every move")
    numbers = {cell: int(mark) for cell, mark in marks.items() if NUMBER.fullmatch(mark)}
    dx, dy = _offset(frozenset(marks.keys() - numbers.keys()), seed)
    moves = sorted((number, (x + dx, y + dy)) for (x, y), number in numbers.items())
    # Some people count the seed's crosses too.
    first = len(seed) + 1 if moves[0][0] == len(seed) + 1 else 1
    for expected, (number, cell) in enumerate(moves, first):
        if number != expected:
            fault = f"{number} is used again" if first <= number < expected else f"{expected} is missing"
            raise IllegalAnswer(f"numbering: {fault}; the cross at {cell} has {number}")
    return [cell for _, cell in moves]


def _offset(drawn: Shape, seed: Shape) -> Cell:
    """What to add to a picture's coordinates to get the instance's."""
    if not drawn:
        raise InputError("the picture has no X; draw the seed as X, and number the moves or write O")
    (left, top, _, _), (drawn_left, drawn_top, _, _) = bounding_box(seed), bounding_box(drawn)
    offset = left - drawn_left, top - drawn_top
    if shifted(drawn, *offset) != seed:
        raise IllegalAnswer(
            f"seed: the picture's X cells, {named(drawn)}, are not the seed, {named(seed)}, "
            "nor a shifted copy of it; number the added crosses or write them as O"
        )
    return offset


def _restored_moves(seed: Shape, added: Shape) -> list[Cell]:
    moves, left_over = play_in_order(seed, added)
    if not left_over:
        return moves
    crosses = seed | added
    if in_long_rows := [c for c in added if any(row_length(crosses, c, step) > 3 for step in DIRECTIONS)]:
        raise IllegalAnswer(f"row of four: the crosses at {named(in_long_rows)} are in a row of four or more")
    raise IllegalAnswer(f"row of three: in no order of moves do the crosses at {named(left_over)} get one")


def numbered_text(question: Mapping[str, Any], answer: Answer) -> str:
    width = len(str(len(answer["moves"])))
    rows = _drawn(question, {(x, y): str(number) for number, (x, y) in enumerate(answer["moves"], 1)})
    return "".join(" ".join(mark.rjust(width) for mark in row) + "\n" for row in rows)


def _drawn(question: Mapping[str, Any], moves: dict[Cell, str]) -> list[list[str]]:
    seed, _ = final_of(question.get("seed") or question["final"])
    marks = dict.fromkeys(seed, "X") | moves
    left, top, right, bottom = bounding_box(marks)
    return [[marks.get((x, y), ".") for x in range(left, right + 1)] for y in range(top, bottom + 1)]
