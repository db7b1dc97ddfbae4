"""Finds the layout in an entry as people send it: a message, a CSV file or a workbook.

The file is seen as sheets of marks (`sheets`, `workbooks`), and each sheet through windows of the board's
size (`windows`). The likeliest are read as pieces (`marks`, `notations`, `cutting`). `finder` accepts one of
them only if no other differs from it, and if nothing outside it looks like a drawing (`strays`).
"""
