"""The cross game, in a browser."""

import json

import pytest
from commands import run_command
from editing import accepted_links, instance_on, paste
from playwright.sync_api import expect
from samples import crosses

from gridproof.pipeline.config import load_instance

pytestmark = pytest.mark.xdist_group("browser")


def test_playing_the_tetrads_23_equals_the_best_known(visit, spot, entries):
    page = visit("game.html")
    expect(page.locator("#legal")).to_have_text("12")
    expect(page.locator(".known.most")).to_contain_text("Most crosses: 23Proved best. You need 19 more.")
    expect(page.locator(".known.fewest")).to_contain_text("9Not proved best.")
    for move in entries["tetrad"].result["moves"]:
        page.mouse.click(*spot(page, move))
    expect(page.locator(".message")).to_contain_text("no cross can be added. Crosses: 23.")
    expect(page.locator(".known.most")).to_contain_text("You have equalled it!")
    page.click("#undo")
    expect(page.locator("#total")).to_have_text("22")


def test_a_refused_cell_says_why(visit, spot):
    page = visit("game.html", on="phone")
    page.touchscreen.tap(*spot(page, (2, 0)))
    for cell, reason in [((0, 0), "already a cross"), ((3, 0), "a row of 4"), ((-3, -3), "not make a row")]:
        page.touchscreen.tap(*spot(page, cell))
        expect(page.locator(".message")).to_contain_text(reason)
    expect(page.locator("#total")).to_have_text("5")


def test_the_best_play_is_found_for_a_seed_in_another_place(visit):
    page = visit("game.html#seed=-5.3_-4.3_-5.4_-4.4")
    page.click(".known.most button")
    expect(page.locator("#total")).to_have_text("23")
    expect(visit(page.input_value("#link"), on="phone").locator("#total")).to_have_text("23")


def test_a_seed_drawn_by_keyboard_is_solved_by_the_real_command(visit, tmp_path):
    page = visit("game.html")
    page.focus("#board")
    for key in ("2", "Space", "1", "ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#known")).to_contain_text("no result for this seed")
    path = tmp_path / "position.yaml"
    path.write_text(page.input_value("#instance"))
    assert load_instance(path).puzzle.describe()["seed"] == [".X", "XX"]
    page.select_option("#objective", "order")
    path.write_text(page.input_value("#instance"))
    result = json.loads(run_command("solve", path, "--json").stdout)
    assert (result["status"], result["moves"]) == ("optimal", [[0, 1]])


def test_a_bad_link_is_ignored_with_a_message(visit):
    page = visit("game.html#moves=9.9")
    expect(page.locator("#bad-link")).to_be_visible()
    expect(page.locator("#total")).to_have_text("4")
    bad = ["start=nobody", "seed=0.0_0.0", "seed=0.0_9999.0", "seed=0.0_300.0", "seed=a.b", "moves=2.0_2.0"]
    bad += ['rules={"made_up":1}', 'rules={"symmetry":"made-up"}']
    assert accepted_links(page, [*bad, "moves=2.0", "seed="]) == ["moves=2.0", "seed="]


def test_a_shown_play_is_not_the_players_own(visit, spot):
    page = visit("game.html#moves=2.0_2.1")
    page.mouse.click(*spot(page, (2, 2)))
    page.click("#undo")
    page.click(".known.most button")
    expect(page.locator("#total")).to_have_text("23")
    expect(page.locator("#known")).not_to_contain_text("equalled")
    page.click("#back")
    expect(page.locator("#total")).to_have_text("6")
    expect(page.locator("#redo")).to_be_enabled()
    expect(visit("game.html#start=tetrad").locator("#known")).not_to_contain_text("equalled")


def test_on_a_phone_the_view_follows_the_play(visit, spot):
    page = visit("game.html#seed=0.0_1.0_30.0_30.1_31.0_31.1", on="phone")
    page.touchscreen.tap(*spot(page, (32, 0)))
    last_move = page.locator("#board .added").last
    expect(last_move).to_be_in_viewport(ratio=1)
    page.click("#undo")
    page.evaluate("document.querySelector('.workbench .scroll').scrollTo(0, 0)")
    page.click("#redo")
    expect(last_move).to_be_in_viewport(ratio=1)


def test_a_result_file_is_shown_in_the_game(visit, entries):
    page = visit("game.html#seed=0.0")
    paste(page, json.dumps(entries["tetrad"].result))
    expect(page.locator(".message")).to_contain_text("being shown, and your own game is kept. Crosses: 23.")


@pytest.mark.parametrize("name", ["fewest", "order"])
def test_an_instance_is_saved_with_its_own_question(visit, entries, name):
    page = visit(f"game.html#start={name}")
    page.reload()
    assert instance_on(page).puzzle == entries[name].instance.puzzle


def test_a_record_and_a_saved_instance_bring_their_own_rules(visit, spot):
    puzzle = crosses(objective="min-crosses", seed="X.X", symmetry="mirror").puzzle
    page = visit("game.html")
    paste(page, json.dumps({"question": puzzle.describe(), "moves": [[1, 0]]}))
    expect(page.locator("#total")).to_have_text("3")
    assert instance_on(page).puzzle == puzzle

    paste(page, "puzzle: crosses\nobjective: order\nfinal: |\n  XXO\n")
    for cell, message in [((-1, 0), "not one of the crosses to be added"), ((2, 0), "Solved!")]:
        page.mouse.click(*spot(page, cell))
        expect(page.locator(".message")).to_contain_text(message)
