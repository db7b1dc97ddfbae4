"""One mapping of a config, read key by key, with each message placed at its key."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from copy import copy
from functools import partial
from typing import Any, Self, TypeVar

from gridproof.pipeline.config.values import is_unset, reader_of
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted, suggestion, within
from gridproof.pipeline.formats.text import folded
from gridproof.pipeline.formats.yaml_source import Scalar
from gridproof.pipeline.keys import Keys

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

    def __init__(self, data: object, keys: Keys) -> None:
        self.keys = keys
        self._written: dict[str, object] = {}
        self._values: dict[str, object] = {}
        for written, value in mapping(data).items():
            key = str(written) if written in keys else folded(written) if isinstance(written, str) else ""
            if key not in keys:
                raise InputError(
                    f"{placed(f'unknown key {quoted(written)}', written)}; {suggestion(key, keys)}"
                )
            if key in self._written:
                raise InputError(f"{placed(key, written)}: the key is repeated")
            self._written[key] = written
            if not is_unset(value):
                self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def under(self, keys: Keys) -> Self:
        """The same mapping, read by other declarations. Each puzzle has its own `objective`, say."""
        fields = copy(self)
        fields.keys = keys
        return fields

    def read(self, key: str, *context: object) -> Any:
        """By the key's declaration. The context goes to a reader of its own."""
        declared = self.keys[key]
        if key not in self._values:
            if declared.hint:
                self.require(key, declared.hint)
            return declared.default
        read = partial(declared.read, *context) if declared.read else reader_of(declared.form)
        return self.get(key, read, None)

    def stated(self) -> dict[str, Any]:
        """The values of the declared keys that are there, or have to be."""
        return {key: self.read(key) for key, declared in self.keys.items() if key in self or declared.hint}

    def get(self, key: str, read: Callable[[object], Value], default: Default) -> Value | Default:
        if key not in self._values:
            return default
        try:
            return read(self._values[key])
        except InputError:  # cheaper than always entering `at`, which counts in a long list of conditions
            with self.at(key):
                raise

    def at(self, key: str) -> AbstractContextManager[None]:
        return within(placed(key, self._written.get(key)))

    def require(self, key: str, hint: str) -> None:
        if key not in self:
            with self.at(key):
                raise InputError(f"{'empty' if key in self._written else 'missing'}; {hint}")

    def refuse(self, keys: Iterable[str], cause: str) -> None:
        for key in keys:
            if key in self:
                with self.at(key):
                    raise InputError(cause)
