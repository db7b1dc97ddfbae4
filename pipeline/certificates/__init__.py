"""Certificates: writing them, and checking again that they show what a result claims."""

from gridproof.pipeline.certificates.findings import recheck
from gridproof.pipeline.certificates.names import files_of

__all__ = ["files_of", "recheck"]
