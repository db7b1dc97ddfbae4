"""How a config key is declared, for the schema and for the manual."""

from typing import Any, NamedTuple

Schema = dict[str, Any]
"""JSON Schema for the usual ways to write a value. The readers are more forgiving, and have the last word."""

WHOLE: Schema = {"type": "integer", "minimum": 0}
RANGE: Schema = {"anyOf": [WHOLE, {"type": "array", "items": WHOLE, "minItems": 2, "maxItems": 2}]}
FLAG: Schema = {"type": "boolean"}
TEXT: Schema = {"type": "string"}
PICTURE: Schema = {"anyOf": [TEXT, {"type": "array", "items": TEXT}]}


class Key(NamedTuple):
    meaning: str
    schema: Schema
