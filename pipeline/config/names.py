"""Instance names. Each becomes a folder under results/, a file under records/ and part of a link."""

import re

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.instance import digest

SAFE = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9_-])?")
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?", re.IGNORECASE)
SITE_FOLDER = "site"


def safe_name(name: object) -> str:
    if fault := _fault(name):
        raise InputError(f"{quoted(name)} cannot be an instance's name: {fault}")
    return str(name)


def name_for_file(stem: str) -> str:
    """The file's own name where that is safe. Otherwise a digest keeps different files apart."""
    if not _fault(stem):
        return stem
    words = "-".join(re.findall("[A-Za-z0-9]+", stem))[: limits.NAME_LENGTH // 2]
    return f"{words or 'instance'}-{digest(stem)[:6]}"


def _fault(name: object) -> str | None:
    if not isinstance(name, str) or not SAFE.fullmatch(name):
        return (
            "it becomes a folder, so use Latin letters, digits, - _ and . and start with a letter or digit; "
            "`title` takes any text"
        )
    if len(name) > limits.NAME_LENGTH:
        return f"it is longer than {limits.NAME_LENGTH} characters"
    if name.lower() == SITE_FOLDER:
        return "results/site is where the site goes"
    return "Windows allows no folder of that name" if WINDOWS_DEVICE.fullmatch(name) else None
