"""`solution: hidden`: no file of the site holds the answer, or lets a reader work it out."""

import gzip
import io
import json
import re
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect
from samples import LAYOUT_109, crosses, packing
from site_pages import Tags, contents, result, text_of

from gridproof.pipeline.config import Site, Sweep
from gridproof.pipeline.config.topics import Topic
from gridproof.pipeline.instance import Published
from gridproof.pipeline.results.evidence import Evidence
from gridproof.pipeline.workflow import publish
from gridproof.pipeline.workflow.project import Project
from gridproof.reports.pictures.inline import inline_svg
from gridproof.reports.puzzles import presentation_of
from gridproof.reports.site import Entry, downloads

CLONE = Path(__file__).parents[2]
EXHAUSTIVE = Evidence("exhaustive", "search")
STRIP = {"board": "7x1", "pieces": {"A": "XX"}}


def hidden(entry, **changes):
    return replace(entry, instance=replace(entry.instance, solution="hidden", **changes))


def entry_of(name, instance, *layouts, **notes):
    answers = [{"layout": layout.split("/")} for layout in layouts]
    return Entry(name, result(instance, *answers, **notes), Path(), instance)


def texts_in(site):
    """Every file without its white space, archives unpacked."""
    for path, content in contents(site).items():
        if path.name.endswith(".tar.gz"):
            with tarfile.open(fileobj=io.BytesIO(content)) as archive:
                content = b"".join(archive.extractfile(member).read() for member in archive)
        elif path.suffix == ".gz":
            content = gzip.decompress(content)
        yield path, re.sub(r"\s", "", content.decode(errors="replace"))


def traces_of(question, answer):
    """The forms in which a site writes an answer: as data, and as the marks of a picture."""
    board = presentation_of(question["puzzle"]).board
    bare, solved = (
        set(re.findall(r' d="([^"]{40,})"', inline_svg(board(question, one)))) for one in (None, answer)
    )
    written = answer.get("layout") or [json.dumps(answer["moves"])]
    return [[re.sub(r"\s", "", trace) for trace in form] for form in (written, solved - bare)]


def holds(text, form):
    """One or two marks may also be in a drawing of something else."""
    return sum(trace in text for trace in form) >= min(3, len(form))


@pytest.mark.parametrize("solution", ["shown", "hidden"])
def test_a_search_of_the_site_finds_its_answers_only_if_they_are_shown(tmp_path, monkeypatch, solution):
    """The answers are in a result, a kept run, records and a confirmation. Here a picture is its data."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(downloads, "drawings", lambda _, answer, *__: {"svg": json.dumps(answer).encode()})
    kept = [
        "tetrad-max",
        "pentomino-max-r",
        "central-max-r",
        "runs/max-r-descent",
        "confirmations/central-max-r",
    ]
    for name in kept:
        Path("records", name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CLONE / f"records/{name}.json", f"records/{name}.json")
    square = {"puzzle": "packing", "objective": "max-r", "board": "12x12", "pieces": "pentominoes"}
    instances = {
        "max-r-descent": square | {"published": 1267, "target": 1267},
        "central-max-r": square | {"symmetry": "central"},
        "tetrad": {"puzzle": "crosses", "seed": "XX/XX"},
    }
    site = {"questions": {"all": {"title": "All", "instances": list(instances), "answer": "It is 1267."}}}
    Path("config").mkdir()
    Path("config/config.yaml").write_text(
        json.dumps({"site": site, "defaults": {"solution": solution}, "instances": instances})
    )
    records = [json.loads(Path(f"records/{name}.json").read_text()) for name in kept[:3]]
    project = Project(Path())
    Path("results/tetrad").mkdir(parents=True)
    stored = result(project.instances["tetrad"], {"moves": records[0]["moves"]}, proof=EXHAUSTIVE)
    Path("results/tetrad/result.json").write_text(json.dumps(stored))
    publish.publish(project)

    files = dict(texts_in(publish.SITE))
    pages = {path: text for path, text in files.items() if path.suffix == ".html"}
    assert {f"{name}.html" for name in instances} <= {path.name for path in pages}
    secrets = [(files, traces_of(record["question"], record)) for record in (records[0], records[2])]
    secrets += [(pages, [["1267"]]), (pages, [["Crosses:23"]])]
    for searched, forms in secrets:
        found = {str(path) for path, text in searched.items() for form in forms if holds(text, form)}
        assert len(found) >= 2 if solution == "shown" else not found, found


def test_the_site_is_the_same_whatever_is_known_of_its_hidden_puzzles(entries, background, build):
    names = [
        "min-r",
        "given",
        "estimated",
        "twice",
        "cramped",
        "failed",
        "tetrad",
        "fewest",
        "census",
        "band",
    ]
    known = [hidden(entries[name], published=Published(109)) for name in names]
    known.append(hidden(entries["seeds-1"]))
    unknown = [replace(hidden(entry, published=None), result=None) for entry in known]
    topics = [Topic("all", "All", (*names, "seeds"), answer, picture="quadrants") for answer in ("109", None)]
    sweeps = [{"seeds": Sweep("Seeds", published, ["seeds-1"])} for published in (Published(1), None)]
    full = contents(build(*known, site=Site(topics=topics[:1]), sweeps=sweeps[0], records=background.records))
    assert full == contents(build(*unknown, site=Site(topics=topics[1:]), sweeps=sweeps[1]))
    assert Path("instances/cramped.html") in full


def test_nothing_is_inferred_from_a_hidden_result(entries, build):
    wider = Entry("wider", None, Path(), packing(board="13x12", objective="max-r"))
    assert (build(entries["min-r"], wider) / "instances/wider.html").exists()
    assert not (build(hidden(entries["min-r"]), wider) / "instances/wider.html").exists()


@pytest.mark.parametrize(
    ("keys", "layout", "proof", "is_left_out"),
    [
        ({"objective": "max-r"}, "AA.aa..", None, True),  # the same question
        ({"objective": "any"}, "AA...aa", None, True),
        ({"objective": "any"}, "AA..aa.", None, False),  # a worse answer
        ({"objective": "any", "board": "1x9"}, "./a/a/./././A/A/.", None, True),
        ({"objective": "any", "r_at_least": 10}, None, EXHAUSTIVE, True),  # so r is at most 9
        ({"objective": "any", "r_at_least": 11}, None, EXHAUSTIVE, False),
        ({"objective": "max-r", "board": "8x1"}, "AA....aa", EXHAUSTIVE, False),
    ],
)
def test_a_page_that_would_give_a_hidden_answer_away_is_left_out(build, keys, layout, proof, is_left_out):
    secret = hidden(entry_of("secret", packing(**STRIP, objective="max-r"), "AA...aa"))
    other = entry_of("other", packing(**STRIP | keys), *filter(None, [layout]), proof=proof)
    assert (build(secret, other) / "instances/other.html").exists() != is_left_out


def test_the_layout_that_a_hidden_puzzle_was_made_from_is_left_out_in_any_guise(build):
    given = [re.sub("[^IX]", ".", row) for row in LAYOUT_109]
    secret = hidden(entry_of("secret", packing(objective="count", stop_after=2, given=given)))
    source = entry_of("source", packing(), "/".join(row[::-1].swapcase() for row in LAYOUT_109))
    assert not (build(secret, source) / "instances/source.html").exists()


def test_a_turned_seed_and_a_census_give_a_hidden_play_away(build, entries):
    def grown(name, seed, *moves):
        instance = crosses(seed=seed)
        return Entry(name, result(instance, {"moves": list(moves)}), Path(), instance)

    secret, upright = hidden(grown("secret", "XX", [2, 0])), grown("upright", "X/X", [0, 2])
    site = build(secret, upright, hidden(entries["fewest"]), entries["census"], entries["seeds-1"])
    assert sorted(page.stem for page in site.glob("instances/*")) == ["fewest", "secret", "seeds-1"]


def test_the_author_is_told_what_is_left_out(tmp_path, monkeypatch, build):
    monkeypatch.chdir(tmp_path)
    strip = {"puzzle": "packing", "objective": "any", **STRIP}
    Path("config").mkdir()
    Path("config/config.yaml").write_text(
        json.dumps({"instances": {"a": strip | {"solution": "hidden"}, "b": strip}})
    )
    project = Project(Path())
    Path("results/b").mkdir(parents=True)
    Path("results/b/result.json").write_text(
        json.dumps(result(project.instances["b"], {"layout": ["AAaa..."]}))
    )
    publish.publish(project)
    assert publish.remarks() == ["The site leaves out what would give a hidden answer away: b."]


def test_a_club_s_site_speaks_only_of_its_own_puzzles(build):
    tiling = packing(board="3x2", pieces={"A": "XXX"}, copies=2, sets=1, contact="any", objective="any")
    entry = hidden(Entry("bars", None, Path(), tiling), text="Ten points.")
    site = build(entry, site=Site(intro="Round <one>."))
    assert "Round <one>. Read the rules. Puzzles to solve" in text_of(site / "index.html")
    assert "Ten points." in text_of(site / "instances/bars.html")
    for page in (site / "index.html", site / "rules.html", site / "instances/bars.html"):
        assert not re.search(
            "cross|pentomino|twin|growth|checked proof", text_of(page, ("<body", "</body>")), re.I
        )
        assert not any("game.html" in link for link in Tags(page).values("href"))


@pytest.mark.xdist_group("browser")
def test_a_reader_plays_a_hidden_puzzle_and_checks_an_answer(build, visit):
    site = build(hidden(entry_of("secret", packing(**STRIP, objective="max-r"), "AA...aa")))
    page = visit((site / "index.html").as_uri())
    page.click("#to-solve a")
    page.click("text=Check an answer >> nth=0")
    expect(page.locator("#placed")).to_contain_text("0")
    page.fill("#pasted", "AA..aa.")
    page.click("#open-pasted")
    expect(page.locator("#r")).to_have_text("4")
    expect(page.locator("#messages .message")).to_have_class(re.compile("solved"))
