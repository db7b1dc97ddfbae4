"""Three pattern formats of the Game of Life. Each reader gives None for text in another format."""

import re
from collections.abc import Sequence
from itertools import groupby

from gridproof.encodings.grid import Cell, Shape, bounding_box, normalised, rows_of
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.pictures import grid_of, shape_of

LIFE_HEADER = re.compile(r"#\s*life\s*(1\.0\d)", re.IGNORECASE)
COORDINATES = re.compile(r"([-+]?[0-9]{1,12})[\s,;]+([-+]?[0-9]{1,12})")
RLE_HEADER = re.compile(r"(x|y|rule)\s*=", re.IGNORECASE)
RLE_RUN = re.compile(r"([0-9]*)([^0-9]|$)")
RLE_ALIVE, RLE_DEAD = "oxa*", "b."
RLE_LINE_LENGTH = 70


def read_life_106(lines: Sequence[str]) -> Shape | None:
    """The format has no top left corner, so the cells' bounding box supplies one."""
    numbered = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    header = next(filter(None, (LIFE_HEADER.match(line) for _, line in numbered)), None)
    if header and header[1] != "1.06":
        raise InputError(f"this is Life {header[1]}; save it as Life 1.06, RLE or .cells")
    body = [(number, line.replace("−", "-")) for number, line in numbered if not line.startswith("#")]
    if not header and not _are_coordinates([line for _, line in body]):
        return None
    limits.require_at_most(len(body), limits.CROSSES, "crosses")
    cells = []
    for number, line in body:
        if not (pair := COORDINATES.fullmatch(line)):
            raise InputError(f"line {number} holds {quoted(line)}; Life 1.06 has `x y` on each line")
        cells.append((int(pair[1]), int(pair[2])))
    if not cells:
        return frozenset()
    shape = normalised(cells)
    _require_in_reach(bounding_box(shape)[2:])
    return shape


def _are_coordinates(lines: Sequence[str]) -> bool:
    """With no header, lines of nothing but 0 and 1 are a picture."""
    return all(map(COORDINATES.fullmatch, lines)) and any(re.search("[-2-9]", line) for line in lines)


def read_rle(lines: Sequence[str]) -> Shape | None:
    """The header's size is ignored: programs often write it wrong, and the runs say all."""
    content = [line for line in map(str.strip, lines) if line and not line.startswith("#")]
    body = [line for line in content if not RLE_HEADER.match(line)]
    written, end, _ = "\n".join(body).lower().partition("!")
    runs = "".join(written.split())
    # A `!` at the start of a line is likelier a comment of the .cells format.
    is_ended = bool(end) and not written.endswith("\n")
    is_one_row = "o" in runs and re.fullmatch("[0-9bo]+", runs) and (is_ended or re.search("[2-9b]", runs))
    return _expand(runs) if len(body) < len(content) or "$" in runs or is_one_row else None


def _expand(runs: str) -> Shape:
    cells: list[Cell] = []
    x = y = 0
    for run in RLE_RUN.finditer(runs):
        digits, tag = run.groups()
        if not run[0]:
            break
        if not tag or tag not in RLE_ALIVE + RLE_DEAD + "$":
            raise InputError(f"the RLE holds {quoted(run[0])}; a run is a count and then b, o or $")
        if len(digits) > 9 or (length := int(digits or 1)) == 0:
            raise InputError(f"the RLE holds {quoted(run[0])}, a count of zero or past every limit")
        if tag in RLE_ALIVE:
            _require_in_reach((x + length - 1, y))
            cells += [(x + step, y) for step in range(length)]
            limits.require_at_most(len(cells), limits.CROSSES, "crosses")
        x, y = (0, y + length) if tag == "$" else (x + length, y)
    return frozenset(cells)


def read_cells(lines: Sequence[str]) -> Shape | None:
    """Every blank line after the opening comments is an empty row."""
    first_comment = next((number for number, line in enumerate(lines) if _is_cells_comment(line)), None)
    if first_comment is None:
        return None
    start = 0 if any(map(str.strip, lines[:first_comment])) else first_comment
    rows = "\n".join(line for line in lines[start:] if not _is_cells_comment(line)).rstrip().split("\n")
    return shape_of(grid_of(rows))


def _is_cells_comment(line: str) -> bool:
    return line.lstrip().startswith("!")


def _require_in_reach(cell: Cell) -> None:
    limits.require_at_most(cell[0] + 1, limits.PICTURE_SIDE, "columns")
    limits.require_at_most(cell[1] + 1, limits.PICTURE_SIDE, "rows")


def life_106_text(seed: Shape) -> str:
    return "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in sorted(seed))


def cells_text(seed: Shape) -> str:
    return "!Name: seed\n" + "".join(f"{row}\n" for row in rows_of(dict.fromkeys(seed, "O")))


def rle_text(seed: Shape) -> str:
    rows = rows_of(dict.fromkeys(seed, "o"))
    tags = "$".join(row.rstrip(".").replace(".", "b") for row in rows) + "!"
    lines = [""]
    for tag, group in groupby(tags):
        length = len(list(group))
        run = f"{length}{tag}" if length > 1 else tag
        if len(lines[-1] + run) > RLE_LINE_LENGTH:
            lines.append("")
        lines[-1] += run
    return "\n".join([f"x = {len(rows[0])}, y = {len(rows)}", *lines, ""])
