"""Certificates: writing them, and checking again that they show what a result claims."""

from gridproof.pipeline.certificates.checking import Checking
from gridproof.pipeline.certificates.findings import recheck
from gridproof.pipeline.certificates.names import certificate_files, files_of

__all__ = ["Checking", "certificate_files", "files_of", "recheck"]
