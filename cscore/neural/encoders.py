"""Loading an encoder and its tokenizer from the Hugging Face Hub or a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer
from transformers.utils import logging

from cscore.errors import InputError


def load_token_classifier(source: str, labels: list[str] | None = None) -> Any:
    """With `labels`, the model gets an output layer for them. transformers picks fused attention
    for every architecture that has it."""
    head: Any = label_maps(labels) | {"ignore_mismatched_sizes": True} if labels else {}
    return load_model(AutoModelForTokenClassification, source, **head)


def load_model(kind: Any, source: str, **options: Any) -> Any:
    """`kind` is one of transformers' Auto classes."""
    with _loading(source):
        return kind.from_pretrained(source, dtype=torch.float32, trust_remote_code=False, **options)


def load_tokenizer(source: str) -> Any:
    with _loading(source):
        return AutoTokenizer.from_pretrained(source, trust_remote_code=False)


def label_maps(labels: list[str]) -> dict[str, Any]:
    return {
        "id2label": dict(enumerate(labels)),
        "label2id": {label: number for number, label in enumerate(labels)},
    }


def quieten() -> None:
    # The load report would only say that the output layer is new.
    logging.set_verbosity_error()
    logging.set_tqdm_hook(_downloads_only)


@contextmanager
def _loading(source: str) -> Iterator[None]:
    quieten()
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot load the encoder {source!r}: {str(error).splitlines()[0]} Give an alias of "
            "docs/models.md, a Hugging Face model id or a folder, and check the connection."
        ) from error


def _downloads_only(factory: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Silence transformers' bars for reading and writing weights; the Hub client keeps its own."""
    return factory(*args, **kwargs | {"disable": True})
