"""From a project's folder to its site: every kept run counts, and all pages agree."""

import json
import re
import shutil
from collections import defaultdict
from pathlib import Path

import pytest
from site_pages import Tags, row, text_of

from gridproof import InputError
from gridproof.pipeline.config import load_config
from gridproof.pipeline.workflow import publish
from gridproof.pipeline.workflow.project import Project
from gridproof.reports.site import downloads
from gridproof.reports.words import Words

CLONE = Path(__file__).parents[2]
RELEASED = CLONE / "tests/released/40525f3"
SITE = Path("results/site")


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    """The site of the shipped configs from records/ alone, with nothing solved and nothing drawn."""
    folder = tmp_path_factory.mktemp("shipped")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(downloads, "drawings", lambda *_: {"svg": b"", "png": b""})
        publish.publish(Project(CLONE))
    return folder / SITE


def statements(site):
    """For each kind of statement, question and language: the different texts, and how often they stand."""
    found = defaultdict(list)
    for page in site.rglob("*.html"):
        html = page.read_text(encoding="utf-8")
        language = re.search(r'<html lang="(\w+)"', html)[1]
        for kind, question, text in re.findall(r'data-(status|range|answer)="(\w+)">([^<]*)<', html):
            found[kind, question, language].append(text)
    return found


@pytest.mark.xdist_group("shipped")
@pytest.mark.parametrize("which", ["site", "shipped"])
def test_each_question_has_one_status_and_one_range_on_all_pages_in_all_languages(request, which):
    found = statements(request.getfixturevalue(which))
    assert max(map(len, found.values())) > 5
    meanings = defaultdict(set)
    for (kind, question, language), texts in found.items():
        assert len(set(texts)) == 1, (kind, question, language)
        if kind == "status":
            meaning = next(key for key, text in Words(language).sections("state").items() if text == texts[0])
        else:
            meaning = tuple(re.findall(r"\d+", re.sub(r"(?<=\d)[,\s](?=\d{3})", "", texts[0])))
        meanings[kind, question].add(meaning)
    assert all(len(meaning) == 1 for meaning in meanings.values())


@pytest.mark.xdist_group("shipped")
def test_the_shipped_evidence_settles_what_it_should(shipped):
    proved = text_of(shipped / "index.html", ('id="proved"', "</ul>"))
    assert "How small can r be? r = 4 Settled" in proved and "44×3, area 132" in proved
    assert "Can all twins face the same way? None exists Impossible" in proved
    assert " Impossible" in row(shipped, "rectangles-15x9") and " Solved" in row(shipped, "rectangles-14x10")
    assert text_of(shipped / "questions.html", ('data-height="7"', "</tr>")) == "7 19×7 20×7 Settled"
    page = text_of(shipped / "instances/r-below-4.html")
    assert "leaves unused: 52 in all" in page and "Control: Every layout in which only the L twins" in page


@pytest.mark.xdist_group("shipped")
def test_the_questions_show_only_runs_that_are_held_and_estimates_that_still_matter(shipped):
    rows = Tags(shipped / "questions.html").values("data-instance")
    assert {"max-r-descent", "central-count", "free-region-19-size"} <= set(rows)
    assert not {"central-count-again", "r-above-1267-size", "r-0-size-by-halves"} & set(rows)
    assert not (shipped / "instances/central-count-again.html").exists()


def test_the_prices_are_pictured_with_a_pair_of_twins(project):
    shutil.copy(CLONE / "records/pentomino-max-r.json", "records")
    topic = {"title": "Far", "instances": ["far"], "picture": "prices"}
    far = {"puzzle": "packing", "board": "12x12", "objective": "max-r"}
    Path("config/config.yaml").write_text(
        json.dumps({"site": {"questions": {"t": topic}}, "instances": {"far": far}})
    )
    publish.publish(Project(Path()))
    caption = re.search(
        r"at distance (\d+). They earn (\d+), and pay about (\d+)", text_of(SITE / "questions.html")
    )
    distance, earned, paid = map(int, caption.groups())
    assert earned == distance**2 and 0 < paid < 1267


def test_the_shipped_titles_and_notes_are_in_every_language():
    for config in map(load_config, [CLONE / "config/config.yaml", CLONE / "config/long.yaml"]):
        texts = [one.title for one in (*config.instances.values(), *config.site.topics)]
        texts += [one.published.note for one in config.instances.values() if one.published]
        assert all(set(text.versions) == {"en", "uk", "ru"} for text in filter(None, texts))


@pytest.fixture
def project(tmp_path, monkeypatch, build):
    """It has a kept run that refutes 7x6, which its config does not name."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RELEASED / "records/runs", "records/runs")
    Path("config").mkdir()

    def with_instance(name, board):
        instance = {"puzzle": "packing", "board": board, "pieces": "tetrominoes"}
        Path("config/config.yaml").write_text(json.dumps({"instances": {name: instance}}))
        return Project(Path())

    return with_instance


@pytest.mark.parametrize(
    ("name", "board", "pages"),
    [
        ("turned", "6x7", ["no-layout", "turned"]),
        ("no-layout", "7x6", ["no-layout"]),
        ("no-layout", "6x7", ["no-layout", "no-layout~kept"]),
        ("larger", "7x7", []),
    ],
)
def test_a_kept_run_gets_a_page_when_a_question_rests_on_it(project, name, board, pages):
    publish.publish(project(name, board))
    assert sorted(page.stem for page in SITE.glob("instances/*.html")) == pages
    assert not pages or "Impossible Exhaustive search" in row(SITE, name)


def test_a_run_that_is_also_kept_is_not_shown_twice(project):
    shutil.copytree(RELEASED / "results/no-layout", "results/no-layout")
    shutil.copy(RELEASED / "config/config.yaml", "config")
    publish.publish(Project(Path()))
    assert [page.stem for page in SITE.glob("instances/no-layout*")] == ["no-layout"]


def test_the_smallest_rectangle_is_not_proved_while_a_smaller_one_is_open(project):
    Path("records/runs/no-layout.json").unlink()
    for name in ("boards-large-enough-44x3", "boards-too-small-43x3"):
        shutil.copy(CLONE / f"records/runs/{name}.json", "records/runs")
    Path("config/config.yaml").write_text(
        """
        site: {questions: {least: {title: Least, instances: [boards]}}}
        instances: {boards: {puzzle: packing, sweep: {boards: [43x3, 44x3]}}}
    """.replace("        ", "")
    )
    publish.publish(Project(Path()))
    assert "44×3, area 132 The smallest known" in text_of(SITE / "index.html", ('id="open"', "</ul>"))


@pytest.mark.parametrize(
    "change", ["reports/page.html", "records/confirmations/new.json", "results/a/answer.svg"]
)
def test_a_change_in_what_the_site_is_made_from_makes_it_stale(project, monkeypatch, change):
    monkeypatch.setattr(publish, "package_files", lambda: {"page": Path("reports/page.html")})
    current = project("a", "7x7")
    publish.publish(current)
    assert publish.is_current(current)
    Path(change).parent.mkdir(parents=True)
    Path(change).write_text("new")
    assert not publish.is_current(current)


@pytest.mark.parametrize(
    ("site", "message"),
    [
        ("{repository: 'javascript:alert(1)'}", "not a web address"),
        ("{title: {de: Rätsel}}", "unknown key 'de'"),
        ("{questions: {q: {title: Q, instances: [a], headlines: [b]}}}", "not among this topic's"),
    ],
)
def test_a_mistake_under_site_is_named(tmp_path, site, message):
    (tmp_path / "config.yaml").write_text(f"site: {site}\ninstances: {{a: {{puzzle: crosses, seed: X}}}}")
    with pytest.raises(InputError, match=message):
        load_config(tmp_path / "config.yaml")
