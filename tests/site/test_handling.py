"""How the editor takes a hand: typing, dragging, stray taps, and changes of mind."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.slow]

TOP_I = "editor.html#pieces=0I-0.1.2.3.4"


def address(page):
    return page.evaluate("location.href")


def pieces_in(page):
    return address(page).partition("pieces=")[2]


def centre_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def drag_by_touch(page, start, end):
    """Playwright itself can only tap."""
    screen = page.context.new_cdp_session(page)
    middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, points in [("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    screen.detach()


def test_a_typed_value_survives_a_click_on_the_board_or_the_tray(visit, spot):
    page = visit("editor.html")
    page.fill("#limit", "8")
    page.mouse.click(*spot(page, (3, 0)))
    assert address(page).endswith("#limit=8&pieces=0-3")
    page.fill("#limit", "15")
    page.click("#piece-1L")
    expect(page.locator("#piece-1L")).to_have_attribute("aria-pressed", "true")
    assert "limit=15" in address(page)


def test_stray_taps_on_a_phone_are_no_mistakes_and_hide_nothing(visit, spot):
    page = visit("editor.html", on="phone")
    for cell in [(1, 1), (2, 2), (3, 3)]:
        page.touchscreen.tap(*spot(page, cell))
    expect(page.locator(".message")).to_have_text(
        ["Keep drawing. The dashed cells are not a whole piece yet."]
    )
    expect(page.locator(".piece.wrong")).to_have_count(0)

    page = visit("editor.html#pieces=0I-0.12_0I-13.14_0I-27.28", on="phone")
    expect(page.locator(".message")).to_contain_text(["Other mistakes: 4."])
    board, message = (page.locator(part).bounding_box() for part in ("#board", ".message"))
    assert message["y"] >= board["y"] + board["height"]
    page.tap(".message")
    expect(page.locator(".piece")).to_have_count(3)


def test_shrinking_the_board_says_what_it_took_off(visit):
    page = visit(f"{TOP_I}_1I-11.23.35.47.59&mode=set")
    page.fill("#width", "11")
    page.keyboard.press("Enter")
    expect(page.locator(".message")).to_contain_text("no longer fit: 1. Undo brings them back.")
    page.click("#undo")
    expect(page.locator(".piece")).to_have_count(2)
    expect(page.locator("#width")).to_have_value("12")


def test_skipping_to_the_content_keeps_the_position_in_the_address(visit):
    page = visit(TOP_I)
    page.locator(".skip").press("Enter")
    expect(page.locator("#content")).to_be_focused()
    assert address(page).endswith(TOP_I)


def test_a_press_that_changes_nothing_keeps_redo(visit, spot):
    page = visit("editor.html")
    page.mouse.click(*spot(page, (0, 0)))
    page.click("#undo")
    page.click("#erase")
    page.mouse.click(*spot(page, (5, 5)))
    page.keyboard.press("Delete")
    page.click("#clear")
    expect(page.locator("#undo")).to_be_disabled()
    page.click("#redo")
    assert pieces_in(page) == "0-0"


@pytest.mark.parametrize(("screen", "move"), [("desk", drag), ("phone", drag_by_touch)])
def test_pieces_are_dragged_on_the_board_and_from_the_tray(visit, spot, screen, move):
    page = visit(TOP_I, on=screen)
    move(page, spot(page, (0, 0)), spot(page, (2, 3)))
    assert pieces_in(page) == "0I-38.39.40.41.42"
    page.locator("#piece-1X").scroll_into_view_if_needed()
    target = spot(page, (1, 10))
    move(page, centre_of(page, "#piece-1X"), target)
    assert pieces_in(page) == "0I-38.39.40.41.42_1X-109.120.121.122.133"
    move(page, spot(page, (2, 3)), centre_of(page, "#messages"))
    assert pieces_in(page).startswith("0I-38.39.40.41.42_")


def test_a_double_click_breaks_no_piece(visit, spot):
    page = visit(TOP_I)
    page.mouse.dblclick(*spot(page, (2, 0)))
    assert address(page).endswith(TOP_I)
    page.click("#piece-1X")
    page.mouse.dblclick(*spot(page, (5, 5)))
    expect(page.locator(".piece")).to_have_text(["I", "X"])


def test_escape_puts_a_piece_back(visit, spot):
    page = visit(TOP_I)
    page.mouse.click(*spot(page, (2, 0)))
    expect(page.locator(".piece.lifted")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".piece.lifted")).to_have_count(0)
    page.click("#piece-0X")
    page.keyboard.press("Escape")
    page.mouse.click(*spot(page, (5, 5)))
    assert pieces_in(page) == "0I-0.1.2.3.4_0-65"


def test_the_board_shows_the_coordinates_that_messages_quote(visit):
    page = visit("editor.html#size=6x3&pieces=0I-0.1.2.3.4_0I-11.17")
    expect(page.locator(".message")).to_contain_text("(5, 1)")
    expect(page.locator(".coordinates text")).to_have_text(list("012345012"))


def test_a_wrong_number_stays_with_its_reason(visit):
    page = visit("editor.html#size=100x4&limit=8&mode=set")
    before = address(page)
    for field, typed, reason in [
        ("limit", "-3", "a whole number from 0"),
        ("limit", "ten", "a whole number from 0"),
        ("height", "100", "at most 4,096 cells"),
        ("width", "0", "from 1 to 256"),
    ]:
        page.fill(f"#{field}", typed)
        page.keyboard.press("Enter")
        expect(page.locator(f"#{field}-reason")).to_contain_text(reason)
        expect(page.locator(f"#{field}")).to_have_value(typed)
    assert address(page) == before


def test_only_runs_with_a_layout_are_offered_as_starts(visit):
    offered = visit("editor.html").eval_on_selector_all("#start :enabled", "(all) => all.map((o) => o.value)")
    assert {"", "min-r", "given"} <= set(offered)
    assert not {"index", "size", "cramped", "failed"} & set(offered)
