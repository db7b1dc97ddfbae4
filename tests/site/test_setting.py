"""Setting a puzzle in the editor, on a published page. What needs the engines is in test_workbench.py."""

import pytest
from editing import FLEET, downloaded, editor_for, instance_on, type_into
from playwright.sync_api import expect
from samples import packing

pytestmark = pytest.mark.xdist_group("browser")


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def test_a_puzzle_is_set_with_the_mouse_and_opens_again_as_the_same(visit, spot):
    page = visit("editor.html#size=5x4")

    def stroke(start, end=None):
        page.mouse.move(*spot(page, start))
        page.mouse.down()
        page.mouse.move(*spot(page, end or start))
        page.mouse.up()

    page.click("#mode-set")
    stroke((3, 0), (4, 0))
    for tool, cell in [("cover", (0, 0)), ("cover", (1, 1)), ("keep_empty", (1, 1)), ("points", (2, 0))]:
        page.click(f"[data-tool={tool}]")
        stroke(cell)
    page.keyboard.type("-7\n12")
    stroke((5, 3))
    page.keyboard.type("2\n3\n")
    page.select_option("#family", "")
    for end in [(2, 2), (1, 2)]:
        stroke((0, 2), end)
        page.click("#add-shape")
    type_into(page, "#shapes li:last-child .name", "Dom")
    type_into(page, "#shapes li:last-child .copies", "1+")
    page.select_option("#which-set", "1")
    page.select_option("#family", "dominoes")
    page.select_option("#set-contact", "corners")
    page.select_option("#set-turns", "rotate")

    expected = packing(
        objective="max-score",
        board="XXX../XXXXX/XXXXX/XXXXX",
        sets=[{"A": "XXX", "Dom": "XX"}, "dominoes"],
        copies={"Dom": [1, "any"]},
        contact="corners",
        turns="rotate",
        cover="X",
        keep_empty="./.X",
        row_counts=[None, None, None, 2],
        column_counts=[3, None, None, None, None],
        score="points",
        points=[[0, 0, -7, 0, 0], [12, 0, 0, 0, 0], [0] * 5, [0] * 5],
    )
    assert instance_on(page).puzzle == expected.puzzle
    saved = downloaded(page, "#save")
    page = visit("editor.html")
    page.set_input_files("#file", saved)
    expect(page.locator("#objective")).to_have_value("max-score")
    assert instance_on(page).puzzle == expected.puzzle


def test_a_puzzle_is_set_with_the_keyboard_alone(visit):
    page = visit(editor_for({"board": "2x2", "sets": 1, "pieces": "dominoes"}, mode="set"))
    page.focus("#board")
    keys(page, "Space", "ArrowRight", "c", "Enter", "ArrowRight", "1", "Enter", "9", "Enter")
    expect(page.locator(".message")).to_contain_text("a whole number from 0 to 2")
    keys(page, "Escape", "ArrowUp")
    expect(page.locator("#spoken")).to_contain_text("Covered cells in row 0: 1")
    keys(page, "ArrowLeft", "s", "Space", "a")
    expected = {"board": ".X/XX", "pieces": {"A": "X", "D": "XX"}, "cover": ".X", "row_counts": [1, None]}
    assert instance_on(page).puzzle == packing(sets=1, **expected).puzzle


def test_a_puzzle_is_set_by_touch_and_its_link_hides_the_solution(visit, spot):
    page = visit(editor_for(FLEET, pieces="0A-2.3.4_0C-0"), on="phone")
    page.tap("#mode-set")
    page.tap("[data-tool=given]")
    page.touchscreen.tap(*spot(page, (0, 0)))
    page.touchscreen.tap(*spot(page, (6, 1)))
    expect(page.locator("#entry")).to_be_focused()
    page.keyboard.type("5")
    page.tap("[data-tool=cover]")
    expected = packing(**FLEET | {"row_counts": [4, 5, 2, 1, 2, 1], "given": "C"}).puzzle
    assert instance_on(page).puzzle == expected
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    shared = visit(page.input_value("#link"))
    expect(shared.locator(".piece")).to_have_text(["C"])
    assert instance_on(shared).puzzle == expected


def test_the_rest_of_a_puzzle_follows_a_change_and_undo_takes_it_back(visit):
    before = {
        "objective": "min-r",
        "board": "6x3",
        "r_at_most": 4,
        "row_counts": [1, 2, 3],
        "given": ".IIIII",
    }
    page = visit(editor_for(before, mode="set"))
    type_into(page, "#height", "2")
    type_into(page, "#width", "5")
    expect(page.locator(".message")).to_contain_text("no longer fit: 1")
    type_into(page, "#copies", "two")
    expect(page.locator("#shapes-reason")).to_contain_text("Type a number of copies")
    type_into(page, "#copies", "0 - 2")
    assert instance_on(page).puzzle == packing(board="5x2", copies=[0, 2], row_counts=[1, 2]).puzzle
    for _ in range(3):
        page.click("#undo")
    assert instance_on(page).puzzle == packing(**before).puzzle
