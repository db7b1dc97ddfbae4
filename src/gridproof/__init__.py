"""gridproof settles grid puzzles. docs/api.md describes the names below."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gridproof.pipeline.api import (
        GridproofError,
        InputError,
        Instance,
        UnfinishedError,
        Verdict,
        build_instance,
        draw,
        load_instance,
        minimal_givens,
        places,
        solutions,
        solve,
        verify,
    )

# A clone on Windows has files in place of the links to the source folders, which an editable install needs.
if Path(__file__).with_name("encodings").is_file():
    __path__.append(str(Path(__file__).parents[2]))

__version__ = "0.2.0"
__all__ = [
    "GridproofError",
    "InputError",
    "Instance",
    "UnfinishedError",
    "Verdict",
    "build_instance",
    "draw",
    "load_instance",
    "minimal_givens",
    "places",
    "solutions",
    "solve",
    "verify",
]


def __getattr__(name: str) -> Any:
    """Load the API on first use, so that importing one module of the package does not import them all."""
    if name in __all__:
        return getattr(import_module("gridproof.pipeline.api"), name)
    raise AttributeError(f"module 'gridproof' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
