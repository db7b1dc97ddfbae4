"""records/: the best answers known, and the runs that are too long to repeat. No engine reads it."""

from gridproof.pipeline.records.best import RecordRefusedError, add_record, load_records

__all__ = ["RecordRefusedError", "add_record", "load_records"]
