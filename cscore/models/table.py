"""The kinds of model. A new one is a module beside this one, and a line here."""

from functools import cache
from importlib import import_module
from typing import Any

from cscore.models.kind import Kind

# Each module has a KIND, and is imported only when it is used.
KINDS = {
    "crf": "cscore.models.crf",
    "frequency": "cscore.models.frequency",
    "bilingual": "cscore.models.bilingual",
    "linear": "cscore.models.linear",
    "encoder": "cscore.models.encoder",
    "dialogue": "cscore.models.dialogue",
    "stack": "cscore.models.stack",
    "pair": "cscore.models.pair",
    "llm": "cscore.models.llm",
    "outside": "cscore.models.outside",
}


@cache
def kind_named(name: str) -> Kind[Any]:
    kind: Kind[Any] = import_module(KINDS[name]).KIND
    return kind
