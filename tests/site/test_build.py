import json
import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from urllib.parse import unquote, urlsplit

import pytest
from samples import crosses, packing
from site_pages import Tags, contents, result, row, text_of

from gridproof.pipeline.config import Site, Sweep, load_instance
from gridproof.pipeline.formats.answers import read_answer
from gridproof.pipeline.instance import Published
from gridproof.pipeline.results.evidence import Evidence
from gridproof.reports.site import Entry, build_site

SIDES = ("lower", "upper")


def test_every_link_is_relative_and_leads_somewhere(site):
    pages = {page: Tags(page) for page in site.rglob("*.html")}
    assert len(pages) == 3 * (5 + 15 + 2)
    for page, tags in pages.items():
        for link in map(urlsplit, tags.values("href", "src")):
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            assert not (link.scheme or link.netloc or link.path.startswith("/")), (page, link)
            assert target.is_file(), (page, link)
            assert target.is_relative_to(site)
            if link.fragment and "=" not in link.fragment:
                assert link.fragment in pages[target].values("id"), (page, link)


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("min-r", ["4 </script>", "109 0 to 109 Open"]),
        ("tetrad", ["23 an article 23 Equals the published value exactly 23 Settled", "Exhaustive search"]),
        ("estimated", ["2 found Roughly 6 × 10⁷, by sampling", "This run: 1 found at least 2 Open"]),
        ("twice", ["Not unique"]),
        ("index", ["Nothing found — Open"]),
        ("cramped", ["None exists — Impossible Simple counting"]),
        ("failed", ["Run failed"]),
        ("fewest", ["9 This run: 23 4 to 9 Open"]),
        ("seeds-1", ["one cell 1 exactly 1 Settled"]),
    ],
)
def test_the_front_page_says_where_each_question_stands(site, name, phrases):
    for phrase in phrases:
        assert phrase in row(site, name)


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("min-r", ["d² 0 9 49 0 0 16 1 0 0 9 0 25 109", "Free region: 5", "Answer 2", "Total 600 42 6 150"]),
        ("given", ["Given", "The given pieces stay"]),
        ("estimated", ["Roughly 6 × 10⁷", "so none is given"]),
        ("twice", ["more than one solution", "A second solution"]),
        ("index", ["nothing shows that there is none", "time limit", "Twins must face the same way"]),
        ("cramped", ["This cannot be done", "The pieces cover 120 cells"]),
        ("failed", ["What went wrong", "meet at corners", "not flipped", "N must be at distance 0–3"]),
        ("fewest", ["Best known 9", "An answer on record (2026-01-02)", "This run: 23"]),
        ("census", ["count is not finished", "Crosses: 23 on the grid: 8 Crosses: 9 mirror symmetry"]),
        ("order", ["Can never be played: (4, 0)", "Without two earlier partners in a row of three: (4, 0)"]),
    ],
)
def test_a_page_explains_its_result(site, name, phrases):
    for phrase in phrases:
        assert phrase in text_of(site / "instances" / f"{name}.html")


@pytest.mark.parametrize(("published", "is_beaten"), [(108, False), (110, True), ("open", False)])
def test_only_a_better_value_beats_the_published_one(entries, build, published, is_beaten):
    entry = entries["min-r"]
    site = build(replace(entry, instance=replace(entry.instance, published=Published(published))))
    assert ("Beats" in row(site, "min-r")) == is_beaten


def test_the_page_of_questions_says_what_was_searched(site):
    text = text_of(site / "questions.html")
    assert (
        "of width 50,000, in the scan orders rows. Most pieces placed: 22. A beam rules nothing out" in text
    )
    assert "size, about 6 × 10⁷ positions" in text and "about 25 h of processor time" in text
    assert "Part of a larger question: Open?" in text_of(site / "instances/index.html")
    assert "dy = 2 — 9 * —" in text
    assert "Відкрите?" in text_of(site / "uk/index.html") and "Open?" in text_of(site / "ru/index.html")


def test_users_text_never_becomes_markup(site, hostile):
    for page in site.rglob("*.html"):
        assert "<script>window" not in page.read_text(encoding="utf-8")
        assert "x" not in Tags(page).values("src")
    assert hostile in text_of(site / "ru" / "instances" / "min-r.html")
    assert "<script" not in (site / "files" / "min-r" / "answer.svg").read_text(encoding="utf-8")


def test_the_first_language_is_at_the_root(site, build, tmp_path):
    assert "Правила" in text_of(site / "uk" / "rules.html")
    assert "made by a language model" in (site / "index.html").read_text(encoding="utf-8")
    build(site=Site("Мої задачі", ("uk", "en")))
    assert "Мої задачі" in text_of(tmp_path / "site" / "index.html")
    assert Tags(tmp_path / "site" / "index.html").values("lang")[0] == "uk"
    assert "There are no results yet" in text_of(tmp_path / "site" / "en" / "index.html")


@pytest.mark.parametrize("name", ["given", "tetrad"])
def test_the_downloads_load_as_the_same_instance_and_answer(site, entries, name):
    folder, stored = site / "files" / name, entries[name].result
    instance = load_instance(folder / "instance.yaml")
    assert instance.hash == stored["instance_hash"]
    assert instance.puzzle.canonical(read_answer(instance, folder / "answer.txt")).items() <= stored.items()
    assert json.loads((folder / "run" / "result.json").read_text()) == stored


def test_titles_are_in_each_pages_language_where_they_are_given(site):
    titles = [row(site / folder, "tetrad").split()[:2] for folder in ("", "uk", "ru")]
    assert titles[0] == titles[2] == ["The", "tetrad"] and titles[1][0] == "Тетрада"
    assert "Тетрада" in text_of(site / "uk/game.html")


def test_a_page_offers_the_pictures_in_its_own_language(site):
    for folder, word in (("", "Seed"), ("uk", "Тетрада"), ("ru", "Начальная")):
        page = site / folder / "instances/tetrad.html"
        svg, png = (
            page.parent / link for link in Tags(page).values("href") if link.endswith(("r.svg", ".png"))
        )
        assert word in svg.read_text(encoding="utf-8") and svg.parent == png.parent


def test_the_reason_why_there_is_no_answer_is_translated(site):
    reason = text_of(site / "ru/instances/cramped.html", ('id="reason"', "</p>"))
    assert reason == "Клеток в фигурах: 120, а на поле только 81."


def test_a_gallery_leads_from_each_position_to_the_next(site):
    def neighbours(number):
        tags = Tags(site / f"positions/census/{number}.html").found
        return {one["rel"]: one["href"] for tag, one in tags if tag == "a" and "rel" in one}

    assert [neighbours(1), neighbours(2)] == [{"next": "2.html"}, {"prev": "1.html"}]


def test_a_sweep_is_plotted_with_proved_and_open_values_apart(build, tmp_path):
    def member(width, layout, proof):
        instance = replace(packing(board=f"{width}x1", pieces={"A": "XX"}, objective="max-r"), sweep="row")
        return Entry(
            f"row-{width}x1", result(instance, {"layout": [layout]}, proof=proof), tmp_path, instance
        )

    proof = Evidence("exhaustive", "search")
    members = [member(5, "AA.aa", proof), member(6, "AA..aa", proof), member(8, "AA...aa.", None)]
    site = build(*members, sweeps={"row": Sweep(None, None, [one.name for one in members])})
    dots = [one for tag, one in Tags(site / "index.html").found if tag == "circle"]
    heights = [float(dot["cy"]) for dot in dots]
    assert (heights[0] - heights[2]) / (heights[0] - heights[1]) == pytest.approx((9 - 1) / (4 - 1), rel=0.02)
    assert [dot["fill"] == dot["stroke"] for dot in dots] == [True, True, False]
    assert "5×1 6×1 8×1" in text_of(site / "index.html", ('class="chart plot"', "</figure>"))


def test_the_chart_names_each_engine_and_a_solver_s_run_links_to_its_model(entries, build, tmp_path):
    steps = [("search", 9), ("sat", 15), ("ilp", 23)]
    history = [{"seconds": n, "engine": engine, "side": "lower", "value": n} for engine, n in steps]
    (tmp_path / "model.cnf.gz").write_bytes(b"small")
    entry = replace(entries["tetrad"], ready_made={"cnf": tmp_path / "model.cnf.gz"})
    site = build(replace(entry, result=entry.result | {"history": history}))
    assert re.findall(r">([a-z]+)</text>", (site / "files/tetrad/bounds.svg").read_text()) == [
        "search",
        "sat",
        "ilp",
    ]
    run = text_of(site / "instances/tetrad.html", ('id="run"', "</section>"))
    assert "SAT solver: model.cnf.gz" in run and "gridproof export instance.yaml --format lp" in run


def test_pages_on_one_puzzle_link_to_each_other(site):
    related = text_of(site / "instances/tetrad.html", ('id="related"', "</section>"))
    assert "fewest 4 to 9 Open census at least 2 Open" in related and "one cell" not in related


def test_downloads_come_before_the_run(site):
    ids = Tags(site / "instances/min-r.html").values("id")
    assert ids.index("evidence") < ids.index("downloads") < ids.index("layers")


def test_a_long_sweep_shows_its_best_members_first_and_folds_the_rest(entries, build):
    kinds = ["seeds-1"] * 21 + ["tetrad"]
    members = [
        replace(entries[kind], name=f"m{number}", instance=replace(entries[kind].instance, sweep="many"))
        for number, kind in enumerate(kinds)
    ]
    site = build(*members, sweeps={"many": Sweep(None, None, [one.name for one in members])})
    assert Tags(site / "index.html").values("data-instance") == [f"m{n}" for n in (21, *range(21))]
    assert "More rows: 2" in text_of(site / "index.html")


def test_a_packing_that_letters_cannot_write_has_a_page_and_a_download(build, tmp_path):
    instance = packing(board="4x1", pieces={"bar": "XX"}, copies=2, sets=1, contact="any", objective="any")
    placements = [{"piece": "BAR", "set": 1, "cells": [[x, 0], [x + 1, 0]]} for x in (0, 2)]
    placements = [one | {"piece": next(iter(instance.puzzle.shapes))} for one in placements]
    site = build(Entry("bars", result(instance, {"layout": None, "placements": placements}), tmp_path))
    assert "A solution — Solved" in row(site, "bars")
    answer = read_answer(instance, site / "files/bars/answer.txt")
    assert len(instance.puzzle.placements_in(answer)) == 2


def test_only_models_within_the_stated_size_are_offered(entries, build, tmp_path):
    models = {"cnf": tmp_path / "model.cnf.gz", "lp": tmp_path / "model.lp.gz"}
    models["cnf"].write_bytes(b"small")
    models["lp"].write_bytes(bytes(5_000_001))
    site = build(replace(entries["order"], ready_made=models))
    assert [file.name for file in (site / "files/order").glob("model.*")] == ["model.cnf.gz"]
    assert "over 5 MB are not offered (LP)" in text_of(site / "instances/order.html")


def test_the_same_results_give_the_same_bytes_in_another_process(entries, tmp_path):
    chosen = [entries["given"], entries["tetrad"]]
    build_site(chosen, tmp_path / "one")
    (tmp_path / "matplotlibrc").write_text("font.size: 30\nsavefig.facecolor: red\nlines.linewidth: 9")
    script = "import pickle, sys, gridproof.reports.site as s; s.build_site(*pickle.load(sys.stdin.buffer))"
    environment = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    arguments = pickle.dumps((chosen, tmp_path / "two"))
    subprocess.run([sys.executable, "-c", script], input=arguments, env=environment, cwd=tmp_path, check=True)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_the_site_is_replaced_whole_or_not_at_all(entries, build, tmp_path, monkeypatch):
    out = build(entries["order"])
    before = contents(tmp_path)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("gridproof.reports.site.build.assets", interrupt)
        build()
    assert contents(tmp_path) == before
    build()
    assert [path.name for path in tmp_path.iterdir()] == ["site"]
    assert (out / "index.html").exists() and not list(out.rglob("order*"))


def test_a_count_beyond_machine_numbers_is_shown_exactly(build, tmp_path):
    count, evidence = 348**130, {"kind": "exhaustive", "engine": "search"}
    history = [{"seconds": 0.5, "engine": "search", "side": side, "value": count} for side in SIDES]
    stored = {"status": "optimal", "instance": crosses(objective="count").describe(), "history": history}
    stored |= dict.fromkeys(("count", *SIDES), count) | {"evidence": dict.fromkeys(SIDES, evidence)}
    assert f"exactly {count:,} Counted" in row(build(Entry("many", stored, tmp_path)), "many")
