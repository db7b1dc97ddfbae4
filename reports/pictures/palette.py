"""The colours of the pictures, the charts and the site.

Blue against amber survives every common kind of colour blindness. Both blues are darker than both
ambers, and all four differ in lightness, so sets and given pieces can be told apart in grey print too.
"""

from typing import NamedTuple


class Paint(NamedTuple):
    fill: str
    outline: str
    text: str


INK = "#1f2933"
MUTED = "#5d6670"
WHITE = "#ffffff"
GRID = "#d8d4c9"
HOLE = "#cfcbc0"
FRAME = "#8d8a80"
FREE = "#dcefe1"
FREE_MARK = "#2f7a52"
MISTAKE = "#b3261e"
ROW_OF_THREE = "#f3bd5c"
ROW_OF_FOUR = "#eeb4ae"

SEARCHED = (Paint("#2b5a92", "#173a63", WHITE), Paint("#eeb04a", "#a9721a", INK))
GIVEN = (Paint("#7ba1d0", "#3f6a9f", "#0d1722"), Paint("#fbe9c2", "#c49a4c", INK))
SEED = SEARCHED[0]
MOVE = Paint("#fffaf0", "#4b5560", INK)
UNPLAYABLE = Paint("#fbe3e0", MISTAKE, MISTAKE)
UNPLACED = Paint("#eceae4", MUTED, INK)
