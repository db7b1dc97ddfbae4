"""From a file's bytes to plain text, however an editor saved it and whichever keyboard typed it."""

import codecs
import re
import unicodedata
from pathlib import Path

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
ENCODINGS_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LINE_BREAK = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")
CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # comes along with text pasted from a chat
CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f]")
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
LOOKALIKES = str.maketrans("АВЕІКМНОРСТУХавеікмнорстух×·", "ABEIKMHOPCTYXabeikmhopctyxx.", INVISIBLE)


def read_text(path: Path, most_bytes: int = limits.INPUT_BYTES) -> str:
    try:
        if path.is_dir():
            raise InputError("this is a folder, not a file")
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from None
    except ValueError:
        raise InputError("this is not a possible file name") from None
    if len(data) > most_bytes:
        raise InputError(f"the file is too large: the limit is {most_bytes // limits.MEGABYTE} MB")
    return decode(data)


def decode(data: bytes) -> str:
    """Text with `\\n` line ends and no byte order mark."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS tools end a file with Ctrl-Z
        if not CONTROL.search(text):
            return CODE_FENCE.sub("", LINE_BREAK.sub("\n", text))
    raise InputError("this is not a text file; save it as plain text or CSV, in UTF-8")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in ENCODINGS_BY_MARK.items():
        if data.startswith(mark):
            return [encoding]
    if 0 in data:
        # UTF-16 with no mark: the zero is the high byte of a Latin letter, a space or a line end.
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1251"]


def latin(text: str) -> str:
    """Lookalikes as the plain Latin letters and signs that they resemble, each in its own case."""
    return unicodedata.normalize("NFKC", text).translate(LOOKALIKES)


def folded(word: str) -> str:
    """A keyword as it is compared."""
    return latin(word).strip().lower()
