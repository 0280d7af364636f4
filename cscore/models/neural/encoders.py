"""Loading a model and its tokenizer from a commit on the Hugging Face Hub, or from a folder.

`kind` is one of transformers' Auto classes. They ignore the `revision` of a folder.
"""

from collections.abc import Collection
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForTokenClassification, AutoTokenizer
from transformers.utils import logging

from cscore.errors import InputError, some
from cscore.models.neural.damage import TOKENIZER_FILES, WEIGHT_FILES, loading


def load_token_classifier(source: str, labels: list[str], revision: str | None = None) -> Any:
    """An encoder with an output layer for `labels`."""
    return load_encoder(AutoModelForTokenClassification, source, revision, **label_maps(labels))[0]


def load_encoder(kind: Any, source: str, revision: str | None, **config: Any) -> tuple[Any, bool]:
    """A model to train, and whether any layer is new. Only its head and its pooler may be."""
    model, new = _load(kind, source, revision, config)
    body = "" if model.base_model is model else f"{model.base_model_prefix}."
    _refuse(source, [key for key in new if key.startswith(body) and "pooler" not in key.split(".")])
    return model, bool(new)


def load_model(kind: Any, source: str, revision: str | None = None) -> Any:
    """A model to use as it is, so the checkpoint must hold every weight."""
    model, new = _load(kind, source, revision, {})
    _refuse(source, new)
    return model


def load_config(source: str, revision: str | None = None) -> Any:
    quieten()
    with loading(source, revision):
        return AutoConfig.from_pretrained(source, revision=revision, trust_remote_code=False)


def load_tokenizer(source: str, revision: str | None = None, **options: Any) -> Any:
    quieten()
    with loading(source, revision, TOKENIZER_FILES):
        tokenizer = AutoTokenizer.from_pretrained(
            source, revision=revision, trust_remote_code=False, **options
        )
    # Without its files, transformers makes up a tokenizer to which every word is unknown.
    if not any(map(str.isalnum, tokenizer.get_vocab())):
        raise InputError(f"{source}: has no tokenizer files. Add them.")
    return tokenizer


def label_maps(labels: list[str]) -> dict[str, Any]:
    return {
        "id2label": dict(enumerate(labels)),
        "label2id": {label: number for number, label in enumerate(labels)},
    }


def quieten() -> None:
    # Whatever the load report would say is either expected or refused.
    logging.set_verbosity_error()
    logging.set_tqdm_hook(_downloads_only)


def _load(
    kind: Any, source: str, revision: str | None, config: dict[str, Any]
) -> tuple[Any, set[str]]:
    """The model, and the names of the weights that it drew at random."""
    quieten()
    with loading(source, revision, WEIGHT_FILES):
        model, report = kind.from_pretrained(
            source,
            revision=revision,
            dtype=torch.float32,
            trust_remote_code=False,
            ignore_mismatched_sizes=True,
            output_loading_info=True,
            **config,
        )
    return model, {*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])}


def _refuse(source: str, random: Collection[str]) -> None:
    if random:
        raise InputError(
            f"{source}: {len(random):,} weight(s) are missing or of another shape, and would be "
            f"random: {some((key[-40:] for key in sorted(random)), 3)}. Use a checkpoint that "
            "save_pretrained wrote for this kind of model, with its own config.json."
        )


def _downloads_only(factory: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Silence transformers' bars for reading and writing weights; the Hub client keeps its own."""
    return factory(*args, **kwargs | {"disable": True})
