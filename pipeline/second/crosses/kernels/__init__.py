"""The compiled part of the crosses search. Any edit in this folder compiles it again."""
