import io
import re

from loop.examples import LAYOUTS, row

from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.progress import Progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def five_seconds_of_progress(stream):
    ledger, progress = Ledger(row(), Clock(60)), Progress(stream)
    ledger.offer(LAYOUTS[2], "search")
    ledger.add_positions(1500)
    for _ in range(25):
        ledger.clock.started -= 0.2
        progress.show(ledger)
    return stream.getvalue()


def test_a_terminal_gets_one_line_redrawn():
    text = five_seconds_of_progress(Terminal())
    assert "\n" not in text
    assert text.count("value 4  bounds 4..16") == text.count("1,500 positions") == 25


def test_a_log_gets_a_plain_line_when_something_changed():
    text = five_seconds_of_progress(io.StringIO())
    assert text.count("\n") == 1
    assert "value 4" in text and "\r" not in text and "\x1b" not in text


def test_a_run_without_news_shows_its_goal_and_its_work_at_ever_longer_intervals(monkeypatch):
    stream = io.StringIO()
    ledger, progress = Ledger(row(), Clock(60)), Progress(stream)
    for second in range(30):
        if second == 25:
            ledger.offer(LAYOUTS[2], "sat")
        monkeypatch.setattr(Clock, "elapsed", second + 1)
        ledger.add_work("conflicts", 1000)
        progress.show(ledger)
    *silent, news = stream.getvalue().splitlines()
    assert [re.search(r"(\d+),000 conflicts", line)[1] for line in silent] == ["1", "6", "12", "24"]
    assert "seeking a first answer  bounds ?..16" in silent[-1] and "positions" not in silent[-1]
    assert "trying 5" in news and "26,000 conflicts" in news
