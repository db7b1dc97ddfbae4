import re
from pathlib import Path

import pytest

from gridproof.encodings import packing
from gridproof.encodings.crosses import rules as crosses
from gridproof.encodings.packing import obstacles
from gridproof.pipeline.config.files import LANGUAGES as CONFIGURABLE
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.results.evidence import KINDS_WEAKEST_FIRST
from gridproof.reports import site
from gridproof.reports.words import LANGUAGES, Words


def blanks(language):
    return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in Words(language).texts.items()}


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_a_translation_has_the_same_keys_and_blanks_as_the_english(language):
    assert blanks(language) == blanks("en")
    assert all(Words(language).texts.values())


def test_the_config_offers_exactly_the_languages_that_exist():
    assert sorted(CONFIGURABLE) == list(LANGUAGES)
    with pytest.raises(InputError, match="no translation into 'de'"):
        Words("de")


def test_every_objective_obstacle_and_kind_of_evidence_has_words():
    wanted = {f"objective.packing.{name}.task" for name in packing.OBJECTIVES}
    wanted |= {f"objective.crosses.{name}.task" for name in crosses.OBJECTIVES}
    wanted |= {f"evidence.{kind}.long" for kind in KINDS_WEAKEST_FIRST}
    wanted |= {f"obstacle.{kind}" for kind in obstacles.SENTENCES}
    wanted |= {f"obstacle.going_by.{source}" for source in obstacles.SOURCES}
    assert wanted <= Words("en").texts.keys()


def test_every_key_that_a_script_or_template_spells_out_exists():
    sources = [path for path in Path(site.__file__).parent.rglob("*") if path.suffix in (".js", ".html")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    keys = set(re.findall(r"""\bt\(["']([\w.-]+\w)["'][,)]""", text))
    assert len(keys) > 100
    assert keys <= Words("en").texts.keys()


def test_a_count_of_thousands_of_digits_is_shortened():
    assert Words("en").show(10**4000 + 7) == "100000000…000000007 (digits: 4001)"


def test_a_blank_is_filled_with_text_as_it_is():
    assert "{value} $x^$" in Words("en")("download.missing", name="{value} $x^$")


@pytest.mark.parametrize(
    ("language", "value", "shown"),
    [
        ("en", 5432.1, "5400"),
        ("en", 61_234, "61,000"),
        ("en", 9.96e7, "1 × 10⁸"),
        ("uk", 1.84e12, "1,8 × 10¹²"),
    ],
)
def test_an_estimate_has_two_digits(language, value, shown):
    assert Words(language).roughly(value).replace("\u00a0", " ") == shown
