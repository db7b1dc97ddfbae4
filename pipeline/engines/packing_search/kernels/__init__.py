"""The compiled half of the packing search. Nothing here allocates or touches a Python object."""
