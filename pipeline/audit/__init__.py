"""Judging files that may hold anything: contest entries, and all that a stored result claims."""
