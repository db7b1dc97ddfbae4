"""Results and answers that a notebook shows as pictures."""

from collections.abc import Mapping
from typing import Any

from yaml.representer import Representer, SafeRepresenter

from gridproof.pipeline.console.summary import summary
from gridproof.pipeline.instance import Instance


class Displayed(dict[str, Any]):
    """A result or an answer. It is saved as a plain dict, so reading it back needs no gridproof."""

    def __init__(self, fields: Any = (), instance: Instance | None = None) -> None:
        super().__init__(fields)
        self._instance = instance
        if instance and "answers" in self:
            self["answers"] = [Displayed(answer, instance) for answer in self["answers"]]

    def __reduce__(self) -> tuple[type, tuple[Mapping[str, Any]]]:
        return dict, (dict(self),)

    def _repr_html_(self) -> str | None:
        """With None a notebook shows the plain dict."""
        from gridproof.reports.notebook import answers_html

        if self._instance is None:
            return None
        if "status" not in self:
            return answers_html(self._instance, [self])
        facts, _, _ = summary(self._instance, self).partition("\n\n")
        return answers_html(self._instance, self["answers"], facts)


# PyYAML picks a representer by the exact type.
SafeRepresenter.add_representer(Displayed, SafeRepresenter.represent_dict)
Representer.add_representer(Displayed, Representer.represent_dict)
