"""`gridproof edit`: one real server, the real engines behind it, and a browser in front."""

import json
import signal
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
import yaml
from commands import PATIENCE, descendants, is_gone, started, wait_for
from playwright.sync_api import expect
from samples import LAYOUT_109, packing

from gridproof.encodings.grid import cells_of
from gridproof.encodings.packing import Placement
from gridproof.pipeline.cli import main
from gridproof.pipeline.config import build_instance, load_instance
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.instance_text import instance_text
from gridproof.pipeline.verify import check
from gridproof.pipeline.workbench.links import USUAL_PORT, invitation

pytestmark = pytest.mark.xdist_group("browser")

SOLVED_WITHIN = {"timeout": PATIENCE * 1000}
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
FLEET = {
    "puzzle": "packing",
    "board": "6x6",
    "sets": 1,
    "pieces": {"A": "XXX", "B": "XX", "C": "X"},
    "copies": {"B": 2, "C": 3},
    "row_counts": [4, 0, 2, 1, 2, 1],
    "column_counts": [1, 0, 4, 0, 3, 2],
}


def only(letters):
    return "\n".join("".join(mark if mark.upper() in letters else "." for mark in row) for row in LAYOUT_109)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The running command, with its `address`."""
    path = tmp_path_factory.mktemp("setter") / "contest.yaml"
    path.write_text("{puzzle: packing, objective: min-r, board: 12x12, threads: 1, time_limit: 600}")
    with started("edit", path, "--port", 0, "--no-browser") as run:
        run.address = run.stdout.readline().strip()
        yield run


def ask(server, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(server.address).netloc, timeout=PATIENCE)
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    text = "" if response.status == 101 else response.read().decode()
    connection.close()
    return response.status, text


def paste(page, text):
    page.fill("#pasted", text)
    page.click("#open-pasted")
    expect(page.locator(".piece").first).to_be_visible()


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

    verdict = check(load_instance(server.args[4]).puzzle.describe(), layout_on(page))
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
    page.click("#stop")
    expect(page.locator("#remarks")).to_have_text("The run was interrupted.", **SOLVED_WITHIN)
    verdict = check(packing(objective="min-r").puzzle.describe(), layout_on(page))
    assert verdict.value <= 109
    expect(page.locator("#outcome")).to_have_text(
        f"r = {verdict.value}. Verified, but a better answer may exist."
    )
    wait_for(lambda: not descendants(server))


def test_leaving_the_page_ends_the_solver(visit, server):
    page = long_search(visit, server)
    solvers = descendants(server)
    assert solvers
    page.goto("about:blank")
    wait_for(lambda: all(map(is_gone, solvers)))


def test_a_failed_solve_shows_its_cause_and_keeps_the_drawing(visit, server):
    page = visit(f"{server.address}editor.html#pieces=0I-0.1.2.3.4")
    page.click("#solve")
    wait_for(lambda: descendants(server, "workbench.solver"))[0].kill()
    expect(page.locator("#outcome")).to_contain_text(
        "failed, and your drawing is kept: the solver's process ended"
    )
    expect(page.locator(".piece.given-0")).to_have_text(["I"])


def test_uniqueness_is_refuted_by_two_layouts_and_shown_by_a_count(visit, server):
    rules = build_instance(FLEET).puzzle.describe()
    page = visit(f"{server.address}editor.html")
    page.fill("#pasted", json.dumps({"instance": rules}))
    page.click("#open-pasted")
    expect(page.locator("#rules")).to_contain_text("how many cells of that row are covered")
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


def test_the_best_continuation_leaves_the_players_game(visit, server):
    page = visit(f"{server.address}game.html#seed=5.5_6.5_5.6_6.6&moves=4.5", on="phone")
    page.select_option("#goal", "min-crosses")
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
    with page.expect_download() as download:
        page.click("#save")
    keys = {"board": "13x12", "r_at_most": 8, "given": "IIIII", "time_limit": 2.5, "beam_width": 300}
    assert download.value.path().read_text() == instance_text(packing(objective="min-r", threads=1, **keys))


@pytest.mark.parametrize(
    "keys",
    [
        {"puzzle": "packing", "board": ".XXX/XXXX/XXXX/XXXX", "pieces": {"D": "XX"}, "given": ".DD"},
        {
            "puzzle": "packing",
            "board": "5x4",
            "sets": [{"Dom": "XX"}, {"Я7": "X.X"}, "I"],
            "objective": "any",
        },
        {"puzzle": "crosses", "seed": "..../.XX./.XX."},
    ],
)
def test_a_link_opens_the_answer_with_its_rules(visit, server, keys):
    puzzle = build_instance(keys).puzzle
    if puzzle.kind == "crosses":
        answer, placed = {"moves": [[3, 2], [3, 3]]}, ("#moves", "2")
    else:
        pieces = list(puzzle.given)
        for name, colour in sorted(puzzle.stock.keys() - {piece.key for piece in pieces}):
            covered = {cell for piece in pieces for cell in piece.cells}
            cells = max((c for c in puzzle.places(name, colour) if not c & covered), key=sorted)
            pieces.append(Placement(name, colour, cells))
        answer, placed = puzzle.answer_of(pieces), ("#placed", f"{len(pieces)}/{len(pieces)}")
    link = invitation(puzzle, {"answers": [answer]}).split()[-1]
    page = visit(link.replace(f"http://127.0.0.1:{USUAL_PORT}/", server.address))
    expect(page.locator(placed[0])).to_have_text(placed[1])
    if puzzle.kind == "packing":
        expect(page.locator(".message")).to_contain_text("Solved!")
        assert build_instance(yaml.safe_load(page.input_value("#instance"))).puzzle == puzzle


@pytest.mark.parametrize("path", ["/editor.html", "/solve", "/instance"])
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
    body = json.dumps({"instance": FLEET}) if path == "/instance" else None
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
    assert ask(server, "/instance", body) == (400, f"a page may not use the key '{key}'")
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
    answer = ask(server, "/instance", body)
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
        server.send_signal(signal.SIGINT)
        assert server.wait(PATIENCE) == 0
        assert "Traceback" not in server.stderr.read()
    wait_for(lambda: all(map(is_gone, solvers)))
    expect(page.locator("#outcome")).to_contain_text("does not answer")
    expect(page.locator(".piece")).to_have_count(24)
