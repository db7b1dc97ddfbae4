"""The one way to start a process, the same on every system. Only `system.py` knows which one it is on."""
