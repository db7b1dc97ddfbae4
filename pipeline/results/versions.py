"""Which code made a result."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

import gridproof.pipeline

# Raise this with any change to the clauses that a puzzle and a query give.
ENCODING_VERSION = 2
LIBRARIES = ("numba", "python-sat", "pindakaas", "pulp", "highspy")
SOLVING_CODE = ("encodings", "pipeline")


@cache
def versions() -> dict[str, object]:
    own = {"gridproof": gridproof.__version__, "source": _source_digest(), "encoding": ENCODING_VERSION}
    return {"python": platform.python_version(), **own, **{name: version(name) for name in LIBRARIES}}


@cache
def formula_version() -> str:
    """A formula can be rebuilt only by the version that made it. pindakaas writes the adders' clauses."""
    return f"{ENCODING_VERSION}, pindakaas {version('pindakaas')}"


def _source_digest() -> str:
    """The same on every system, whatever its line ends."""
    package, digest = Path(gridproof.pipeline.__file__).parents[1], hashlib.sha256()
    for folder in SOLVING_CODE:
        for path in sorted((package / folder).rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
