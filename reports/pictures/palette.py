"""The colours of the pictures, the charts and the site.

Blue against amber survives every common kind of colour blindness. Both blues are darker than both
ambers, and all four differ in lightness, so sets and given pieces can be told apart in grey print too.
Eight greys cannot, so each further set also has a hatching of its own.
"""

from colorsys import hls_to_rgb
from typing import NamedTuple


class Paint(NamedTuple):
    fill: str
    outline: str
    text: str
    hatching: str = ""  # the directions of its lines, from - | / and \


INK = "#1f2933"
MUTED = "#5d6670"
WHITE = "#ffffff"
GRID = "#d8d4c9"
RULING = "#b9b5aa"  # darker than GRID, so that a board survives a photocopier
HOLE = "#cfcbc0"
FRAME = "#8d8a80"
FREE = "#dcefe1"
FREE_MARK = "#2f7a52"
MISTAKE = "#b3261e"
GUIDE = "#8e2c8a"
ROW_OF_THREE = "#f3bd5c"
ROW_LINE = "#b9770e"
ROW_OF_FOUR = "#eeb4ae"

SEARCHED = (
    Paint("#2b5a92", "#173a63", WHITE),
    Paint("#eeb04a", "#a9721a", INK),
    Paint("#2c7350", "#17472f", WHITE, "/"),
    Paint("#eba3bd", "#a8526f", INK, "\\"),
    Paint("#6b4c9a", "#422b66", WHITE, "-"),
    Paint("#7fcfca", "#35847f", INK, "|"),
    Paint("#8f5130", "#5c2f17", WHITE, "-|"),
    Paint("#c3d160", "#788626", INK, "/\\"),
)
GIVEN = (
    Paint("#5783bb", "#315a8e", WHITE),
    Paint("#fbe9c2", "#c49a4c", INK),
    Paint("#86bfa0", "#3d805e", INK, "/"),
    Paint("#fbe2eb", "#c07f96", INK, "\\"),
    Paint("#b5a0d6", "#7a5ea6", INK, "-"),
    Paint("#daf3f1", "#5fa5a1", INK, "|"),
    Paint("#d4a589", "#9a6242", INK, "-|"),
    Paint("#eff4cd", "#98a44d", INK, "/\\"),
)
SEED = SEARCHED[0]
MOVE = Paint("#fffaf0", "#4b5560", INK)
UNPLAYABLE = Paint("#fbe3e0", MISTAKE, MISTAKE)
UNPLACED = Paint("#eceae4", MUTED, INK)
BLOCKED = Paint(WHITE, GUIDE, GUIDE)


def tint(number: int) -> Paint:
    """For one piece of a solid, where outlines alone are too little. Each step turns by the golden angle."""
    channels = hls_to_rgb((0.58 + 0.382 * number) % 1, (0.68, 0.8, 0.62)[number % 3], 0.48)
    fill = "#" + bytes(round(255 * channel) for channel in channels).hex()
    return Paint(fill, lit(fill, -0.45), INK)


def lit(colour: str, light: float) -> str:
    """From -1, which gives black, to 1, which gives white."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(one + light * (255 - one if light > 0 else one)) for one in channels).hex()
