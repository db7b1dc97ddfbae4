"""How results are shown. Reads stored results and never solves."""
