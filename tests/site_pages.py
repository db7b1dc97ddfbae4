"""Results to build a site from, and reading that site without a browser."""

import re
from html import unescape
from html.parser import HTMLParser

from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.result import result_of


def result(instance, *answers, proof=None, **notes):
    """A result made by the real ledger. `proof` shows that nothing beats the answers."""
    ledger = Ledger(instance, Clock(60))
    for answer in answers:
        ledger.offer(answer, "search")
    if proof:
        ledger.refute(ledger.best + ledger.sense if answers else None, proof)
    return result_of(ledger) | {"stopped_by": ledger.stopped_by or "time_limit"} | notes


class Tags(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.found = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))

    def values(self, *names):
        return [attributes[name] for _, attributes in self.found for name in names if name in attributes]


def text_of(path, between=("<main", "</main>")):
    part = path.read_text(encoding="utf-8").partition(between[0])[2].partition(between[1])[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", "<" + part)).split())


def row(site, name):
    return text_of(site / "index.html", (f'data-instance="{name}"', "</tr>"))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
