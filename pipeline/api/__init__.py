"""What `import gridproof` offers. docs/api.md has examples."""

from gridproof.pipeline.api.drawing import draw
from gridproof.pipeline.api.instances import build_instance, load_instance, places
from gridproof.pipeline.api.listing import solutions
from gridproof.pipeline.api.setting import minimal_givens
from gridproof.pipeline.api.solving import solve
from gridproof.pipeline.api.verifying import verify
from gridproof.pipeline.errors import GridproofError, InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.listing import UnfinishedError
from gridproof.pipeline.verify import Verdict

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
