"""What is known about each question, from all the evidence. No engine reads it."""

from gridproof.reports.site.knowledge.facts import Fact, Source
from gridproof.reports.site.knowledge.inference import Knowledge, Known

__all__ = ["Fact", "Knowledge", "Known", "Source"]
