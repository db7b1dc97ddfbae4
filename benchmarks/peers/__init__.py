"""Other solvers, behind the interface of `gridproof.solve`."""
