"""A workbench for code-switched language.

The names in `__all__` are the public Python API; docs/python.md describes them. Submodules are
internal and may change. Importing this package loads neither them nor torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cscore.corpus.formats.jsonl import write_jsonl
    from cscore.corpus.predictions import read_predictions, read_verdicts
    from cscore.corpus.reading import read_pairs, read_sentences
    from cscore.corpus.records import Pair, Sentence, Verdict
    from cscore.corpus.tokenizer import tokenize
    from cscore.corpus.writing import write_records
    from cscore.entailment.models import load_entailment, train_entailment
    from cscore.errors import InputError, InputWarning
    from cscore.inspection.overview import inspect_corpus
    from cscore.model_folder import save_model
    from cscore.results.schema import read_result
    from cscore.scoring.scores import compare_pairs, compare_tags, score_pairs, score_tags
    from cscore.switching.switch_points import switch_points
    from cscore.tagging.models import load_tagger, train_tagger
    from cscore.tagging.tagger import annotate, with_languages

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
    "corpus.formats.jsonl": ("write_jsonl",),
    "corpus.predictions": ("read_predictions", "read_verdicts"),
    "corpus.reading": ("read_pairs", "read_sentences"),
    "corpus.records": ("Pair", "Sentence", "Verdict"),
    "corpus.tokenizer": ("tokenize",),
    "corpus.writing": ("write_records",),
    "entailment.models": ("load_entailment", "train_entailment"),
    "errors": ("InputError", "InputWarning"),
    "inspection.overview": ("inspect_corpus",),
    "model_folder": ("save_model",),
    "results.schema": ("read_result",),
    "scoring.scores": ("compare_pairs", "compare_tags", "score_pairs", "score_tags"),
    "switching.switch_points": ("switch_points",),
    "tagging.models": ("load_tagger", "train_tagger"),
    "tagging.tagger": ("annotate", "with_languages"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"cscore.{module}"), name)
    raise AttributeError(f"module 'cscore' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
