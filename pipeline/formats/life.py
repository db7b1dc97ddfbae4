"""Pattern formats of the Game of Life. Each reader gives None for text in another format."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from gridproof.encodings.grid import Cell, Shape, bounding_box, normalised
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.pictures import EMPTY, FILLED, grid_of, shape_of

LIFE_HEADER = re.compile(r"#\s*life\s*(1\.0\d)", re.IGNORECASE)
COORDINATES = re.compile(r"([-+]?[0-9]{1,12})[\s,;]+([-+]?[0-9]{1,12})")
RLE_HEADER = re.compile(r"(x|y|rule)\s*=", re.IGNORECASE)
RLE_RUN = re.compile(r"([0-9]*)([^0-9]|$)")
RLE_ALIVE, RLE_DEAD = "oxa*", "b."
TWO_STATE_SPELLINGS = ("bBoOxX*", ".bA", ".boO", ".bxX")
THREE_NUMBERS = re.compile(r"[-+]?[0-9]+\s+[-+]?[0-9]+\s+[0-9]+")
OTHER_FORMATS = {"[m2]": "Macrocell", "#mcell": "MCell"}
RULE = re.compile(r"(?:\brule\s*=|^\s*#r\s)\s*(\S+)", re.IGNORECASE)
# Generations rules end in their number of states, as /2/3 and B2/S/C3 do.
RULE_OF_MANY_STATES = re.compile(
    r"[bs]?[^/]{0,99}/[^/]{0,99}/[cg]?([3-9]|[1-9][0-9]{1,2})[hv]?", re.IGNORECASE
)
MANY_STATES = "this pattern has more than two states; a seed has only crosses and empty cells"


def refuse_what_is_no_seed(lines: Sequence[str]) -> None:
    """Formats that we do not read, and rules whose cells have more states than empty and filled."""
    first = next(filter(None, map(str.strip, lines)), "")
    for start, name in OTHER_FORMATS.items():
        if first.lower().startswith(start):
            raise InputError(f"this is the {name} format; save it as RLE, .cells or Life 1.06")
    for line in lines:
        if (rule := RULE.search(line)) and RULE_OF_MANY_STATES.fullmatch(rule[1].partition(":")[0]):
            raise InputError(f"the rule is {quoted(rule[1])}, so {MANY_STATES}")


def read_life(lines: Sequence[str]) -> Shape | None:
    """Life 1.05 and 1.06. They have no top left corner, so the cells' bounding box supplies one."""
    numbered = [(n, line.strip().replace("−", "-")) for n, line in enumerate(lines, 1) if line.strip()]
    version = next((header[1] for _, line in numbered if (header := LIFE_HEADER.match(line))), None)
    body = [(number, line) for number, line in numbered if not line.startswith("#")]
    if version is None and not _are_coordinates([line for _, line in body]):
        return None
    if version not in (None, "1.05", "1.06"):
        raise InputError(f"this is Life {version}; save it as Life 1.06, RLE or .cells")
    found = _cells_in_blocks(numbered) if version == "1.05" else _listed_cells(body)
    cells = list(islice(found, limits.CROSSES + 1))
    limits.require_at_most(len(cells), limits.CROSSES, "crosses")
    if not cells:
        return frozenset()
    shape = normalised(cells)
    _require_in_reach(bounding_box(shape)[2:])
    return shape


def _listed_cells(lines: Sequence[tuple[int, str]]) -> Iterator[Cell]:
    for number, line in lines:
        if THREE_NUMBERS.fullmatch(line):
            raise InputError(f"line {number} gives a cell's state, so {MANY_STATES}")
        if not (pair := COORDINATES.fullmatch(line)):
            raise InputError(f"line {number} holds {quoted(line)}; Life 1.06 has `x y` on each line")
        yield int(pair[1]), int(pair[2])


def _cells_in_blocks(lines: Sequence[tuple[int, str]]) -> Iterator[Cell]:
    """Each `#P x y` places the top left corner of the rows that follow it."""
    left = y = 0
    for number, line in lines:
        if line[:2].upper() == "#P":
            if not (corner := COORDINATES.fullmatch(line[2:].strip() or "0 0")):
                raise InputError(f"line {number} holds {quoted(line)}; a block starts with `#P x y`")
            left, y = int(corner[1]), int(corner[2])
        elif not line.startswith("#"):
            row = "".join(line.split())
            if not (FILLED | EMPTY).issuperset(row):
                raise InputError(f"line {number} holds {quoted(line)}; a row of Life 1.05 has only * and .")
            yield from ((left + x, y) for x, mark in enumerate(row) if mark in FILLED)
            y += 1


def _are_coordinates(lines: Sequence[str]) -> bool:
    """With no header, lines of nothing but 0 and 1 are a picture."""
    return all(map(COORDINATES.fullmatch, lines)) and any(re.search("[-2-9]", line) for line in lines)


def read_rle(lines: Sequence[str]) -> Shape | None:
    """The header's size is ignored: programs often write it wrong, and the runs say all."""
    content = [line for line in map(str.strip, lines) if line and not line.startswith("#")]
    body = [line for line in content if not RLE_HEADER.match(line)]
    written, end, _ = "\n".join(body).partition("!")
    runs = "".join(written.split())
    # A `!` at the start of a line is likelier a comment of the .cells format.
    is_ended = bool(end) and not written.endswith("\n")
    is_one_row = (
        "o" in runs.lower() and re.fullmatch("[0-9boBO]+", runs) and (is_ended or re.search("[2-9bB]", runs))
    )
    is_row_of_states = is_ended and re.fullmatch("[0-9.A-W]+", runs)
    if len(body) == len(content) and "$" not in runs and not is_one_row and not is_row_of_states:
        return None
    _require_one_live_state(runs)
    return _expand(runs.lower())


def _require_one_live_state(runs: str) -> None:
    """With more than two states, `.` is dead and the capitals are states 1 to 24, so `B` is not `b`."""
    tags = set(re.sub("[0-9$]", "", runs))
    states = sorted(tag for tag in tags if "A" <= tag <= "X")
    if states and not any(tags <= set(spelling) for spelling in TWO_STATE_SPELLINGS):
        raise InputError(f"the RLE holds {', '.join(states)}, so {MANY_STATES}")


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
