"""The product's own errors."""


class GridproofError(Exception):
    """Anything that gridproof reports in words rather than with a traceback."""


class InputError(GridproofError):
    """Bad input. The message names the file, the instance, the key or cell, and the cause."""


class EngineError(GridproofError):
    """An engine crashed, or claimed something that the verifier or another engine contradicts."""
