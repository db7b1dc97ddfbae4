"""Files that are either whole or absent, whatever stops the writer, and folders with one writer."""

import json
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

UNFINISHED_SUFFIX = ".unfinished"
LOCK_FILE = ".lock"
SECONDS_BETWEEN_TRIES = (0.01, 0.03, 0.1, 0.3, 1.0)


@contextmanager
def replacing(path: Path, *, is_shared: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole. With `is_shared`, others may write it too."""
    draft = path.with_name(f".{path.name}{uuid.uuid4().hex if is_shared else ''}{UNFINISHED_SUFFIX}")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _put_in_place(draft: Path, path: Path) -> None:
    """Windows refuses for as long as another program, such as a virus scanner, reads either file."""
    for seconds in SECONDS_BETWEEN_TRIES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)


def write_atomically(path: Path, content: str | bytes, *, is_shared: bool = False) -> None:
    with replacing(path, is_shared=is_shared) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def write_json(path: Path, data: object) -> None:
    write_atomically(path, json_text(data) + "\n")


def json_text(data: object, indent: str = "") -> str:
    """Indented JSON in which a list of numbers, such as a move, and a placed piece each stay on one line."""
    deeper = indent + "  "
    if isinstance(data, dict) and data:
        lines = (f"{deeper}{json.dumps(str(key))}: {json_text(item, deeper)}" for key, item in data.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    match data:
        case [{"piece": _, "cells": _}, *_]:  # in one call, since a result can hold a million of them
            items = json.dumps(data)[1:-1].replace('}, {"piece"', f'}},\n{deeper}{{"piece"')
        case [*entries] if any(isinstance(entry, dict | str) for entry in entries):
            items = f",\n{deeper}".join(json_text(entry, deeper) for entry in entries)
        case _:
            return json.dumps(data)
    return f"[\n{deeper}{items}\n{indent}]"


def read_json_object(path: Path) -> dict[str, Any] | None:
    """None if the file is missing, damaged or holds something else."""
    try:
        data = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


@contextmanager
def locked(folder: Path, *, insist: bool = False) -> Iterator[None]:
    """Raises `BlockingIOError` if another holds the lock. It ends with its process, so is never stale.

    Some network file systems have no locks. There the block runs without one, unless we `insist`.
    """
    import filelock  # slow to load

    with ExitStack() as stack:
        try:
            stack.enter_context(filelock.FileLock(folder / LOCK_FILE, blocking=False))
        except filelock.Timeout:
            raise BlockingIOError(f"{folder} is locked") from None
        except OSError:
            if insist:
                raise
        yield
