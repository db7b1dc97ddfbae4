"""Sample results, one site built from them, and one browser for the whole session."""

import os
import shutil
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright
from samples import LAYOUT_109, crosses, growth, packing
from site_pages import result

from gridproof.encodings.crosses.rules import answer_of
from gridproof.pipeline.config import Site, Sweep, build_instance
from gridproof.pipeline.config.topics import Topic
from gridproof.pipeline.instance import Published, Translated
from gridproof.pipeline.results.evidence import Evidence
from gridproof.reports.site import Background, Entry, build_site, downloads

TETRAD_23 = [
    *[(-1, 2), (-1, 1), (2, 0), (-1, 3), (3, -1), (-2, 2), (2, 2), (1, 2), (0, -1), (-3, 1)],
    *[(-3, 2), (-3, 0), (-1, -2), (2, 3), (-2, -1), (3, 2), (1, 4), (2, 4), (0, 3)],
]
TETRAD_TITLE = Translated.of({"en": "The tetrad", "uk": "Тетрада"})
TETRAD_9 = [(2, 1), (2, 2), (1, 2), (0, 2), (2, 0)]
MIRRORED_109 = [row[::-1] for row in LAYOUT_109]
GIVEN_109 = ["".join(mark if mark.upper() in "FILNPTUV" else "." for mark in row) for row in LAYOUT_109]
HOSTILE = '</script><script>window.injected = 1</script><img src=x> "$x^$" & Тетрада'
EXHAUSTIVE = Evidence("exhaustive", "search")
NO_PICTURES = {"svg": b"", "png": b""}
BROWSER_VARIABLE = "GRIDPROOF_CHROMIUM"


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def entries(tmp_path_factory):
    """By name, an entry for every kind of page."""
    folder = tmp_path_factory.mktemp("results")
    layouts = {"layout": LAYOUT_109}, {"layout": MIRRORED_109}
    layers = [{"pieces": n, "rated": 100 * n, "dead": 7 * n, "merged": n, "kept": 50} for n in (1, 2, 3)]
    estimate = {"value": 6.04e7, "low": 2e7, "high": 1.8e8, "confidence": 0.95, "samples": 9, "method": "m"}
    plays = answer_of(TETRAD_9), answer_of(TETRAD_23)
    census = [
        {"size": 9, "count": 4, "distinct": 1, "mirror": 4, "central": 4, "quarter": 4},
        {"size": 23, "count": 8, "distinct": 1, "mirror": 0, "central": 0, "quarter": 0},
    ]
    gallery = [
        {**answer_of(TETRAD_23), "size": 23, "symmetry": [], "count": 8},
        {**answer_of(TETRAD_9), "size": 9, "symmetry": ["mirror", "central", "quarter"], "count": 4},
    ]
    custom = packing(
        objective="any",
        board=".XXXX/XXXXX/XX.XX/XXXXX",
        pieces={"N": "XX", "Y": "XX/X."},
        contact="corners",
        turns="rotate",
        distances={"N": [0, 3]},
    )
    size = estimate | {"processor_seconds": 9e4, "positions_per_second": 671, "scan_order": "quadrants"}
    passes = [{"scan_order": "rows", "goal": None, "width": 50_000, "random_seed": 1, "pieces": 22}]
    block = [[3, 0], [0, 0], [3, 1], [3, 2], [2, 1], [1, 2], [0, 2], [1, 3], [1, 4], [2, 3]]
    results = {
        "min-r": result(packing(objective="min-r", keep=2), *layouts, layers=layers, command=HOSTILE),
        "given": result(packing(objective="max-r", given=GIVEN_109), layouts[0]),
        "estimated": result(packing(objective="count"), layouts[0], estimate=estimate),
        "twice": result(packing(objective="count", stop_after=2), *layouts),
        "index": result(packing(objective="any", same_orientation=True), passes=passes),
        "size": result(packing(objective="any", r_at_most=0), walk_estimate=size),
        "band": result(growth(shift=[0, 4], width=4, wraps=True), {"moves": block}),
        "strip": result(growth(shift=[1, 2], width=9), proof=Evidence("solver-claim", "sat")),
        "cramped": result(packing(board="9x9"), proof=Evidence("trivial", "counting"), reason="No room."),
        "failed": result(custom, error=HOSTILE, stopped_by="error"),
        "tetrad": result(crosses(objective="max-crosses"), answer_of(TETRAD_23), proof=EXHAUSTIVE),
        "fewest": result(crosses(objective="min-crosses"), answer_of(TETRAD_23)),
        "census": result(crosses(objective="count"), *plays, census=census, gallery=gallery),
        "order": result(crosses(objective="order", final="XXO.O"), proof=EXHAUSTIVE, unplayable=[[4, 0]]),
        "seeds-1": result(crosses(objective="max-crosses", seed="X"), answer_of([]), proof=EXHAUSTIVE),
    }
    presentation = {
        "min-r": {"title": HOSTILE, "published": Published(4, HOSTILE)},
        "tetrad": {"title": TETRAD_TITLE, "published": Published(23, "an article")},
        "seeds-1": {"title": "Small seeds: one cell", "sweep": "seeds"},
    }
    return {
        name: Entry(
            name,
            stored,
            folder,
            replace(build_instance(stored["instance"], name), **presentation.get(name, {})),
        )
        for name, stored in results.items()
    }


@pytest.fixture(scope="session")
def background():
    title = Translated.of({"en": "Open?", "uk": "Відкрите?"})
    topic = Topic("open", title, ("index", "size", "band", "strip", "not-run"), HOSTILE, headlines=("index",))
    question = crosses(objective="min-crosses").puzzle.describe()
    record = {"name": "nine", "question": question, "value": 9, "by": HOSTILE, "date": "2026-01-02"}
    return Background(
        Site(languages=("en", "uk", "ru"), topics=(topic,)),
        {"seeds": Sweep("Small seeds", None, ["seeds-1"])},
        [record | answer_of(TETRAD_9)],
    )


@pytest.fixture(scope="session")
def site(entries, background, tmp_path_factory):
    out = tmp_path_factory.mktemp("published") / "a sub path" / "site"
    draw = downloads.drawings

    def draw_a_few(question, answer, title, *others, **options):
        is_looked_at = title in (HOSTILE, *TETRAD_TITLE.versions.values())
        return draw(question, answer, title, *others, **options) if is_looked_at else NO_PICTURES

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(downloads, "drawings", draw_a_few)
        build_site(list(entries.values()), out, background)
    return out


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Builds a site with empty picture files, since drawing them takes most of a build's time."""
    monkeypatch.setattr(downloads, "drawings", lambda *_, **__: NO_PICTURES)

    def build(*entries, **background):
        build_site(entries, tmp_path / "site", Background(**background))
        return tmp_path / "site"

    return build


@pytest.fixture(scope="session")
def browser():
    names = [os.environ.get(BROWSER_VARIABLE, ""), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
        give_up(f"the site's browser tests need Chromium on PATH, or its path in {BROWSER_VARIABLE}")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def tabs(browser):
    """A wide window with a mouse and a phone with a touch screen. A new tab costs more than most tests."""
    return {
        "desk": browser.new_page(viewport={"width": 1280, "height": 1000}),
        "phone": browser.new_page(viewport={"width": 380, "height": 700}, has_touch=True),
    }


@pytest.fixture
def visit(tabs, site):
    """Opens a page from its file. Any console error, failed load or use of the network fails the test."""
    troubles, allowed = [], ["file:"]
    listeners = {
        "console": lambda message: message.type in ("error", "warning") and troubles.append(message.text),
        "pageerror": lambda error: troubles.append(str(error)),
        "request": lambda request: request.url.startswith(tuple(allowed)) or troubles.append(request.url),
    }

    def open_page(address, on="desk"):
        tab = tabs[on]
        if address.startswith("http://127.0.0.1:"):  # a server that the test has started
            allowed.append(f"http://{urlsplit(address).netloc}/")
        url = address if address.startswith(tuple(allowed)) else f"{site.as_uri()}/{address}"
        is_same_document = tab.url.partition("#")[0] == url.partition("#")[0]
        tab.goto(url)
        if is_same_document:
            tab.goto("about:blank")
            tab.goto(url)
        return tab

    for tab in tabs.values():
        for event, listener in listeners.items():
            tab.on(event, listener)
    yield open_page
    for tab in tabs.values():
        for event, listener in listeners.items():
            tab.remove_listener(event, listener)
    assert not troubles


@pytest.fixture(scope="session")
def spot():
    """Where a cell of the live board is on the screen, once the board is in view."""
    script = """([x, y]) => {
        const board = document.getElementById("board");
        board.scrollIntoView({block: "nearest"});
        const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(board.getScreenCTM());
        return [point.x, point.y];
    }"""
    return lambda page, cell: page.evaluate(script, list(cell))
