"""What a result holds: its fields, and the kinds of evidence behind its bounds."""
