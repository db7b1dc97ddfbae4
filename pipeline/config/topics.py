"""`site: questions:`, whose topics each gather the instances that bear on one larger matter."""

from dataclasses import dataclass

from gridproof.pipeline.config.fields import Fields, mapping, placed
from gridproof.pipeline.config.names import safe_name
from gridproof.pipeline.config.presentation import words
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.keys import Key, word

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
        topic = Topic(safe_name(key), **fields.stated())
        for own, names in (("headlines", topic.headlines), ("controls", topic.controls)):
            if strangers := [name for name in names if name not in topic.instances]:
                fields.refuse([own], f"{quoted(strangers[0])} is not among this topic's `instances`")
        return topic


def _names(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise InputError(f"{quoted(value)} is not a list of names, such as [one, other]")
    return tuple(dict.fromkeys(map(safe_name, value)))


KEYS = {
    "title": words("Required: the matter, as a heading.", hint="say what the question is"),
    "instances": Key(
        "Required: the instances and sweeps, of either config, that bear on it.",
        list[str],
        _names,
        hint="list the instances and sweeps that bear on it",
    ),
    "headlines": Key("Those whose answers the front page shows, by default the first.", list[str], _names),
    "controls": Key("Those that only try the search on a task whose answer is known.", list[str], _names),
    "answer": words("Your own summary, also shown on the front page. Nothing checks it."),
    "text": words("A longer explanation."),
    "picture": Key("A ready-made explanation with a picture.", word(PICTURES)),
}
