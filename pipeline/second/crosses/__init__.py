"""The second search for crosses."""
