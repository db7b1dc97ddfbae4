"""Nothing is replaced by work on another question. It is set aside until its own question comes back."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from gridproof.pipeline.instance import file_digest

Say = Callable[[str], None]

ASIDE = "set-aside"
DIGITS = 12  # of a question's digest, in the name of its folder


def make_room(path: Path, read_question: Callable[[], str | None], question: str, say: Say) -> None:
    """Afterwards `path` is absent, or holds work on `question`."""
    if path.exists() and (held := read_question()) != question:
        set_aside(path, held, say)
    take_up(path.parent, question, say)


def set_aside(path: Path, question: str | None, say: Say, beside: Iterable[str] = ()) -> None:
    """`question` is the one that the file is about, or None if it is damaged."""
    folder = aside_folder(path.parent, question or "damaged")
    if not question or (folder / path.name).exists():
        folder = folder.with_name(f"{folder.name}-{(file_digest(path) or '')[:DIGITS]}")
    _move([*(path.parent / name for name in beside), path], folder)
    cause = "is for another puzzle or other settings" if question else "is damaged"
    say(f"{path} {cause}, and is set aside in {folder}.")


def take_up(folder: Path, question: str, say: Say) -> None:
    aside = aside_folder(folder, question)
    if files := [file for file in aside.glob("*") if not (folder / file.name).exists()]:
        _move(files, folder)
        say(f"The work that was set aside in {aside} is taken up again.")
        with suppress(OSError):  # each stays unless it is empty
            aside.rmdir()
            aside.parent.rmdir()


def aside_folder(folder: Path, question: str) -> Path:
    return folder / ASIDE / question[:DIGITS]


def json_files(folder: Path) -> list[Path]:
    """Of a folder in records/, with those that were set aside, which are as true as ever."""
    return [*sorted(folder.glob("*.json")), *sorted(folder.glob(f"{ASIDE}/*/*.json"))]


def _move(files: Iterable[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in filter(Path.exists, files):
        file.replace(folder / file.name)
