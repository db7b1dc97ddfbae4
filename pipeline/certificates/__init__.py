"""Certificates: writing them, and checking again that they show what a result claims."""

from gridproof.pipeline.certificates.names import certificate_files, files_of

__all__ = ["certificate_files", "files_of"]
