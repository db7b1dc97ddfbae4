"""The pages of results, in a browser."""

import re

import pytest
from playwright.sync_api import expect
from samples import packing
from site_pages import result

from gridproof.reports.site import Entry

pytestmark = pytest.mark.xdist_group("browser")


@pytest.mark.slow
def test_no_page_has_an_error_or_scrolls_sideways_on_a_phone(visit, site):
    # Ukrainian and Russian words are the longest; each of the two takes half of the instances.
    instances = sorted(page.name for page in (site / "instances").iterdir())
    pages = [f"{folder}{page.name}" for folder in ("", "uk/", "ru/") for page in site.glob("*.html")]
    pages += [f"{('uk', 'ru')[number % 2]}/instances/{name}" for number, name in enumerate(instances)]
    for address in pages:
        page = visit(address, on="phone")
        width, injected = page.evaluate("[document.documentElement.scrollWidth, window.injected]")
        assert (width, injected) == (380, None), address


def test_a_long_board_is_whole_on_a_desktop(build, visit, tmp_path):
    site = build(Entry("long", result(packing(board="44x3")), tmp_path))
    page = visit((site / "instances/long.html").as_uri())
    box, window = (
        page.locator("#board .scroll svg").bounding_box(),
        page.locator("#board .scroll").bounding_box(),
    )
    assert 44 * 20 < box["width"] <= window["width"]


def test_the_replay_shows_the_tetrads_23_with_each_row_of_three(visit, entries):
    page = visit("instances/tetrad.html")
    page.focus("#step")
    page.keyboard.press("Home")
    seen = """() => {
        const shown = (name) => [...document.querySelectorAll(name)].filter(
            (element) => getComputedStyle(element).visibility === "visible");
        return [shown(".move").length, shown(".row path").map((row) => row.getAttribute("d"))];
    }"""
    assert page.evaluate(seen) == [0, []]
    position = {(0, 0), (1, 0), (0, 1), (1, 1)}
    for number, move in enumerate(map(tuple, entries["tetrad"].result["moves"]), 1):
        page.keyboard.press("ArrowRight")
        position.add(move)
        moves_shown, (path,) = page.evaluate(seen)
        assert moves_shown == number
        for line in path.split("M")[1:]:
            x, y, u, v = (float(coordinate) - 0.5 for coordinate in line.split())
            assert max(abs(x - u), abs(y - v)) == 2
            assert move in {(x, y), ((x + u) / 2, (y + v) / 2), (u, v)} <= position
    expect(page.locator("#readout")).to_have_text("Move 19 of 19. Crosses: 23.")


def test_the_replay_plays_by_itself_and_stops_at_the_end(visit):
    page = visit("instances/tetrad.html")
    page.click("#back")
    expect(page.locator("#readout")).to_contain_text("Move 18")
    page.click("#play")
    expect(page.locator("#readout")).to_contain_text("Move 19", timeout=30_000)
    expect(page.locator("#play")).to_have_text("Replay")


@pytest.mark.parametrize("way", ["hover", "tap", "focus"])
def test_pointing_at_a_piece_shows_its_twin_and_their_distance(visit, way):
    page = visit("instances/min-r.html", on="phone" if way == "tap" else "desk")
    target = "#twins [data-letter=L] button" if way == "focus" else "#board .piece[data-letter=L] text"
    getattr(page.locator(target).first, way)()
    expect(page.locator("#readout")).to_have_text("Twins L: distance 7, which adds 49 to r.")
    expect(page.locator("#board .piece.shown")).to_have_text(["L", "L"])
    expect(page.locator("#board .walk.shown text")).to_have_count(7)


def test_the_language_switch_keeps_the_anchor(visit):
    page = visit("rules.html#evidence")
    page.click(".languages [lang=ru]")
    expect(page).to_have_url(re.compile(r"/ru/rules\.html#evidence$"))


def test_a_gallery_position_opens_and_replays(visit):
    page = visit("instances/census.html")
    page.click("#gallery a >> nth=1")
    page.click("#back")
    expect(page.locator("#readout")).to_have_text("Move 4 of 5. Crosses: 8.")
    page.click(".actions .primary")
    expect(page.locator("#total")).to_have_text("9")


def test_the_language_switch_keeps_the_page_and_the_position(visit):
    page = visit("game.html#start=tetrad")
    page.click(".languages [lang=uk]")
    expect(page.locator("#messages")).to_contain_text("Хрестиків: 23")
