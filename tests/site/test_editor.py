"""The packing editor, in a browser."""

import json

import pytest
import yaml
from commands import run_command
from playwright.sync_api import expect
from samples import LAYOUT_109, packing

from gridproof.encodings.grid import cells_of, shifted
from gridproof.encodings.packing import Placement
from gridproof.pipeline.config import build_instance, load_config, load_instance, packing_keys
from gridproof.pipeline.formats.answers import answer_text

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture
def draw(spot):
    def click_cells(page, picture, x=0, y=0):
        for cell in sorted(shifted(cells_of(picture), x, y)):
            page.mouse.click(*spot(page, cell))

    return click_cells


def meters(page):
    return page.locator("#meters dd:visible").all_text_contents()


def test_each_kind_of_mistake_shows_at_once(visit, draw):
    page = visit("editor.html")
    messages = page.locator(".message")
    draw(page, "XX/XX/XX")
    expect(messages).to_contain_text(["Not a piece"])
    assert page.input_value("#instance") == ""
    draw(page, "X", 1, 2)
    expect(messages).to_have_text(["No mistakes."])

    draw(page, "XXXXX", 2, 2)
    expect(messages).to_have_text(["Same-colour contact: the pieces at (1, 1) and (2, 2) touch."])
    expect(page.locator(".piece.wrong")).to_have_count(2)
    page.keyboard.press("Delete")
    draw(page, "XXX/XX.", 5, 5)
    expect(messages).to_have_text(["A repeat: P is on the board more than once."])

    page.keyboard.press("Delete")
    page.click("#draw-1")
    draw(page, "XXX/XX.", 5, 5)
    expect(messages).to_have_text(["No mistakes."])
    assert meters(page)[:3] == ["2/24", "49", "134"]
    page.fill("#limit", "48")
    page.keyboard.press("Enter")
    expect(messages).to_have_text(["r is 49, above the limit of 48."])


def test_an_instances_own_rules_are_kept(visit):
    page = visit("editor.html#start=index&pieces=0I-0.1.2.3.4_1I-12.24.36.48.60")
    expect(page.locator(".message")).to_have_text(["The twins I do not face the same way."])
    page = visit("editor.html#start=failed&pieces=0N-1.2_1N-18.19_0Y-5.10.11")
    expect(page.locator(".message")).to_have_text(["No mistakes."])
    page = visit("editor.html#size=11x10")
    expect(page.locator(".message")).to_contain_text(["S is below zero"])


def test_a_result_opens_solved_and_can_be_taken_apart(visit, draw):
    page = visit("editor.html")
    assert meters(page) == ["0/24", "0", "144", "26", "26"]
    page.select_option("#start", "min-r")
    assert meters(page)[:3] == ["24/24", "109", "5"]
    expect(page.locator(".message")).to_contain_text(["Solved!"])
    page.click("#erase")
    draw(page, "X")
    assert meters(page)[:2] == ["23/24", "100"]
    page.click("#undo")
    assert meters(page)[:2] == ["24/24", "109"]
    page.click("#redo")
    assert meters(page)[:2] == ["23/24", "100"]


def test_one_drag_draws_a_piece_and_one_undo_takes_it_back(visit, spot):
    page = visit("editor.html")
    page.mouse.move(*spot(page, (2, 3)))
    page.mouse.down()
    page.mouse.move(*spot(page, (6, 3)))
    page.mouse.up()
    expect(page.locator(".piece")).to_have_text(["I"])
    page.keyboard.press("Control+z")
    expect(page.locator(".piece")).to_have_count(0)


def test_a_piece_is_placed_with_the_keyboard_alone(visit):
    page = visit("editor.html")
    page.focus("#piece-1I")
    for key in ("Enter", "r", "ArrowRight", "ArrowDown", "ArrowDown", "Space"):
        page.keyboard.press(key)
    assert page.input_value("#instance").count("\n  .i..........") == 5
    expect(page.locator("#spoken")).to_have_text("Cell 1, 2: I, Second set")


def test_a_piece_is_placed_by_touch(visit, spot):
    page = visit("editor.html", on="phone")
    page.tap("#piece-0X")
    page.touchscreen.tap(*spot(page, (1, 1)))
    expect(page.locator(".piece")).to_have_text(["X"])
    assert "given: |\n  .X..........\n  XXX........." in page.input_value("#instance")


def test_a_link_holds_the_position(visit, draw):
    page = visit("editor.html#size=13x12&limit=9")
    draw(page, "XX/XX/X.", 3, 3)
    link, instance = page.input_value("#link"), page.input_value("#instance")
    assert "board: 13x12" in instance
    assert "r_at_most: 9" in instance
    assert visit(link, on="phone").input_value("#instance") == instance


def test_a_bad_link_is_ignored_with_a_message(visit):
    page = visit("editor.html#pieces=%E0%A4%A")
    expect(page.locator("#bad-link")).to_be_visible()
    assert meters(page)[0] == "0/24"
    bad = [
        *("start=nobody", "start=__proto__", "size=999x999", "size=0x5", "size=-1x3", "limit=<b>"),
        *("pieces=0P-144", "pieces=0-1_1-1", "pieces=0-1.1", "pieces=2-1", "pieces=0Q-1", "pieces=0P-"),
        *("pieces=<img src=x>", "start=failed&pieces=0-12", "rules=5x", "rules=null", 'rules={"sets":9}'),
        *('rules={"seed_file":"x"}', 'rules={"board":["X","XX"]}', 'rules={"pieces":{"A":["."]}}'),
        *('rules={"given":["Q"]}', 'rules={"objective":"any\\nengine: sat"}'),
    ]
    is_accepted = "(links) => links.filter((link) => PackingLink.fromLink(new URLSearchParams(link)))"
    assert page.evaluate(is_accepted, [*bad, "pieces=0-1"]) == ["pieces=0-1"]


@pytest.mark.parametrize("name", ["given", "failed", "index"])
def test_an_untouched_puzzle_is_exported_as_the_same_question(visit, entries, tmp_path, name):
    page = visit(f"editor.html#start={name}&unsolved")
    page.select_option("#form", "entry")
    (tmp_path / "config.yaml").write_text("instances:\n" + page.input_value("#instance"))
    (instance,) = load_config(tmp_path / "config.yaml").instances.values()
    assert instance.puzzle_hash == entries[name].result["puzzle_hash"]


def test_the_real_command_finishes_an_exported_position(visit, draw, tmp_path):
    page = visit("editor.html#start=min-r")
    page.click("#erase")
    draw(page, "XX.XX")
    assert meters(page)[0] == "20/24"
    path = tmp_path / "position.yaml"
    path.write_text(page.input_value("#instance"))
    assert len(load_instance(path).puzzle.given) == 20
    result = json.loads(run_command("solve", path, "--engine", "sat", "--json").stdout)
    assert result["status"] == "optimal"
    assert result["value"] <= 109
    assert result["layout"][-1] == LAYOUT_109[-1]


def test_a_published_page_says_how_to_get_solve(visit):
    page = visit("editor.html")
    expect(page.locator("#how-to-solve")).to_contain_text("gridproof edit")
    expect(page.locator("#solve")).to_have_count(0)


def test_a_pasted_layout_is_found_among_other_words(visit):
    page = visit("editor.html#size=9x9")
    rows = "\r\n".join("> " + " ".join(row).replace("T", "Т") for row in LAYOUT_109)
    page.fill("#pasted", f"Hello\r\nMy entry:\r\n{rows}\r\n\r\nRegards")
    page.click("#open-pasted")
    expect(page.locator(".message")).to_contain_text("Solved!")
    assert meters(page)[:2] == ["24/24", "109"]
    for text, reason in [("Hello!", "no layout"), ("QQ\nQQ", "no piece Q"), ('{"layout": 7', "not a result")]:
        page.fill("#pasted", text)
        page.click("#open-pasted")
        expect(page.locator("#import-reason")).to_contain_text(reason)
    assert meters(page)[:2] == ["24/24", "109"]


def test_pasted_copies_may_have_any_labels(visit):
    page = visit("editor.html")
    dominoes = packing(board="3x2", sets=1, pieces={"D": "XX"}, copies=3, contact="any")
    for text in (json.dumps({"instance": dominoes.describe()}), "aab\nccb"):
        page.fill("#pasted", text)
        page.click("#open-pasted")
    expect(page.locator(".piece")).to_have_text(["D", "D", "D"])
    expect(page.locator(".message")).to_contain_text("Solved!")


def test_the_labels_that_solve_prints_can_be_pasted(visit):
    puzzle = packing(
        board="4x2", sets=[{"Dom": "XX"}, {"7": "X"}, {"7": "X"}], copies=2, contact="any"
    ).puzzle
    places = [("Dom", 0, "XX"), ("Dom", 0, "../XX"), ("7", 1, "..X"), ("7", 1, "...X")]
    places += [("7", 2, "./..X"), ("7", 2, "./...X")]
    answer = puzzle.answer_of(Placement(name, colour, cells_of(cells)) for name, colour, cells in places)
    page = visit("editor.html")
    for text in (json.dumps({"instance": puzzle.describe()}), answer_text(puzzle.describe(), answer)):
        page.fill("#pasted", text)
        page.click("#open-pasted")
    expect(page.locator(".message")).to_contain_text("Solved!")


def test_a_result_file_brings_its_rules_and_marks_what_was_searched(visit, entries, tmp_path):
    page = visit("editor.html#size=5x5")
    (tmp_path / "result.json").write_text(json.dumps(entries["given"].result), encoding="utf-16")
    page.set_input_files("#file", tmp_path / "result.json")
    expect(page.locator(".piece.set-0, .piece.set-1")).to_have_count(8)
    expect(page.locator(".piece.required")).to_have_count(16)
    exported = build_instance(
        yaml.safe_load(visit(page.evaluate("location.href"), on="phone").input_value("#instance"))
    )
    assert exported.puzzle_hash == entries["given"].result["puzzle_hash"]


def test_the_editor_knows_every_key_of_a_packing(visit):
    assert set(visit("editor.html").evaluate("PackingQuestion.KEYS")) == packing_keys.KEYS.keys()


def test_clues_and_scores_are_shown_and_exported_whole(visit):
    instance = packing(
        objective="max-score",
        board="4x2",
        sets=[{"Dom": "XX"}, {"N": "X"}, {"N": "X.X"}],
        copies=[{"Dom": [1, 2]}, {"N": "any"}, {}],
        given=[{"piece": "Dom", "set": 1, "cells": [[0, 0], [1, 0]]}],
        cover="..../X...",
        keep_empty="...X",
        empty="connected",
        row_counts=[3, None],
        score={"points": 2, "pieces": -1},
        points=[[5, 0, 0, 0], [0, 0, 0, -7]],
    )
    page = visit("editor.html")
    page.fill("#pasted", json.dumps({"instance": instance.describe()}))
    page.click("#open-pasted")
    expect(page.locator("#score")).to_have_text("9")
    expect(page.locator("#board .points text")).to_have_text(["5", "-7"])
    expect(page.locator("#board .count")).to_have_text(["3"])
    expect(page.locator("#rules")).to_contain_text("The score is -1 × pieces placed + 2 × points.")
    expect(page.locator(".tray")).to_have_count(3)
    expect(page.locator("#width")).to_be_hidden()
    assert build_instance(yaml.safe_load(page.input_value("#instance"))).puzzle == instance.puzzle
