"""The 0/1 model that every puzzle is stated in, and its CNF and ILP back ends."""
