"""A puzzle small enough to know by heart: two single cells in a row of six, as far apart as can be."""

from gridproof import build_instance

# By the distance between the twins.
LAYOUTS = {distance: {"layout": [("A" + "." * distance + "a").ljust(6, ".")]} for distance in range(5)}


def row(**keys):
    return build_instance(
        {"puzzle": "packing", "objective": "max-r", "board": "6x1", "pieces": {"A": "X"}} | keys
    )
