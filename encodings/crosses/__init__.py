"""The solitaire of crosses: its rules, its model, and the census of its complete positions."""
