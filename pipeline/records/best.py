"""records/: the best verified answer to each question, and where it came from."""

import datetime
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.errors import GridproofError, InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.storage import read_json_object, write_json
from gridproof.pipeline.store.aside import Say, json_files, make_room
from gridproof.pipeline.verify import check

Record = dict[str, Any]

FORMAT = 1
ORIGIN_FIELDS = ("by", "command", "random_seed", "commit")


class RecordRefusedError(GridproofError):
    """The answer is illegal, or no better than the one on record."""


def load_records(folder: Path) -> dict[str, Record]:
    """The best record for each puzzle hash. Every file is verified again."""
    return {puzzle_hash: record for puzzle_hash, (_, record) in _best_files(folder).items()}


def add_record(
    folder: Path, instance: Instance, answer: Answer, origin: dict[str, Any], say: Say
) -> tuple[Path, Record]:
    question = instance.puzzle.describe()
    verdict = check(question, answer)
    if not verdict.valid:
        raise RecordRefusedError("\n  ".join(["the answer is not legal:", *verdict.errors]))
    path, old = _best_files(folder).get(instance.puzzle_hash, (folder / f"{instance.name}.json", None))
    record = {
        "format": FORMAT,
        "name": instance.name,
        "question": question,
        "puzzle_hash": instance.puzzle_hash,
        "value": verdict.value,
        **instance.puzzle.canonical(answer),
        **{field: origin.get(field) for field in ORIGIN_FIELDS},
        "date": datetime.date.today().isoformat(),
    }
    if old and not _beats(record, old, instance):
        held = "an answer" if old["value"] is None else f"{old['value']}, and {verdict.value} is no better"
        raise RecordRefusedError(f"{path} already holds {held}")
    if not old:
        make_room(path, lambda: _verified(path)[1].puzzle_hash, instance.puzzle_hash, say)
    folder.mkdir(parents=True, exist_ok=True)
    write_json(path, record)
    return path, record


def _beats(record: Record, other: Record, instance: Instance) -> bool:
    sign = instance.puzzle.criterion.sense
    return bool(sign and sign * record["value"] > sign * other["value"])


def _best_files(folder: Path) -> dict[str, tuple[Path, Record]]:
    best: dict[str, tuple[Path, Record]] = {}
    for path in json_files(folder):
        try:
            record, instance = _verified(path)
        except InputError as error:
            raise InputError(f"{path}: {error}\nRestore this record, or remove it.") from None
        if instance.puzzle_hash not in best or _beats(record, best[instance.puzzle_hash][1], instance):
            best[instance.puzzle_hash] = path, record
    return best


def _verified(path: Path) -> tuple[Record, Instance]:
    record = read_json_object(path)
    if record is None or record.get("format") != FORMAT or not isinstance(record.get("question"), dict):
        raise InputError(f"not a record of format {FORMAT}")
    instance = build_instance(record["question"], "question")
    if record.get("puzzle_hash") != instance.puzzle_hash:
        raise InputError("puzzle_hash is not that of the record's question")
    verdict = check(instance.puzzle.describe(), record)
    if not verdict.valid:
        raise InputError(f"the answer is not legal: {verdict.errors[0]}")
    if "value" not in record or record["value"] != verdict.value:
        raise InputError(f"value is {record.get('value')}, but the answer's value is {verdict.value}")
    return record, instance
