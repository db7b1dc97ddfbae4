"""The compiled part of the cover search. Any edit in this folder compiles all of it again."""
