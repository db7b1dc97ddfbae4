"""Ways to run gridproof other than a plain `solve`."""

import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from threading import Event
from typing import Any

from gridproof.pipeline import cli
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop import runner
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.storage import write_json

BEST_KNOWN_R = 4


def list_to_a_file(instance: Instance) -> dict[str, Any]:
    """`gridproof list --distinct`, as text."""
    with tempfile.TemporaryDirectory() as folder:
        question, listing = Path(folder, "instance.yaml"), Path(folder, "list.txt")
        write_json(question, instance.describe())
        with listing.open("w") as file, redirect_stdout(file):
            status = cli.main(["list", str(question), "--distinct"])
        if status:
            sys.exit(status)
        return {"stopped_by": "settled", "count_distinct": listing.read_text().count("\n\n")}


def watch_for_the_record(instance: Instance) -> dict[str, Any]:
    """The run is not told a target. It is only interrupted from outside once it has r = 4."""
    reached = Event()

    class Watcher(Progress):
        def show(self, ledger: Ledger) -> None:
            if ledger.best is not None and ledger.best <= BEST_KNOWN_R:
                reached.set()

    result = runner.solve(instance, runner.Options(progress=Watcher(), interrupted=reached))
    return result | {"stopped_by": "target"} if reached.is_set() else result
