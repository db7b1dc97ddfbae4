"""From a file's bytes to plain text, however an editor saved it and whichever keyboard typed it."""

import logging
import re
import unicodedata
from pathlib import Path

import chardet

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import printable

UNICODE = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
]
CYRILLIC = "cp1251"
NOT_UNICODE = (
    "note: %s is not Unicode, so it was read as Windows-1251 (Cyrillic); save it as UTF-8 if that is wrong"
)
PACKED_FORMATS = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip"}
LINE_BREAK = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")
CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # comes along with text pasted from a chat
END_OF_DOS_FILE = b"\x1a"
CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f]")
INVISIBLE = (
    "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u20e3"  # the last three dress an emoji
)
LOOKALIKES = str.maketrans("АВЕІКМНОРСТУХавеікмнорстух×·", "ABEIKMHOPCTYXabeikmhopctyxx.", INVISIBLE)


def read_text(path: Path, most_bytes: int = limits.CONFIG_BYTES) -> str:
    return decode(read_bytes(path, most_bytes), str(path))


def read_bytes(path: Path, most_bytes: int) -> bytes:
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
    return data


def decode(data: bytes, name: str = "the file") -> str:
    """Text with `\\n` line ends and no byte order mark."""
    for signature, packing in PACKED_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"this is a {packing} file, not text; unpack it, or save it as text or CSV")
    data = data.removesuffix(END_OF_DOS_FILE)
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*UNICODE, CYRILLIC],
        no_match_encoding=CYRILLIC,
        compat_names=False,
    )["encoding"]
    if encoding is None or CONTROL.search(text := data.decode(encoding, errors="replace")):
        raise InputError("this is not a text file; save it as plain text or CSV, in UTF-8")
    if encoding == CYRILLIC:
        logging.getLogger(__name__).warning(NOT_UNICODE, printable(name))
    return CODE_FENCE.sub("", LINE_BREAK.sub("\n", text.lstrip("\ufeff")))


def latin(text: str) -> str:
    """Lookalikes as the plain Latin letters and signs that they resemble, each in its own case."""
    return unicodedata.normalize("NFKC", text).translate(LOOKALIKES)


def folded(word: str) -> str:
    """A keyword as it is compared."""
    return latin(word).strip().lower()
