"""What the children of test_launcher.py do."""

import os
import subprocess
import sys
import time

from gridproof.pipeline.errors import InputError


def echo(parent, message):
    os.write(1, b"a solver's chatter\n")
    parent.send(message)
    return os.getpid()


def refuse(parent):
    raise InputError("no such board")


def crash(parent):
    os.write(2, b"out of luck\n")
    os._exit(7)


def save_when_stopped(parent, file):
    try:
        parent.send("working")
        while True:
            time.sleep(0.01)
    except KeyboardInterrupt:
        file.write_text("saved")


def start_a_busy_program(parent):
    program = subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"])
    parent.send(program.pid)
    program.wait()
