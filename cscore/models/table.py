"""The kinds of model. A new one is a module beside this one, and a line here."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

from cscore.models.kind import Kind, ModelSettings

# Each module has a KIND, and is imported only when it is used.
KINDS = {
    "crf": "cscore.models.crf",
    "frequency": "cscore.models.frequency",
    "bilingual": "cscore.models.bilingual",
    "linear": "cscore.models.linear",
    "encoder": "cscore.models.encoder",
    "frozen": "cscore.models.frozen",
    "student": "cscore.models.student",
    "ready": "cscore.models.ready",
    "by_source": "cscore.models.by_source",
    "dialogue": "cscore.models.entailment.regression",
    "stack": "cscore.models.entailment.stack",
    "pair": "cscore.models.entailment.pair",
    "llm": "cscore.models.llm",
    "outside": "cscore.models.outside",
}


@cache
def kind_named(name: str) -> Kind[Any]:
    kind: Kind[Any] = import_module(KINDS[name]).KIND
    return kind


def on_one_core(models: Iterable[ModelSettings]) -> bool:
    return all(kind_named(model.kind).one_core for model in models)
