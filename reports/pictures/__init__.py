"""Positions as drawings, made once and rendered as inline SVG or through matplotlib."""
