"""The loop that tightens the bounds: engines take turns on one ledger. `runner.solve` is the way in."""
