"""The static site: stored results to read, and the two puzzles to play."""

from gridproof.reports.site.build import build_site
from gridproof.reports.site.entry import Entry

__all__ = ["Entry", "build_site"]
