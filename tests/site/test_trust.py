"""The site says no more than `gridproof verify` would, and gives a stranger commands that work."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
import zipfile
from dataclasses import replace
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest
from commands import posix_only
from samples import packing
from site_pages import Tags, contents, result, row, text_of

from gridproof.pipeline.audit import audit_result, hash_of
from gridproof.pipeline.audit.deep import confirm_result
from gridproof.pipeline.cli import main
from gridproof.pipeline.config import Site, build_instance
from gridproof.pipeline.config.topics import Topic
from gridproof.pipeline.results.evidence import Evidence
from gridproof.pipeline.workflow.source_archive import source_archive
from gridproof.reports.site import Background, Entry, wording
from gridproof.reports.site.evidence import evidence_of
from gridproof.reports.site.report import reports_of
from gridproof.reports.words import Words

RELEASED = Path(__file__).parents[1] / "released/40525f3/results"


def released(name, folder):
    copy = shutil.copytree(RELEASED / name, folder / name)
    return Entry(name, json.loads((copy / "result.json").read_text()), copy)


def verify_as_the_workflow_does(entry):
    audit = audit_result(build_instance(entry.result["instance"]), entry.result, entry.folder)
    (entry.folder / "verification.json").write_text(json.dumps(audit.describe()))


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": [[7, 7]]},
        {"value": 8},
        {"status": "optimal"},
        {"answers": [{}, {"value": 5, "moves": [[7, 7]]}]},
        {"gallery": [{"moves": [[7, 7]]}]},
        {"history": 3},
        {"evidence": {"lower": "proof"}},
    ],
)
def test_a_rejected_result_gives_nothing(entries, build, damage):
    site = build(replace(entries["fewest"], result=entries["fewest"].result | damage))
    assert "Nothing found This run: rejected by the checker Run failed — Open" in row(site, "fewest")
    assert not Tags(site / "instances/fewest.html").values("data-move")


@pytest.mark.parametrize("spoil", [lambda proof: proof.write_bytes(b"junk"), Path.unlink])
def test_a_verification_does_not_outlive_its_proof(build, tmp_path, spoil):
    entry = released("proof", tmp_path)
    verify_as_the_workflow_does(entry)
    assert "exactly 5" in row(build(entry), "proof")
    spoil(next(entry.folder.glob("*.drat.gz")))
    assert " Open" in row(build(entry), "proof")


def test_a_false_record_is_not_used(entries, background, build):
    record = background.records[0] | {"moves": [[7, 7]]}
    assert "23 4 to 23 Open" in row(build(entries["fewest"], records=[record]), "fewest")


@pytest.mark.parametrize(("lower", "shown"), [(1, "about 11,000"), (12_345, "about 12,345"), (40_000, None)])
def test_an_estimate_is_never_below_the_proven_lower_bound(entries, build, lower, shown):
    entry = entries["estimated"]
    estimate = entry.result["estimate"] | {"value": 11e3, "low": 5e3, "high": 3e4, "totals": [1]}
    site = build(replace(entry, result=entry.result | {"estimate": estimate, "found": lower, "lower": lower}))
    assert f"{shown} at least" in row(site, "estimated") if shown else "about" not in row(site, "estimated")


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_certificate_that_is_gone_is_a_claim_until_it_is_repeated(entries, build, is_confirmed):
    entry, gone = entries["tetrad"], {"kind": "checked-proof", "engine": "sat", "discarded": True}
    entry = replace(entry, result=entry.result | {"evidence": entry.result["evidence"] | {"upper": gone}})
    confirmations = [confirmation(entry, "confirmed", upper=23)] if is_confirmed else []
    site = build(entry, site=Site(topics=(Topic("t", "Topic", ("tetrad",)),)), confirmations=confirmations)
    assert not any("Checked proof" in text_of(page) for page in site.rglob("*.html"))
    headings = {"proved", "claimed"}.intersection(Tags(site / "index.html").values("id"))
    assert headings == {"proved" if is_confirmed else "claimed"}
    assert ("Confirmed by a second" if is_confirmed else "exactly 23 (claimed) Claimed") in row(
        site, "tetrad"
    )
    assert "result.json --deep" in text_of(site / "instances/tetrad.html")


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        (
            {"low": None, "high": None, "totals": [1]},
            "Roughly 6\u00a0×\u00a010⁷, by sampling; more likely too low than too high. A few answers",
        ),
        ({"totals": [1]}, "nominal 95% interval"),
        ({}, "did not keep the figures that would test an interval, so none is given"),
    ],
)
def test_an_estimate_is_worded_no_more_firmly_than_it_allows(entries, figures, words):
    (report,) = reports_of(evidence_of([entries["estimated"]], Background()))
    estimate = wording.estimate_of(replace(report, estimate=report.estimate | figures))
    assert words in Words("en")(estimate.in_full)


def test_of_two_estimates_the_one_that_took_more_work_is_shown(entries, build):
    def sampled(name, positions, **figures):
        stored = entries["estimated"].result
        changes = {"estimate": stored["estimate"] | figures, "positions": positions}
        return replace(entries["estimated"], name=name, result=stored | changes)

    careful = sampled("careful", 3_000_000, value=6.9e7, samples=9)
    cheap = sampled("cheap", 400_000, value=3.9e6, low=2e6, high=8e6, samples=900, widths=[2] * 900)
    for order in ((careful, cheap), (cheap, careful)):
        assert "Roughly 7 × 10⁷" in row(build(*order), "cheap")


def confirmation(entry, verdict, **claim):
    effort = {"positions": 5, "processor_seconds": 1.0, "message": "it says so"}
    return {"verdict": verdict, "puzzle_hash": entry.result["puzzle_hash"], "claim": claim, **effort}


@pytest.mark.parametrize(
    ("verdict", "upper", "shown"),
    [
        ("confirmed", 23, "Settled Checked example. Exhaustive search. Confirmed by a second program."),
        ("confirmed", 24, "Settled Checked example. Exhaustive search."),
        ("unchecked", 23, "Settled Checked example. Exhaustive search."),
        ("contradicted", 23, "not used at least 23 Open Checked example."),
    ],
)
def test_the_second_program_confirms_only_the_claim_that_it_tested(entries, build, verdict, upper, shown):
    site = build(entries["tetrad"], confirmations=[confirmation(entries["tetrad"], verdict, upper=upper)])
    assert row(site, "tetrad").endswith(shown)


def test_a_confirmation_by_a_sat_proof_is_not_credited_to_the_second_program(entries, build):
    by_sat = confirmation(entries["tetrad"], "confirmed", upper=23) | {"by": "sat-proof", "positions": 0}
    page = text_of(build(entries["tetrad"], confirmations=[by_sat]) / "instances/tetrad.html")
    assert "Confirmed by a SAT proof" in page and "second program" not in page


@pytest.mark.parametrize(("layouts", "shown"), [(["AA...aa", "aa...AA"], 1), (["AA...aa"], 0)])
def test_the_best_layouts_are_shown_up_to_symmetry_with_their_own(build, layouts, shown):
    strip = {"board": "7x1", "pieces": {"A": "XX"}}
    best, tied = packing(**strip, objective="max-r"), packing(**strip, objective="count", r_at_least=9)
    far = Entry("far", result(best, {"layout": [layouts[0]]}, proof=Evidence("exhaustive", "search")), Path())
    ties = Entry("ties", None, Path(), tied)
    second = confirmation(far, "confirmed", count=2, count_distinct=1)
    second |= {"puzzle_hash": tied.puzzle_hash, "answers": [{"layout": [one]} for one in layouts]}
    site = build(far, ties, confirmations=[second], site=Site(topics=(Topic("t", "Far", ("far",)),)))
    for page in ("instances/far.html", "instances/ties.html", "questions.html"):
        assert text_of(site / page).count("Answer 1 · central symmetry") == shown


def test_the_second_programs_own_file_is_understood(build, tmp_path):
    entry = released("split-crosses", tmp_path)
    confirmed = confirm_result(build_instance(entry.result["instance"]), entry.result)
    (entry.folder / "confirmation.json").write_text(json.dumps(confirmed.describe()))
    assert row(build(entry), entry.name).endswith("Confirmed by a second program.")


def test_the_verdict_in_its_file_is_worked_out_again(build, tmp_path):
    entry = released("split-crosses", tmp_path)
    confirmed = confirm_result(build_instance(entry.result["instance"]), entry.result).describe()
    (entry.folder / "confirmation.json").write_text(json.dumps(confirmed | {"claim": {"count": 999}}))
    shown = row(
        build(replace(entry, result=entry.result | {"count": 999, "lower": 999, "upper": 999})), entry.name
    )
    assert "Confirmed" not in shown


def test_another_count_up_to_symmetry_confirms_nothing(build, tmp_path):
    entry = released("split-crosses", tmp_path)
    counted = confirmation(entry, "confirmed", count=309, count_distinct=entry.result["count_distinct"] + 1)
    assert "Confirmed" not in row(build(entry, confirmations=[counted]), entry.name)


def test_the_second_programs_count_stands_alone_and_is_not_called_confirmed(entries, build):
    counted = confirmation(entries["census"], "confirmed", count=348, count_distinct=32)
    site = build(replace(entries["census"], result=None), confirmations=[counted])
    assert row(site, "census").endswith("exactly 348 Counted Exhaustive search.")
    assert "32 up to symmetry" in row(site, "census")


def test_only_a_kept_run_with_answers_says_that_they_were_verified(entries, build):
    site = build(*(replace(entries[name], kept_on="2026-01-02") for name in ("tetrad", "order")))
    said = [
        "answers were verified" in text_of(site / f"instances/{name}.html") for name in ("tetrad", "order")
    ]
    assert said == [True, False]


def with_proofs_in(entry, *names):
    """As if the workflow had found such a split proof valid."""
    parts = [{"kind": "checked-proof", "engine": "sat", "file": name} for name in names]
    evidence = {"kind": "checked-proof", "engine": "sat", "details": {"parts": parts}}
    result = entry.result | {"evidence": entry.result["evidence"] | {"upper": evidence}}
    verdict = {"verdict": "valid", "errors": [], "notes": [], "result_hash": hash_of(result, entry.folder)}
    (entry.folder / "verification.json").write_text(json.dumps(verdict))
    return replace(entry, result=result)


def test_the_certificates_of_parts_come_in_an_archive_that_keeps_their_folders(build, tmp_path):
    entry, names = released("proof", tmp_path), [f"parts/{part}/proof.drat.gz" for part in (0, 1)]
    for name in names:
        (entry.folder / name).parent.mkdir(parents=True)
        (entry.folder / name).write_text(name)
    files = build(with_proofs_in(entry, *names)) / "files/proof"
    with zipfile.ZipFile(files / "parts.zip") as archive:
        assert [archive.read(name).decode() for name in names] == names
    assert all((files / "run" / name).exists() for name in names)


@pytest.mark.parametrize("name", ["gone.drat.gz", "../elsewhere.txt"])
def test_a_certificate_that_is_not_in_the_folder_is_reported_and_not_copied(build, tmp_path, name):
    (tmp_path / "elsewhere.txt").write_text("not for the site")
    site = build(with_proofs_in(released("proof", tmp_path), name))
    assert "was not in its folder" in text_of(site / "instances/proof.html")
    assert b"not for the site" not in contents(site).values()


def run_the_commands_of(page, folder, monkeypatch):
    """In a folder with nothing but the page's downloads, side by side as a browser saves them."""
    folder.mkdir()
    for _, attributes in Tags(page).found:
        if "download" in attributes:
            shutil.copy(page.parent / unquote(attributes["href"]), folder)
    monkeypatch.chdir(folder)
    commands = dict(re.findall(r'<pre data-purpose="(\w+)"[^>]*>(.*?)</pre>', page.read_text(), re.DOTALL))
    for line in unescape("\n".join(commands.values())).splitlines():
        program, *arguments = shlex.split(line)
        if program == "gridproof":
            assert main(arguments) == 0, line
        elif program == "drat-trim":  # in no package registry, so only its input is looked at
            assert Path(arguments[0]).read_text().count("p cnf") == 1 and Path(arguments[1]).exists()
        else:
            subprocess.run([program, *arguments], check=True)
    return list(commands)


@pytest.mark.parametrize(
    ("name", "purposes"),
    [
        ("proof", ["answer", "result", "outside", "deep", "again"]),
        ("count-proof", ["answer", "result", "outside", "deep", "again"]),
        ("split-crosses", ["answer", "result", "deep", "again"]),
    ],
)
@posix_only
def test_the_printed_commands_work_on_the_downloads_alone(build, tmp_path, monkeypatch, name, purposes):
    entry = released(name, tmp_path)
    site = build(entry)
    shutil.rmtree(entry.folder)
    assert run_the_commands_of(site / f"instances/{name}.html", tmp_path / "saved", monkeypatch) == purposes
    again = json.loads(Path("again/result.json").read_text())
    assert all(again[key] == entry.result[key] for key in ("status", "lower", "upper"))


def test_a_gallery_position_can_be_checked_from_its_downloads(site, tmp_path, monkeypatch):
    assert run_the_commands_of(site / "uk/positions/census/2.html", tmp_path / "saved", monkeypatch) == [
        "answer"
    ]


def test_with_no_repository_the_site_offers_a_source_archive_that_runs(build, tmp_path):
    site = build(source_archive=source_archive())
    assert "python3 -m venv" in text_of(site / "rules.html", ('id="install"', "</pre>"))
    name = text_of(site / "rules.html", ('id="install"', "</pre>")).rpartition("pip install ./")[2]
    assert name in Tags(site / "rules.html").values("href")
    shutil.unpack_archive(site / name, tmp_path / "unpacked", filter="data")
    (source,) = (tmp_path / "unpacked").iterdir()
    project = tomllib.loads((source / "pyproject.toml").read_text())["project"]
    assert any(one.startswith("numba") for one in project["dependencies"])
    assert not any(one.startswith("pytest") for one in project["dependencies"])
    assert "MIT" in (source / "LICENSE").read_text()
    command = [
        sys.executable,
        "-c",
        "import gridproof.pipeline.cli as c; print(c.__file__); c.main(['init', '.'])",
    ]
    environment = os.environ | {"PYTHONPATH": str(source / "src")}
    printed = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    assert printed.startswith(str(source)) and (tmp_path / "config/config.yaml").exists()
    assert (source / "src/gridproof/Snakefile").exists()


def test_the_repository_gives_the_install_command(build):
    rules = build(site=Site(repository="https://example.org/me/gridproof")) / "rules.html"
    assert "pip install git+https://example.org/me/gridproof" in text_of(rules)
    assert "https://example.org/me/gridproof" in Tags(rules).values("href")
