"""How a puzzle is solved: instances, engines, the bound loop, results and their checks."""
