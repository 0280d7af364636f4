"""A workbench for code-switched language.

The names in `__all__` are the public Python API; docs/python.md describes them. Submodules are
internal and may change. Importing this package loads neither them nor torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cscore.data.audit import inspect_corpus
    from cscore.data.predictions import read_predictions, read_verdicts
    from cscore.data.reading import read_pairs, read_sentences
    from cscore.data.records import Pair, Sentence, Verdict
    from cscore.data.stored import write_jsonl
    from cscore.data.writing import write_records
    from cscore.errors import InputError, InputWarning
    from cscore.models.api import train_entailment, train_tagger
    from cscore.models.folder import save_model
    from cscore.models.tagger import annotate, with_languages
    from cscore.models.training import load_entailment, load_tagger
    from cscore.models.user_code import load_code
    from cscore.ready.pipeline import load
    from cscore.results.schema import read_result
    from cscore.tasks.scoring import compare_pairs, compare_tags, score_pairs, score_tags
    from cscore.text.switch_points import switch_points
    from cscore.text.tokenizer import tokenize

__all__ = [
    "InputError",
    "InputWarning",
    "Pair",
    "Sentence",
    "Verdict",
    "annotate",
    "compare_pairs",
    "compare_tags",
    "inspect_corpus",
    "load",
    "load_code",
    "load_entailment",
    "load_tagger",
    "read_pairs",
    "read_predictions",
    "read_result",
    "read_sentences",
    "read_verdicts",
    "save_model",
    "score_pairs",
    "score_tags",
    "switch_points",
    "tokenize",
    "train_entailment",
    "train_tagger",
    "with_languages",
    "write_jsonl",
    "write_records",
]

_HOMES = {
    "data.audit": ("inspect_corpus",),
    "data.predictions": ("read_predictions", "read_verdicts"),
    "data.reading": ("read_pairs", "read_sentences"),
    "data.records": ("Pair", "Sentence", "Verdict"),
    "data.stored": ("write_jsonl",),
    "data.writing": ("write_records",),
    "errors": ("InputError", "InputWarning"),
    "models.api": ("train_entailment", "train_tagger"),
    "models.folder": ("save_model",),
    "models.tagger": ("annotate", "with_languages"),
    "models.training": ("load_entailment", "load_tagger"),
    "models.user_code": ("load_code",),
    "ready.pipeline": ("load",),
    "results.schema": ("read_result",),
    "tasks.scoring": ("compare_pairs", "compare_tags", "score_pairs", "score_tags"),
    "text.switch_points": ("switch_points",),
    "text.tokenizer": ("tokenize",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"cscore.{module}"), name)
    raise AttributeError(f"module 'cscore' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
