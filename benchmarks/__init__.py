"""Times gridproof beside its peers. docs/benchmarks.md explains the method."""
