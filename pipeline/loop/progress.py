"""What a run says on standard error: one live line on a terminal, a few plain lines elsewhere."""

import math
import shutil
from decimal import Decimal
from typing import TextIO

from gridproof.pipeline.loop.ledger import Ledger

REDRAW_SECONDS = 0.1
QUIET_AFTER_CHANGE = 1.0
# With no news, a plain line comes each time that the run's age has doubled, within these seconds.
SHORTEST_SILENCE, LONGEST_SILENCE = 5.0, 60.0
LARGEST_IN_FULL = 10**15
ERASE_LINE = "\r\x1b[K"


class Progress:
    """With no stream it says nothing."""

    def __init__(self, stream: TextIO | None = None, *, may_redraw: bool = True) -> None:
        self.stream = stream
        self.is_compiling = False
        self._is_live = may_redraw and stream is not None and stream.isatty()
        self._shown_at = -math.inf if self._is_live else 0.0
        self._shown_changes = 0
        self._shown_notes: set[str] = set()

    def show_notes(self, ledger: Ledger) -> None:
        for note in ledger.notes.get("notes", []):
            if note not in self._shown_notes:
                self._shown_notes.add(note)
                self.say(f"{ledger.instance.name}: {note}")

    def show(self, ledger: Ledger) -> None:
        self.show_notes(ledger)
        since = ledger.clock.elapsed - self._shown_at
        if self._is_live and since >= REDRAW_SECONDS:
            self._write(
                ERASE_LINE + status_line(ledger, self.is_compiling)[: shutil.get_terminal_size().columns - 1]
            )
        elif since >= self._silence(ledger):
            self.say(f"{ledger.instance.name}: {status_line(ledger, self.is_compiling)}")
        else:
            return
        self._shown_at, self._shown_changes = ledger.clock.elapsed, len(ledger.history)

    def say(self, message: str) -> None:
        self.clear()
        self._write(message + "\n")

    def clear(self) -> None:
        if self._is_live:
            self._write(ERASE_LINE)

    def _silence(self, ledger: Ledger) -> float:
        if len(ledger.history) > self._shown_changes:
            return QUIET_AFTER_CHANGE
        return min(max(SHORTEST_SILENCE, self._shown_at), LONGEST_SILENCE)

    def _write(self, text: str) -> None:
        if self.stream is None:
            return
        try:
            self.stream.write(text)
            self.stream.flush()
        except OSError:  # a closed terminal or a full log must not end the run
            self.stream = None


def status_line(ledger: Ledger, is_compiling: bool = False) -> str:
    """What matters most comes first, since a narrow terminal cuts the line."""
    activity = ["checking the proof"] if ledger.certifying else ["compiling"] if is_compiling else []
    work = {"positions": ledger.positions, **ledger.work}
    amounts = [f"{n:,} {unit.removesuffix('s') if n == 1 else unit}" for unit, n in work.items() if n]
    return "  ".join([*_state(ledger), f"{ledger.clock.elapsed:.1f} s", *activity, *amounts])


def _state(ledger: Ledger) -> list[str]:
    if ledger.is_count:
        return [f"found {Decimal(ledger.found):{',' if ledger.found < LARGEST_IN_FULL else '.3e'}}"]
    if not ledger.sense:
        return ["found" if ledger.kept else "no answer yet"]
    sides = {ledger.answer_side: ledger.best, ledger.bound_side: ledger.bound}
    lower, upper = ("?" if sides[side] is None else sides[side] for side in ("lower", "upper"))
    bounds = f"bounds {lower}..{upper}"
    if ledger.best is None:
        return ["seeking a first answer", bounds]
    goal = [] if ledger.goal is None or ledger.stopped_by else [f"trying {ledger.goal}"]
    return [f"value {ledger.best}", bounds, *goal]
