"""What a packing may be asked for, and the terms that a score adds up."""

from gridproof.encodings.puzzle import MAXIMISE, MINIMISE, Criterion

PIECES, COVERED, POINTS, PIECE_POINTS, ENCLOSED = "pieces", "covered", "points", "piece_points", "enclosed"
R, DISTANCE, TOUCHING, SHARED_EDGES = "r", "distance", "touching", "shared_edges"
TWIN_TERMS = (R, DISTANCE, TOUCHING, SHARED_EDGES)
TERMS = (PIECES, COVERED, POINTS, PIECE_POINTS, ENCLOSED, *TWIN_TERMS)

# An objective measures one term, or one of these two.
FREE_REGION, SCORE = "free_region", "score"

# The first is the default.
OBJECTIVES = {
    "any": Criterion(),
    "min-r": Criterion(MINIMISE, R),
    "max-r": Criterion(MAXIMISE, R),
    "max-free-region": Criterion(MAXIMISE, FREE_REGION),
    "max-enclosed": Criterion(MAXIMISE, ENCLOSED),
    "max-pieces": Criterion(MAXIMISE, PIECES, leaves_pieces_out=True),
    "min-pieces": Criterion(MINIMISE, PIECES, leaves_pieces_out=True),
    "count": Criterion(counts=True),
    "min-score": Criterion(MINIMISE, SCORE),
    "max-score": Criterion(MAXIMISE, SCORE),
}
