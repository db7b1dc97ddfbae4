"""One mapping of a config, read key by key, with each message placed at its key."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import TypeVar

from gridproof.pipeline.config.values import is_unset, one_of
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted, suggestion, within
from gridproof.pipeline.formats.text import folded
from gridproof.pipeline.formats.yaml_source import Scalar

Value = TypeVar("Value")
Default = TypeVar("Default")


def mapping(value: object) -> Mapping[object, object]:
    if not isinstance(value, Mapping):
        found = "nothing" if is_unset(value) else quoted(value)
        raise InputError(f"expected `key: value` lines, and found {found}")
    return value


def placed(label: str, key: object) -> str:
    return f"{label} (line {key.line})" if isinstance(key, Scalar) else label


class Fields:
    """Keys are matched in any letter case. A key with no value counts as absent."""

    def __init__(self, data: object, known: Collection[str]) -> None:
        self._places: dict[str, str] = {}
        self._values: dict[str, object] = {}
        for written, value in mapping(data).items():
            key = folded(written) if isinstance(written, str) else ""
            if key not in known:
                raise InputError(
                    f"{placed(f'unknown key {quoted(written)}', written)}; {suggestion(key, known)}"
                )
            if key in self._places:
                raise InputError(f"{placed(key, written)}: the key is repeated")
            self._places[key] = placed(key, written)
            if not is_unset(value):
                self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def at(self, key: str) -> AbstractContextManager[None]:
        return within(self._places.get(key, key))

    def get(self, key: str, read: Callable[[object], Value], default: Default) -> Value | Default:
        if key not in self:
            return default
        with self.at(key):
            return read(self._values[key])

    def choice(self, key: str, choices: Iterable[str]) -> str:
        """The first is the default."""
        words = list(choices)
        return self.get(key, one_of(words), words[0])

    def require(self, key: str, read: Callable[[object], Value], hint: str) -> Value:
        with self.at(key):
            if key not in self:
                raise InputError(f"{'empty' if key in self._places else 'missing'}; {hint}")
            return read(self._values[key])

    def refuse(self, keys: Iterable[str], cause: str) -> None:
        for key in keys:
            if key in self:
                with self.at(key):
                    raise InputError(cause)
