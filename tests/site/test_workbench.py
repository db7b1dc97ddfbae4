"""`gridproof edit`: one real server, the real engines behind it, and a browser in front."""

import json
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from commands import PATIENCE, descendants, is_gone, press_ctrl_c, started, wait_for
from editing import FLEET, downloaded, editor_for, instance_on, paste, type_into
from playwright.sync_api import expect
from samples import LAYOUT_109, packing

from gridproof.encodings.grid import cells_of
from gridproof.pipeline.cli import main
from gridproof.pipeline.config import load_instance
from gridproof.pipeline.formats import limits
from gridproof.pipeline.records.best import add_record
from gridproof.pipeline.verify import check
from gridproof.pipeline.workbench.opening import read_opening
from gridproof.pipeline.workbench.solving import MOST_SEARCHES

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.slow]

SOLVED_WITHIN = {"timeout": PATIENCE * 1000}
STRIP = replace(packing(board="5x1", sets=1, pieces="I"), name="strip")
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


def only(letters):
    return "\n".join("".join(mark if mark.upper() in letters else "." for mark in row) for row in LAYOUT_109)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The running command, with its `address` and its `folder`."""
    folder = tmp_path_factory.mktemp("setter")
    add_record(folder / "records", STRIP, {"layout": ["IIIII"]}, {}, print)
    path = folder / "contest.yaml"
    path.write_text("{puzzle: packing, objective: min-r, board: 12x12, threads: 1, time_limit: 600}")
    with started("edit", path, "--records", folder / "records", "--port", 0, "--no-browser") as run:
        run.address, run.folder = run.stdout.readline().strip(), folder
        yield run


def ask(server, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(server.address).netloc, timeout=PATIENCE)
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    text = "" if response.status == 101 else response.read().decode(errors="replace")
    connection.close()
    return response.status, text


def outcome_of(page, button):
    page.click(button)
    expect(page.locator(button)).to_be_enabled(**SOLVED_WITHIN)
    return page.locator("#outcome")


def layout_on(page):
    """The pieces on the board as an answer, read from the page's link."""
    script = """() => {
        const {question, pieces} = PackingLink.fromLink(new URLSearchParams(location.hash.slice(1)));
        return PackingStock.placementsOf(PackingStock.named(question, pieces));
    }"""
    return {"placements": page.evaluate(script)}


def long_search(visit, server):
    """Improving on r = 109 from an empty board, which no machine settles in the time."""
    page = visit(server.address)
    paste(page, json.dumps({"layout": LAYOUT_109}))
    page.fill("#beam_width", "50")
    page.click("#solve")
    expect(page.locator("#outcome")).to_contain_text("Searching… r =", **SOLVED_WITHIN)
    return page


def test_drawn_pieces_are_completed_to_a_verified_layout(visit, spot, server):
    page = visit(server.address)
    expect(page.locator("#start :checked")).to_have_text("contest")
    paste(page, only("FILNTUVWZ"))
    for cell in sorted(cells_of(only("X").replace("x", ".").split())):
        page.mouse.click(*spot(page, cell))
    drawing = page.evaluate("location.href")
    expect(outcome_of(page, "#solve")).to_contain_text("Verified, and nothing is better.")

    verdict = check(load_instance(server.folder / "contest.yaml").puzzle.describe(), layout_on(page))
    assert verdict.valid
    assert verdict.value <= 109
    expect(page.locator("#outcome")).to_contain_text(f"r = {verdict.value}.")
    expect(page.locator("#figures")).to_contain_text(f"Lower bound{verdict.value}")
    expect(page.locator(".piece.given-0, .piece.given-1")).to_have_count(19)
    expect(page.locator(".piece.set-0, .piece.set-1")).to_have_count(5)
    page.click("#undo")
    assert page.evaluate("location.href") == drawing
    expect(page.locator("#outcome")).to_be_hidden()


def test_stop_keeps_the_best_layout(visit, server):
    page = long_search(visit, server)
    expect(page.locator("#layers tbody tr").first).to_be_visible(**SOLVED_WITHIN)
    page.click("#clear")
    expect(page.locator(".piece")).to_have_count(24)
    expect(page.locator(".message")).to_contain_text("A search is running")
    page.click("#stop")
    expect(page.locator("#remarks")).to_have_text("The run was interrupted.", **SOLVED_WITHIN)
    expect(page.locator(".message")).to_contain_text("Solved!")
    verdict = check(packing(objective="min-r").puzzle.describe(), layout_on(page))
    assert verdict.value <= 109
    expect(page.locator("#outcome")).to_have_text(
        f"r = {verdict.value}. Verified, but a better answer may exist."
    )
    wait_for(lambda: not descendants(server))


def test_a_third_search_is_refused_until_one_of_the_others_ends(visit, server):
    page = visit(server.address)
    start = """(instance) => new Promise((resolve) => {
        const socket = new WebSocket(`ws://${location.host}/solve`);
        (window.sockets ??= []).push(socket);
        socket.onopen = () => socket.send(JSON.stringify({instance}));
        socket.onmessage = ({data}) => resolve(data);
    })"""
    endless = packing(objective="min-r", engine="sat", threads=1, time_limit=600).describe()
    for _ in range(MOST_SEARCHES):
        assert "error" not in json.loads(page.evaluate(start, endless))
    running = set(psutil.Process(server.pid).children())
    page.select_option("#start", label="strip")
    expect(outcome_of(page, "#solve")).to_contain_text("2 searches are running already")
    assert set(psutil.Process(server.pid).children()) == running
    page.evaluate("sockets.forEach((socket) => socket.close())")
    wait_for(lambda: not descendants(server))
    expect(outcome_of(page, "#solve")).to_contain_text("Here is an answer.")


def test_leaving_the_page_ends_the_solver(visit, server):
    page = long_search(visit, server)
    solvers = descendants(server)
    assert solvers
    page.goto("about:blank")
    wait_for(lambda: all(map(is_gone, solvers)))


def test_a_failed_solve_shows_its_cause_and_keeps_the_drawing(visit, server):
    page = visit(f"{server.address}editor.html#pieces=0I-0.1.2.3.4")
    page.click("#solve")
    wait_for(lambda: descendants(server, "launcher"))[0].kill()
    expect(page.locator("#outcome")).to_contain_text("failed, and your drawing is kept: its process ended")
    expect(page.locator(".piece.given-0")).to_have_text(["I"])


def test_uniqueness_is_refuted_by_two_layouts_and_shown_by_a_count(visit, server):
    rules = packing(**FLEET).puzzle.describe()
    page = visit(server.address + editor_for(FLEET))
    expect(outcome_of(page, "#unique")).to_have_text("No, there are at least two solutions.")
    one = layout_on(page)
    page.click("#other")
    other = layout_on(page)
    assert one != other
    assert [check(rules, layout).valid for layout in (one, other)] == [True, True]

    page.click("#erase")
    page.focus("#board")
    x, y = next(piece for piece in other["placements"] if piece["piece"] == "A")["cells"][0]
    for key in [*["ArrowUp", "ArrowLeft"] * 6, *["ArrowRight"] * x, *["ArrowDown"] * y, "Space"]:
        page.keyboard.press(key)
    expect(outcome_of(page, "#unique")).to_have_text("Yes, the solution is unique.")
    page.select_option("#objective", "max-free-region")
    expect(page.locator("#outcome")).to_be_hidden()


def test_the_first_click_after_a_corrected_number_counts(visit, server):
    page = visit(f"{server.address}editor.html#pieces=0-0")
    type_into(page, "#time_limit", "soon")
    page.fill("#time_limit", "5")
    page.click("#solve", delay=30)
    expect(page.locator("#outcome")).to_contain_text("First finish your pieces")


def test_the_best_continuation_leaves_the_players_game(visit, server):
    page = visit(f"{server.address}game.html#seed=5.5_6.5_5.6_6.6&moves=4.5", on="phone")
    page.select_option("#objective", "min-crosses")
    expect(outcome_of(page, "#solve")).to_have_text("Crosses: 9. Verified, and nothing is better.")
    expect(page.locator("#meters dd")).to_have_text(["9", "5", "0"])
    expect(page.locator("#board .shown")).to_have_count(4)
    page.click("#back")
    expect(page.locator("#total")).to_have_text("5")


def test_saving_writes_the_instance_with_its_settings(visit, server):
    page = visit(f"{server.address}editor.html#size=13x12&limit=8&pieces=0I-0.1.2.3.4")
    page.fill("#time_limit", "soon")
    page.click("#save")
    expect(page.locator("#time_limit-reason")).to_contain_text("Type a number from 0.1")
    page.fill("#time_limit", "2,5")
    page.fill("#beam_width", "300")
    saved = downloaded(page, "#save")
    keys = {"board": "13x12", "r_at_most": 8, "given": "IIIII", "time_limit": 2.5, "beam_width": 300}
    assert load_instance(saved).describe() == packing(objective="min-r", threads=1, **keys).describe()


def test_a_puzzle_is_set_solved_made_unique_and_opened_again(visit, server):
    page = visit(f"{server.address}editor.html#size=6x6&mode=set")
    page.select_option("#sets", "1")
    page.select_option("#family", "tetrominoes")
    page.select_option("#set-contact", "corners")
    page.click("#wording summary")
    type_into(page, "#set-title", "Парк: 1")
    expect(outcome_of(page, "#choose")).to_contain_text("First put a solution on the board")
    expect(outcome_of(page, "#solve")).to_contain_text("Here is an answer.")
    expect(outcome_of(page, "#unique")).to_contain_text("at least two")
    layout = layout_on(page)
    page.select_option("[data-clues=counts]", "all")
    expect(outcome_of(page, "#choose")).to_contain_text("The solution is now unique.")
    expect(outcome_of(page, "#unique")).to_have_text("Yes, the solution is unique.")
    assert downloaded(page, "#sheet").read_bytes().startswith(b"%PDF")

    saved = downloaded(page, "#save")
    instance = load_instance(saved, "mine")
    assert (instance.title, instance.puzzle.given) == ("Парк: 1", ())
    assert check(instance.puzzle.describe(), layout).valid
    expect(visit(page.input_value("#link"), on="phone").locator(".count")).to_have_count(12)
    for address in (server.address, ""):
        page = visit(f"{address}editor.html")
        page.set_input_files("#file", saved)
        expect(page.locator("#own-title")).to_have_text("Парк: 1")
        assert instance_on(page).puzzle == instance.puzzle


def test_any_instance_file_opens_and_a_name_opens_no_other_puzzle(visit, server):
    page = visit(f"{server.address}editor.html#start=contest&pieces=0I-0.1.2.3.4")
    expect(page.locator("#bad-link")).to_contain_text("not on this page")
    assert not paste(page, "Puzzle: packing\nboard: 4X3\npieces: [L, P, P]\nrow_counts: [?, 1, 2]\n")
    expected = packing(board="4x3", pieces="L P P", row_counts=[None, 1, 2])
    assert instance_on(page).puzzle == expected.puzzle


def test_the_records_are_offered_each_under_its_own_rules(visit, server):
    page = visit(server.address)
    page.select_option("#start", label="strip")
    expect(page.locator(".message")).to_contain_text("Solved!")
    assert instance_on(visit(page.input_value("#link").removeprefix(server.address))).puzzle == STRIP.puzzle


def test_a_result_a_record_or_an_answer_is_opened_from_the_command_line(server, entries, tmp_path):
    (tmp_path / "result.json").write_text(json.dumps(entries["given"].result))
    (tmp_path / "entry.txt").write_text("\n".join(LAYOUT_109))
    for files, puzzle, layout in [
        ((tmp_path / "result.json", None), entries["given"].instance.puzzle, LAYOUT_109),
        ((server.folder / "records/strip.json", None), STRIP.puzzle, ["IIIII"]),
        (
            (server.folder / "contest.yaml", tmp_path / "entry.txt"),
            packing(objective="min-r").puzzle,
            LAYOUT_109,
        ),
    ]:
        opening = read_opening(*files, None)
        assert (opening.instance.puzzle, opening.answer["layout"]) == (puzzle, list(layout))


@pytest.mark.parametrize("path", ["/editor.html", "/solve", "/sheet"])
@pytest.mark.parametrize(
    "foreign",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example", "Origin": "http://127.0.0.1.elsewhere.example"},
    ],
)
def test_other_sites_and_host_names_are_refused(server, path, foreign):
    body = json.dumps({"instance": STRIP.describe()}) if path == "/sheet" else None
    own = {"Origin": server.address.rstrip("/")} | (HANDSHAKE if path == "/solve" else {})
    assert ask(server, path, body, **own)[0] in (101, 200)
    assert ask(server, path, body, **own | foreign)[0] == 403


def test_it_listens_on_loopback_only(server):
    listening = [c.laddr.ip for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]


@pytest.mark.parametrize("key", ["seed_file", "Seed_File"])
def test_no_request_can_name_a_file(server, tmp_path, key):
    (tmp_path / "seed.txt").write_text("XX")
    body = json.dumps({"instance": {"puzzle": "crosses", key: str(tmp_path / "seed.txt")}})
    assert ask(server, "/sheet", body) == (400, f"a page may not use the key '{key}'")
    assert ask(server, "/keys", json.dumps(json.loads(body)["instance"]))[0] == 400
    assert ask(server, f"/assets/../../..{tmp_path}/seed.txt")[0] == 404


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (json.dumps({"instance": {"puzzle": "packing", "board": "99x99"}}), 400, "too many cells"),
        (" " * (limits.INPUT_BYTES + 1), 413, "size"),
        ("[" * 100_000, 400, "not JSON"),
        ("[]", 400, "no `instance`"),
    ],
    ids=["board", "bytes", "depth", "form"],
)
def test_the_input_limits_apply(server, body, status, cause):
    answer = ask(server, "/sheet", body)
    assert answer[0] == status
    assert cause in answer[1]


def test_a_port_that_is_taken_is_bad_input(server, capsys):
    assert main(["edit", "--no-browser", "--port", str(urlsplit(server.address).port)]) == 2
    assert "cannot be used" in capsys.readouterr().err


def test_ctrl_c_ends_the_solver(visit):
    with started("edit", "--port", 0, "--no-browser") as server:
        server.address = server.stdout.readline().strip()
        page = long_search(visit, server)
        solvers = descendants(server)
        assert solvers
        press_ctrl_c(server)
        assert server.wait(PATIENCE) == 0
        assert "Traceback" not in server.stderr.read()
    wait_for(lambda: all(map(is_gone, solvers)))
    expect(page.locator(".piece")).to_have_count(24)
    expect(page.locator("#solve")).to_be_enabled()
