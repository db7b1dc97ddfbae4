"""The second count of packings, on any lattice. Read geometry, pieces, sweep and search, in that order."""
