"""The static site: what is known about each question, and the two puzzles to play."""

from gridproof.reports.site.build import build_site
from gridproof.reports.site.entry import Background, Entry

__all__ = ["Background", "Entry", "build_site"]
