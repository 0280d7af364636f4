"""A workbench for code-switched language.

The names in `__all__` are the public Python API; docs/python.md describes them. Submodules are
internal and may change. Importing this package loads neither them nor torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cscore.corpus.jsonl import write_jsonl
    from cscore.corpus.reading import read_pairs, read_sentences
    from cscore.corpus.records import Pair, Sentence, Verdict
    from cscore.corpus.tokenizer import tokenize
    from cscore.entailment.models import load_entailment, train_entailment
    from cscore.errors import InputError, InputWarning
    from cscore.model_folder import save_model
    from cscore.scoring.scores import score_pairs, score_tags
    from cscore.switching.switch_points import switch_points
    from cscore.tagging.models import load_tagger, train_tagger
    from cscore.tagging.tagger import annotate

__all__ = [
    "InputError",
    "InputWarning",
    "Pair",
    "Sentence",
    "Verdict",
    "annotate",
    "load_entailment",
    "load_tagger",
    "read_pairs",
    "read_sentences",
    "save_model",
    "score_pairs",
    "score_tags",
    "switch_points",
    "tokenize",
    "train_entailment",
    "train_tagger",
    "write_jsonl",
]

_HOMES = {
    "corpus.jsonl": ("write_jsonl",),
    "corpus.reading": ("read_pairs", "read_sentences"),
    "corpus.records": ("Pair", "Sentence", "Verdict"),
    "corpus.tokenizer": ("tokenize",),
    "entailment.models": ("load_entailment", "train_entailment"),
    "errors": ("InputError", "InputWarning"),
    "model_folder": ("save_model",),
    "scoring.scores": ("score_pairs", "score_tags"),
    "switching.switch_points": ("switch_points",),
    "tagging.models": ("load_tagger", "train_tagger"),
    "tagging.tagger": ("annotate",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"cscore.{module}"), name)
    raise AttributeError(f"module 'cscore' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
