"""Periodic growth of crosses: its rules and its model."""
