"""The second program: plain searches that repeat an `exhaustive` claim, and share no code with the engines."""
