"""What a packing may be asked for."""

from gridproof.encodings.puzzle import MAXIMISE, MINIMISE, Criterion

R, FREE_REGION, PIECES = "r", "free_region", "pieces"

# The first is the default.
OBJECTIVES = {
    "any": Criterion(),
    "min-r": Criterion(MINIMISE, R),
    "max-r": Criterion(MAXIMISE, R),
    "max-free-region": Criterion(MAXIMISE, FREE_REGION),
    "max-pieces": Criterion(MAXIMISE, PIECES, leaves_pieces_out=True),
    "count": Criterion(counts=True),
}
