import gzip

import pytest

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.text import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"]


@pytest.mark.parametrize(
    "text", ["X·X\nX·X\n", "#*#*\n*#*#\n", "ХХ\nХХ\n", "🟨 🟦\n⬜ 🟨\n", "title: Café\n"]
)
def test_unicode_is_read_without_a_note(text, caplog):
    assert [decode(text.encode(encoding)) for encoding in UNICODE] == [text] * len(UNICODE)
    assert not caplog.text


@pytest.mark.parametrize("text", ["ХХ", "ХХ\r\nХХ\r\n", "title: Зошит\n"])
def test_a_note_says_how_other_text_was_read(text, caplog):
    assert decode(text.encode("cp1251"), "seed.txt") == text.replace("\r", "")
    assert "seed.txt is not Unicode, so it was read as Windows-1251" in caplog.text


@pytest.mark.parametrize(
    ("data", "cause"), [(gzip.compress(b"2o$2o!", mtime=0), "gzip"), (b"\0\1\0\0\2", "not a text")]
)
def test_what_is_not_text(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)
