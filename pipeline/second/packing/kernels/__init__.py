"""The compiled part of the packing search. Any edit in this folder compiles it again."""
