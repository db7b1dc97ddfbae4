import json
import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from html import unescape
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from gridproof.pipeline.config import load_instance
from gridproof.pipeline.formats.answers import read_answer
from gridproof.reports.site import build, build_site


class Tags(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.found = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))

    def values(self, *names):
        return [attributes[name] for _, attributes in self.found for name in names if name in attributes]


def text_of(path, between=("<main", "</main>")):
    part = path.read_text(encoding="utf-8").partition(between[0])[2].partition(between[1])[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", "<" + part)).split())


def row(site, name):
    return text_of(site / "index.html", (f'data-instance="{name}"', "</tr>"))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_link_is_relative_and_leads_somewhere(site):
    pages = {page: Tags(page) for page in site.rglob("*.html")}
    assert len(pages) == 3 * (5 + 15)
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
        ("tetrad", ["23 an article 23 Equals the published value exactly 23 Settled", "Checked proof"]),
        ("estimated", ["1 found Estimate, not a count: about 6 × 10⁷ at least 1 Open"]),
        ("twice", ["Not unique"]),
        ("index", ["Nothing found — Open"]),
        ("cramped", ["None exists — Impossible Simple counting"]),
        ("failed", ["Run failed"]),
        ("fewest", ["23 On record: 9 4 to 23 Open"]),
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
        ("given", ["Given (lighter)", "The given pieces stay"]),
        ("estimated", ["95% interval from 2 × 10⁷ to 1.8 × 10⁸", "really found: 1"]),
        ("twice", ["more than one solution", "A second solution"]),
        ("index", ["did not show that there is none", "time limit", "Twins must face the same way"]),
        ("cramped", ["This cannot be done", "No room."]),
        ("failed", ["What went wrong", "meet at corners", "not flipped", "N must be at distance 0–3"]),
        ("fewest", ["Found in this run 23 On record 9", "did not do as well", "2026-01-02"]),
        ("census", ["count is not finished", "Crosses: 23 on the grid: 8 Crosses: 9 mirror symmetry"]),
        ("order", ["Can never be played: (4, 0)"]),
    ],
)
def test_a_page_explains_its_result(site, name, phrases):
    for phrase in phrases:
        assert phrase in text_of(site / "instances" / f"{name}.html")


@pytest.mark.parametrize(("published", "is_beaten"), [(108, False), (110, True), ("open", False)])
def test_only_a_better_value_beats_the_published_one(entries, tmp_path, published, is_beaten):
    build_site([replace(entries["min-r"], published={"value": published})], tmp_path / "site")
    assert ("Beats" in row(tmp_path / "site", "min-r")) == is_beaten


def test_the_page_of_questions_says_what_was_searched(site):
    text = text_of(site / "questions.html")
    assert (
        "of width 50,000, in the scan orders rows. Most pieces placed: 22. A beam rules nothing out" in text
    )
    assert "About 6 × 10⁷ positions Estimate" in text and "about 25 h of processor time" in text
    assert "More runs bear on this: Open?" in row(site, "index") and "More runs" not in row(site, "given")
    assert "dy = 2 — 9 * —" in text
    assert "Відкрите?" in text_of(site / "uk/index.html") and "Open?" in text_of(site / "ru/index.html")


def test_users_text_never_becomes_markup(site, hostile):
    for page in site.rglob("*.html"):
        assert "<script>window" not in page.read_text(encoding="utf-8")
        assert "x" not in Tags(page).values("src")
    assert hostile in text_of(site / "ru" / "instances" / "min-r.html")
    assert "<script" not in (site / "files" / "min-r" / "answer.svg").read_text(encoding="utf-8")


def test_the_first_language_is_at_the_root(site, tmp_path):
    assert "Правила" in text_of(site / "uk" / "rules.html")
    assert "made by a language model" in (site / "index.html").read_text(encoding="utf-8")
    build_site([], tmp_path / "site", title="Мої задачі", languages=["uk", "en"])
    assert "Мої задачі" in text_of(tmp_path / "site" / "index.html")
    assert Tags(tmp_path / "site" / "index.html").values("lang")[0] == "uk"
    assert "There are no results yet" in text_of(tmp_path / "site" / "en" / "index.html")


@pytest.mark.parametrize("name", ["given", "tetrad"])
def test_the_downloads_load_as_the_same_instance_and_answer(site, entries, name):
    folder, result = site / "files" / name, entries[name].result
    instance = load_instance(folder / "instance.yaml")
    assert instance.hash == result["instance_hash"]
    assert read_answer(instance, folder / "answer.txt").items() <= result.items()
    assert json.loads((folder / "run" / "result.json").read_text()) == result


def test_each_parts_certificate_is_published_beside_the_result(site):
    run = site / "files" / "tetrad" / "run"
    names = [f"parts/{part}/upper.{kind}.gz" for part in (0, 1) for kind in ("cnf", "drat")]
    assert {
        str(path): content.decode() for path, content in contents(run).items() if path.suffix == ".gz"
    } == {name: name for name in names}


@pytest.mark.parametrize("name", ["gone.drat.gz", "../elsewhere.txt"])
def test_a_certificate_that_is_not_in_the_folder_is_reported_and_not_copied(entries, tmp_path, name):
    (tmp_path / "elsewhere.txt").write_text("not for the site")
    (tmp_path / "folder").mkdir()
    evidence = {"lower": None, "upper": {"kind": "checked-proof", "engine": "sat", "file": name}}
    result = entries["cramped"].result | {"evidence": evidence}
    build_site([replace(entries["cramped"], result=result, folder=tmp_path / "folder")], tmp_path / "site")
    assert "was not in its folder" in text_of(tmp_path / "site" / "instances" / "cramped.html")
    assert b"not for the site" not in contents(tmp_path / "site").values()


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": [[7, 7]]},
        {"value": 24},
        {"moves": None},
        {"answers": [{}, {"value": 5, "moves": [[7, 7]]}]},
        {"gallery": [{"moves": [[7, 7]]}]},
    ],
)
def test_a_result_that_the_verifier_rejects_is_not_shown(entries, tmp_path, damage):
    entry = replace(entries["tetrad"], result=entries["tetrad"].result | damage, published=None)
    build_site([entry], tmp_path / "site")
    page = tmp_path / "site" / "instances" / "tetrad.html"
    assert "Nothing found — Run failed" in row(tmp_path / "site", "tetrad")
    assert "The checker rejected" in text_of(page)
    assert not Tags(page).values("data-move")


def test_a_false_record_is_not_shown_and_the_run_still_is(entries, tmp_path):
    entry = entries["fewest"]
    build_site([replace(entry, record=entry.record | {"value": 8})], tmp_path / "site")
    text = text_of(tmp_path / "site" / "instances" / "fewest.html")
    assert "the stored value is 8" in text
    assert "Found in this run 23 Proven range" in text


def test_the_same_results_give_the_same_bytes_in_another_process(entries, tmp_path):
    chosen = [entries["given"], entries["tetrad"]]
    build_site(chosen, tmp_path / "one")
    (tmp_path / "matplotlibrc").write_text("font.size: 30\nsavefig.facecolor: red\nlines.linewidth: 9")
    script = "import pickle, sys, gridproof.reports.site as s; s.build_site(*pickle.load(sys.stdin.buffer))"
    environment = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    arguments = pickle.dumps((chosen, tmp_path / "two"))
    subprocess.run([sys.executable, "-c", script], input=arguments, env=environment, cwd=tmp_path, check=True)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_the_site_is_replaced_whole_or_not_at_all(entries, tmp_path, monkeypatch):
    out = tmp_path / "site"
    build_site([entries["order"]], out)
    before = contents(tmp_path)

    def full_disk(*_):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(build, "pages", full_disk)
        build_site([], out)
    assert contents(tmp_path) == before
    build_site([], out)
    assert [path.name for path in tmp_path.iterdir()] == ["site"]
    assert not list(out.rglob("order*"))


def test_a_count_beyond_machine_numbers_is_shown_exactly(entries, tmp_path):
    count = 348**130
    history = [
        {"seconds": 0.5, "engine": "search", "side": side, "value": count} for side in ("lower", "upper")
    ]
    finished = {"status": "optimal", "count": count, "lower": count, "upper": count, "history": history}
    build_site([replace(entries["census"], result=entries["census"].result | finished)], tmp_path / "site")
    assert f"exactly {count:,} Settled" in row(tmp_path / "site", "census")
