"""`gridproof edit`"""

import sys
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.console.terminal import say, show
from gridproof.pipeline.workbench.opening import read_opening
from gridproof.pipeline.workbench.server import USUAL_PORT, serve


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="an instance, a result or a record"
    )
    parser.add_argument(
        "answer", type=Path, nargs="?", metavar="ANSWER", help="an answer to put on the board"
    )
    parser.add_argument("--records", type=Path, default=Path("records"), metavar="DIR", help="another folder")
    parser.add_argument("--instance", metavar="NAME", help="which instance of a config")
    parser.add_argument("--port", type=int, metavar="N", help=f"by default {USUAL_PORT}; 0 is any free port")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def main(arguments: Namespace) -> int:
    opened = read_opening(arguments.file, arguments.answer, arguments.instance)
    serve(
        opened, arguments.records, arguments.port, partial(_announce, opens_browser=not arguments.no_browser)
    )
    return RAN


def _announce(address: str, *, opens_browser: bool) -> None:
    show(address)
    sys.stdout.flush()
    say("The editor is at this address until you press Ctrl-C.")
    if opens_browser:  # some browsers keep the caller waiting until they are closed
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
