"""The packing editor, in a browser."""

import json

import pytest
from commands import run_command
from editing import EVERY_SIGN, FLEET, accepted_links, downloaded, editor_for, instance_on, paste
from playwright.sync_api import expect
from samples import LAYOUT_109, packing

from gridproof.encodings.grid import cells_of, shifted
from gridproof.encodings.packing import Placement
from gridproof.pipeline.config import load_config, load_instance, packing_keys
from gridproof.pipeline.formats.answers import answer_text
from gridproof.reports.clues import Clues
from gridproof.reports.words import Words

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.slow]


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
    draw(page, "XXX.XXX", 0, 8)
    draw(page, "X", 3, 8)
    expect(messages).to_contain_text(["Not a piece"])
    assert page.input_value("#instance") == ""
    page.keyboard.press("Delete")
    draw(page, "XX/XX/X.")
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
        *(
            'rules={"row_counts":[1]}',
            'rules={"require":[{"cells":[[12,0]],"covered":1}]}',
            'rules={"points":[[1]]}',
        ),
        *('rules={"objective":"max-score"}', 'rules={"copies":[{}]}', 'rules={"require":[{"row":1}]}'),
    ]
    assert accepted_links(page, [*bad, "pieces=0-1"]) == ["pieces=0-1"]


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
    paste(page, f"Hello\r\nMy entry:\r\n{rows}\r\n\r\nRegards")
    expect(page.locator(".message")).to_have_text(
        "Solved! Every piece is in place and every rule is kept. r = 109."
    )
    page.click("#hand-in")
    assert page.input_value("#pasted").split() == list(LAYOUT_109)
    assert meters(page)[:2] == ["24/24", "109"]
    for text, reason in [("Hello!", "no layout"), ("QQ\nQQ", "no piece Q"), ('{"layout": 7', "not a result")]:
        assert reason in paste(page, text)
    assert meters(page)[:2] == ["24/24", "109"]


def test_pasted_copies_may_have_any_labels(visit):
    page = visit("editor.html")
    dominoes = packing(board="3x2", sets=1, pieces={"D": "XX"}, copies=3, contact="any")
    for text in (json.dumps({"instance": dominoes.describe()}), "aab\nccb"):
        assert not paste(page, text)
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
        assert not paste(page, text)
    expect(page.locator(".message")).to_contain_text("Solved!")


def test_a_result_file_brings_its_rules_and_marks_what_was_searched(visit, entries, tmp_path):
    page = visit("editor.html#size=5x5")
    (tmp_path / "result.json").write_text(json.dumps(entries["given"].result), encoding="utf-16")
    page.set_input_files("#file", tmp_path / "result.json")
    expect(page.locator(".piece.set-0, .piece.set-1")).to_have_count(8)
    expect(page.locator(".piece.required")).to_have_count(16)
    exported = instance_on(visit(page.evaluate("location.href"), on="phone"))
    assert exported.puzzle_hash == entries["given"].result["puzzle_hash"]


def test_the_editor_knows_every_key_of_a_packing(visit):
    known = visit("editor.html").evaluate("PackingQuestion.KEYS")
    assert packing_keys.KEYS.keys() - known == {"lattice", "sweep"}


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
    paste(page, json.dumps({"instance": instance.describe()}))
    expect(page.locator("#score")).to_have_text("9")
    expect(page.locator("#board .points text")).to_have_text(["−7", "5"])
    expect(page.locator("#board .count")).to_have_text(["3"])
    expect(page.locator("#rules")).to_contain_text("Score = −1 × pieces placed + 2 × points")
    expect(page.locator(".tray")).to_have_count(3)
    assert instance_on(page).puzzle == instance.puzzle


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"symmetry": "made-up"}, "does not understand this value of “symmetry”"),
        ({"require": [{"row": 0, "covered": 1, "made_up": 1}]}, "this value of “require”"),
        ({"lattice": "hexagonal"}, "only square cells"),
    ],
)
def test_a_rule_that_the_scripts_do_not_name_is_refused(visit, rules, reason):
    page = visit(f"editor.html#rules={json.dumps(rules)}&pieces=0I-0.1.2.3.4")
    expect(page.locator("#bad-link")).to_contain_text(reason)
    assert reason in paste(page, json.dumps({"instance": packing().describe() | rules, "layout": LAYOUT_109}))
    expect(page.locator(".piece")).to_have_count(0)


def test_a_whole_piece_does_not_swallow_the_cell_beside_it(visit, draw):
    shapes = {"Y": "XXXX/.X..", "P": "XX/XX/X.", "O": "XXX/XXX"}
    page = visit(editor_for({"board": "7x7", "sets": 1, "contact": "any", "pieces": shapes}))
    draw(page, "XXXX/.X..")
    draw(page, "X", 2, 1)
    expect(page.locator(".piece")).to_have_text(["Y", ""])
    draw(page, ".X/XX/XX", 2, 1)  # it is a P on the way
    expect(page.locator(".piece")).to_have_text(["Y", "O"])


def test_the_last_ship_is_drawn_with_no_mistake_on_the_way(visit, spot):
    page = visit(
        editor_for(
            FLEET | {"row_counts": None, "column_counts": None}, pieces="0B-0.1_0B-3.4_0C-12_0C-14_0C-16"
        )
    )
    messages = []
    for x in range(3):
        page.mouse.click(*spot(page, (x, 5)))
        messages.append(page.get_attribute(".message", "class"))
    assert messages == ["message fine unfinished", "message fine unfinished", "message good solved"]


def test_a_link_stands_alone_and_keeps_the_question(visit, entries):
    page = visit("editor.html#start=failed")
    page.select_option("#objective", "unique")
    link = page.input_value("#link")
    assert "start=" not in link
    instance = instance_on(visit(link, on="phone"))
    assert instance.puzzle.describe() == entries["failed"].instance.puzzle.describe() | {"objective": "count"}
    assert instance.settings.stop_after == 2


def test_a_record_opens_under_its_own_rules(visit):
    question = packing(board="3x1", sets=1, pieces={"I": "XXX"}, objective="max-pieces").puzzle.describe()
    page = visit("editor.html")
    paste(page, json.dumps({"format": 1, "question": question, "layout": ["III"]}))
    expect(page.locator(".message")).to_contain_text("Solved!")
    assert instance_on(page).puzzle.describe() == question


def test_an_instance_is_never_read_as_a_layout(visit):
    page = visit("editor.html#size=5x5&pieces=0I-0.1.2.3.4")
    saved, before = downloaded(page, "#save"), instance_on(page)
    page = visit("editor.html")
    page.set_input_files("#file", saved)
    expect(page.locator(".piece.required")).to_have_text(["I"])
    assert instance_on(page) == before
    by_hand = "puzzle: packing\nboard: 5x5\npieces: {A: XX}\ngiven: |\n  AA...\n  .....\n"
    assert "Open this one with gridproof edit" in paste(page, by_hand)
    assert "not a packing" in paste(page, "puzzle: crosses\nseed: |\n  XX\n  XX\n")


def test_copies_with_no_limit_and_points_under_a_letter_can_be_read(visit):
    keys = {"board": "2x1", "sets": 1, "pieces": {"W": "X"}, "copies": [1, "any"], "points": [[-12, 345]]}
    page = visit(editor_for(keys | {"objective": "max-score", "score": "points"}, pieces="0W-0_0W-1"))
    expect(page.locator("#piece-0W")).to_contain_text("2/1–∞")
    ink = """(texts) => texts.map((text) => {
        const {a: size, f: middle} = text.transform.baseVal.consolidate().matrix;
        return [middle - 40 * size, middle + 40 * size];
    })"""
    letters, points = (page.eval_on_selector_all(f"#board .{kind} text", ink) for kind in ("piece", "points"))
    assert max(bottom for _, bottom in points) < min(top for top, _ in letters)


def test_conditions_are_drawn_or_put_into_words_and_a_mistake_names_its_condition(visit, draw):
    corner = {"cells": [[0, 0]], "piece": "D", "covered": 0}
    require = [
        {"cells": [[1, 1], [2, 1], [1, 2], [2, 2]], "covered": 3},
        {"row": 3, "covered": [1, 2]},
        {"any": [corner, {"not": {"column": 0, "set": 1, "covered": [1, 4]}}]},
    ]
    keys = {
        "board": "4x4",
        "sets": 1,
        "pieces": "dominoes",
        "copies": 3,
        "contact": "any",
        "require": require,
    }
    page = visit("editor.html")
    paste(page, json.dumps(packing(**keys, text={"uk": "Ні", "en": "<b>Mind</b> the corner."}).describe()))
    assert instance_on(page).puzzle == packing(**keys).puzzle
    expect(page.locator("#own-text")).to_have_text("<b>Mind</b> the corner.")
    expect(page.locator("#board .count")).to_have_text(["3", "1–2"])
    expect(page.locator("#rules li").last).to_contain_text(
        "piece D does not cover (0, 0), or [it is not true"
    )
    draw(page, "XX")
    expect(page.locator(".message.wrong")).to_contain_text("Condition 3 is not met")
    page.keyboard.press("Delete")
    draw(page, "XX/XX", 1, 1)
    expect(page.locator(".message.wrong")).to_contain_text(
        "covers exactly 3 of the cells in the block from (1, 1) to (2, 2). Now: 4."
    )


def test_the_board_has_the_signs_of_the_printed_sheet(visit):
    keys = {"board": "6x6", "pieces": "tetrominoes", "require": EVERY_SIGN}
    page, clues = visit(editor_for(keys)), Clues(packing(**keys).puzzle)
    signs = page.eval_on_selector_all("#board .sign", "(signs) => signs.map((sign) => sign.classList[1])")
    assert {*signs, "set_counts"} == set(clues.kinds)
    assert len(signs) == len(clues.cells) + len(set(clues.numbers))
    expect(page.locator("#board .wanted")).to_have_text(["I"])
    rules = page.locator("#rules li").all_text_contents()
    assert {Words("en")(f"terms.{kind}") for kind in clues.kinds} <= set(rules)
    assert sum(rule.startswith("Condition") for rule in rules) == len(clues.others) == 2


def test_a_pasted_answer_of_another_size_does_not_change_the_puzzle(visit):
    page = visit(editor_for({"board": "XX/X.", "sets": 1, "pieces": "dominoes"}))
    assert "is 2×1, and the puzzle’s board is 2×2" in paste(page, "DD")
    page = visit("editor.html#start=cramped&unsolved&check")
    expect(page.locator("#pasted")).to_be_focused()
    assert "board is 9×9" in paste(page, "\n".join(LAYOUT_109))
