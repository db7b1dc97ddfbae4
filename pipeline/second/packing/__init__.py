"""The second search for packings. Read rules, matrix, budgets, twins, tables and search, in that order."""
