"""What the browser tests of the editor share: ways to put a puzzle on the page, and to read it back."""

import json
from urllib.parse import urlencode

import yaml
from samples import packing

from gridproof.pipeline.config import build_instance

FLEET = {
    "board": "6x6",
    "sets": 1,
    "pieces": {"A": "XXX", "B": "XX", "C": "X"},
    "copies": {"B": 2, "C": 3},
    "row_counts": [4, 0, 2, 1, 2, 1],
    "column_counts": [1, 0, 4, 0, 3, 2],
}
EVERY_SIGN = [  # for two sets of tetrominoes on 6x6; the last two need words
    {"cells": [[0, 0]], "covered": 1},
    {"cells": [[1, 0]], "covered": 0},
    {"cells": [[2, 0]], "covered": 1, "set": 2},
    {"cells": [[3, 0]], "covered": 0, "set": 1},
    {"cells": [[4, 0]], "covered": 1, "piece": "L", "set": 1},
    {"cells": [[5, 0]], "covered": 1, "piece": "T"},
    {"cells": "./XX/XX", "covered": 3},
    {"cells": "./...XXX/...X.X/...XXX", "covered": [2, 4]},
    {"cells": "./././././..XXX", "covered": 2, "set": 2},
    {"row": 1, "covered": 4},
    {"row": 1, "covered": 1, "set": 1},
    {"column": 2, "covered": 3, "set": 2},
    {"placed": {"piece": "I", "set": 2, "cells": [[0, 4], [1, 4], [2, 4], [3, 4]]}},
    {"row": 1, "covered": [3, 5]},
    {"cells": [[0, 5], [5, 5]], "covered": 1},
]


def editor_for(keys, **fields):
    """The editor's address for a packing with these keys."""
    return f"editor.html#{urlencode({'rules': json.dumps(packing(**keys).describe())} | fields)}"


def paste(page, text):
    """Returns why the page would not open the text, or nothing."""
    page.fill("#pasted", text)
    page.evaluate("document.getElementById('import-reason').textContent = '?'")
    page.click("#open-pasted")
    page.wait_for_function("() => document.getElementById('import-reason').textContent !== '?'")
    return page.text_content("#import-reason")


def type_into(page, selector, text):
    page.fill(selector, text)
    page.keyboard.press("Enter")


def instance_on(page):
    return build_instance(yaml.safe_load(page.input_value("#instance")))


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path()


def accepted_links(page, links):
    script = """(links) => links.filter((link) => {
        history.replaceState(null, "", `#${link}`);
        dispatchEvent(new HashChangeEvent("hashchange"));
        return document.getElementById("bad-link").hidden;
    })"""
    return page.evaluate(script, links)
