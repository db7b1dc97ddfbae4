"""Judging files that may hold anything: contest entries, and all that a stored result claims."""

from gridproof.pipeline.audit.results import Audit, audit_result, hash_of

__all__ = ["Audit", "audit_result", "hash_of"]
