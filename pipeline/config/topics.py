"""`site: questions:`, whose topics each gather the instances that bear on one larger matter."""

from dataclasses import dataclass

from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields, mapping, placed
from gridproof.pipeline.config.names import safe_name
from gridproof.pipeline.config.presentation import translatable
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted, within

KEYS = ("title", "answer", "text", "picture", "instances", "headlines", "controls")
PICTURES = ("quadrants", "prices", "climb")


@dataclass(frozen=True)
class Topic:
    """`instances` may name sweeps too. `headlines` and `controls` are some of them."""

    name: str
    title: str
    instances: tuple[str, ...]
    answer: str | None = None
    text: str | None = None
    picture: str | None = None
    headlines: tuple[str, ...] = ()
    controls: tuple[str, ...] = ()


def read_topics(value: object) -> tuple[Topic, ...]:
    return tuple(_topic(key, entry) for key, entry in mapping(value).items())


def _topic(key: object, entry: object) -> Topic:
    with within(placed(quoted(key), key)):
        fields = Fields(entry, KEYS)
        title = fields.require("title", translatable, "say what the question is")
        instances = fields.require("instances", _names, "list the instances and sweeps that bear on it")

        def some_instances(value: object) -> tuple[str, ...]:
            if strangers := [name for name in _names(value) if name not in instances]:
                raise InputError(f"{quoted(strangers[0])} is not among this topic's `instances`")
            return _names(value)

        return Topic(
            safe_name(key),
            title,
            instances,
            answer=fields.get("answer", translatable, None),
            text=fields.get("text", translatable, None),
            picture=fields.get("picture", values.one_of(PICTURES), None),
            headlines=fields.get("headlines", some_instances, ()),
            controls=fields.get("controls", some_instances, ()),
        )


def _names(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise InputError(f"{quoted(value)} is not a list of names, such as [one, other]")
    return tuple(dict.fromkeys(map(safe_name, value)))
