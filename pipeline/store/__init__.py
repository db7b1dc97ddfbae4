"""All that is kept on disk: a run's folder, and records/. No engine reads the latter.

One rule holds for every file. Work on another question is set aside (aside.py), and work on the same
question is joined with what is there, so that the stronger stays (joining.py).
"""
