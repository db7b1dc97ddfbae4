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

import gridproof
from gridproof.pipeline.config import Site, Sweep
from gridproof.pipeline.config.topics import Topic
from gridproof.pipeline.formats.answers import answer_text
from gridproof.pipeline.instance import Published
from gridproof.pipeline.results.evidence import Evidence
from gridproof.pipeline.results.fields import answer_in
from gridproof.pipeline.storage import write_json
from gridproof.pipeline.workflow import publish
from gridproof.pipeline.workflow.project import Project
from gridproof.pipeline.workflow.stages import Pictures, SmallModels, Verification
from gridproof.reports.draw import drawings
from gridproof.reports.pictures.inline import inline_svg
from gridproof.reports.puzzles import presentation_of
from gridproof.reports.site import Entry, downloads
from gridproof.reports.site.recheck import SOURCE_ARCHIVE
from gridproof.reports.words import Words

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
        yield path, squeezed(content.decode(errors="replace"))


def squeezed(text):
    return re.sub(r"\s", "", text)


def svg_marks(svg):
    return set(map(squeezed, re.findall(r' d="([^"]{40,})"', svg)))


def marks_on_a_page(question, answer):
    board = presentation_of(question["puzzle"]).board
    return svg_marks(inline_svg(board(question, answer))) - svg_marks(inline_svg(board(question, None)))


def traces_of(question, answer):
    """The forms in which a site writes an answer: as data, and as the marks of a picture."""
    written = answer.get("layout") or [json.dumps(answer["moves"])]
    return [list(map(squeezed, written)), marks_on_a_page(question, answer)]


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


PRIZE, TALLY = 7_919 * 113, 7_654_321
PIECES = {"puzzle": "packing", "sets": 1, "contact": "any", "objective": "any", "engine": "sat"}
SCOPE = PIECES | {"board": "7x7", "pieces": "tetrominoes", "contact": "none"}
SCORED = PIECES | {
    "board": "6x5",
    "pieces": "L N P U",
    "objective": "max-score",
    "score": {"points": 7_919},
}
ROUND = {
    "scope": SCOPE | {"require": [{"cells": [[1, 1], [2, 1], [1, 2], [2, 2]], "covered": 3}]},
    "scored": SCORED | {"points": [[100, 13, 0, 0, 0, 0], *[[0] * 6] * 4]},
    "soma": PIECES | {"board": "3x3x3", "pieces": "soma"},
    "hexes": PIECES | {"board": "6x4", "pieces": "trihexes"},
    "tally": {"puzzle": "packing", "objective": "count", "board": "9x9", "pieces": "L P T"},
}
BESIDES = {
    "unclued": SCOPE,  # it starts from the answer of `scope`
    "wider": ROUND["tally"] | {"board": "10x9"},  # never run: it has only the lower bound from `tally`
    "bystander": PIECES | {"board": "4x1", "pieces": {"A": "XX"}, "copies": 2},
}


def configured(solution):
    instances = {name: keys | {"solution": solution} for name, keys in ROUND.items()} | BESIDES
    topic = {"title": "All", "instances": list(instances), "answer": f"The prize is {PRIZE}."}
    site = {"languages": ["en", "uk"], "questions": {"all": topic}}
    Path("config").mkdir(exist_ok=True)
    Path("config/config.yaml").write_text(json.dumps({"site": site, "instances": instances}))
    return Project(Path())


def worked(project):
    """All that the workflow stores for these instances. Returns their results."""
    results = {}
    for name in (*ROUND, "unclued", "bystander"):
        instance = project.instances[name]
        if name == "tally":
            counted = dict.fromkeys(("count", "found", "lower", "upper"), TALLY) | {"status": "optimal"}
            evidence = dict.fromkeys(("lower", "upper"), EXHAUSTIVE.describe())
            layout = answer_in(gridproof.solve(packing(**ROUND[name] | {"objective": "any"}), engine="sat"))
            results[name] = result(instance, layout, evidence=evidence, stopped_by="settled", **counted)
            Path("results/tally").mkdir()
            write_json(Path("results/tally/result.json"), results[name])
        else:
            start = answer_in(results["scope"]) if name == "unclued" else None
            results[name] = gridproof.solve(instance, out=f"results/{name}", start_from=start)
        for stage in (SmallModels(instance), Verification(instance), Pictures(instance, "en")):
            stage.run()
    return results


@pytest.mark.slow
def test_a_round_that_was_shown_and_is_then_hidden_leaves_no_trace(tmp_path, monkeypatch):
    """With real runs, proofs, models and pictures. The shown site is the control for every search."""
    monkeypatch.chdir(tmp_path)
    project = configured("shown")
    results = worked(project)
    publish.publish(project)
    shown = contents(publish.SITE)
    figures = [f"{number:,}".replace(",", mark) for number in (PRIZE, TALLY) for mark in ("", ",")]
    forms = {figure: [figure] for figure in figures}
    for name in ("scope", "scored", "soma", "hexes"):
        question, answer = project.instances[name].puzzle.describe(), answer_in(results[name])
        bare, solved = (
            svg_marks(drawings(question, one, name, ["svg"], Words("en"))["svg"].decode())
            for one in (None, answer)
        )
        forms[name, "text"] = [squeezed(answer_text(question, answer))]
        forms[name, "data"] = [squeezed(json.dumps(answer["layout"]))]
        forms[name, "page"] = marks_on_a_page(question, answer)
        forms[name, "picture"] = solved - bare

    def search():
        files = dict(texts_in(publish.SITE))
        return {
            key: {path for path, text in files.items() if holds(text, form)} for key, form in forms.items()
        }

    found = search()
    assert all(found.values()), [key for key in found if not found[key]]
    assert {Path("instances/wider.html"), Path("files/unclued/answer.txt")} <= set().union(*found.values())
    assert {path.name for path in shown} >= {"answer.png", "bounds.svg", "model.cnf.gz", SOURCE_ARCHIVE}

    publish.publish(configured("hidden"))
    hidden_site = contents(publish.SITE)
    assert {key: paths for key, paths in search().items() if paths} == {}
    assert {path.stem for path in publish.SITE.glob("instances/*")} == {*ROUND, "bystander"}
    assert sorted(path.name for path in Path("results").glob("*site*") if path.is_dir()) == ["site"]

    for name in (*ROUND, "unclued"):
        shutil.rmtree(f"results/{name}")
    publish.publish(Project(Path()))
    assert hidden_site == contents(publish.SITE)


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
        ({"objective": "any", "r_at_least": 10}, None, None, True),  # it asks for one better than the best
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


def test_a_play_from_another_seed_that_ends_in_the_hidden_position_is_left_out(build, entries):
    first, *moves = entries["tetrad"].result["moves"]
    assert first == [-1, 2]
    later = crosses(seed=".XX/.XX/X..")
    other = Entry("later", result(later, {"moves": [[x + 1, y] for x, y in moves]}), Path(), later)
    assert (build(entries["tetrad"], other) / "instances/later.html").exists()
    assert not (build(hidden(entries["tetrad"]), other) / "instances/later.html").exists()


def test_a_wider_puzzle_that_plainly_has_no_answer_is_left_out(build, entries):
    secret = hidden(Entry("secret", None, Path(), packing(board="9x8")))
    assert not (build(secret, entries["cramped"]) / "instances/cramped.html").exists()


def test_a_count_whose_proof_spells_out_the_hidden_answer_is_left_out(build, tmp_path):
    strip = {"board": "9x1", "pieces": {"A": "XX"}, "sets": 1}
    counting = packing(**strip, objective="count", engine="sat")
    counted = Entry("all", gridproof.solve(counting, out=tmp_path / "all"), tmp_path / "all", counting)
    assert "AA" not in counted.result["layout"][0][3:6]
    secret = hidden(entry_of("secret", packing(**strip, objective="any", cover="...XX"), "...AA...."))
    assert not (build(secret, counted) / "instances/all.html").exists()


def test_a_summary_goes_with_a_page_that_is_left_out(build):
    secret = hidden(entry_of("secret", packing(**STRIP, objective="max-r"), "AA...aa"))
    other = entry_of("other", packing(**STRIP, objective="any"), "AA...aa")
    site = Site(topics=[Topic("far", "Far", ("other",), "It is nine.")])
    assert "nine" in text_of(build(other, site=site) / "index.html")
    assert "nine" not in text_of(build(secret, other, site=site) / "index.html")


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
