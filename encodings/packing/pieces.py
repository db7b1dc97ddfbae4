"""The standard pieces, as drawn: the drawing matters under `turns: rotate` and `turns: fixed`."""

from gridproof.encodings.grid import Shape, cells_of

PENTOMINOES: dict[str, Shape] = {
    "F": cells_of(".XX/XX./.X."),
    "I": cells_of("XXXXX"),
    "L": cells_of("XXXX/X..."),
    "N": cells_of("XX../.XXX"),
    "P": cells_of("XX/XX/X."),
    "T": cells_of("XXX/.X./.X."),
    "U": cells_of("X.X/XXX"),
    "V": cells_of("X../X../XXX"),
    "W": cells_of("X../XX./.XX"),
    "X": cells_of(".X./XXX/.X."),
    "Y": cells_of("XXXX/.X.."),
    "Z": cells_of("XX./.X./.XX"),
}

TETROMINOES: dict[str, Shape] = {
    "I": cells_of("XXXX"),
    "L": cells_of("XXX/X.."),
    "O": cells_of("XX/XX"),
    "S": cells_of("XX./.XX"),
    "T": cells_of("XXX/.X."),
}
