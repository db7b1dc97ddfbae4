"""Judging files that may hold anything: contest entries, and all that a stored result claims."""

from gridproof.pipeline.audit.results import VERIFICATION_FILE, Audit, audit_result, hash_of

__all__ = ["VERIFICATION_FILE", "Audit", "audit_result", "hash_of"]
