"""Reading a built site without a browser."""

import re
from html import unescape
from html.parser import HTMLParser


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
