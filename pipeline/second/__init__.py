"""The second program: plain searches that repeat a claim, and share no code with the engines.

It reads the question as plain data, as the verifier does. docs/methods/second-program.md explains it.
"""
