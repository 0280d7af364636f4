"""Loading an encoder and its tokenizer from the Hugging Face Hub or a folder."""

from typing import Any

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer
from transformers.utils import logging

from cscore.errors import InputError


def load_token_classifier(source: str, labels: list[str] | None = None) -> tuple[Any, Any]:
    """The model and its tokenizer. With `labels`, the model gets an output layer for them."""
    # The load report would only say that the output layer is new.
    logging.set_verbosity_error()
    head: dict[str, Any] = {
        "id2label": dict(enumerate(labels or ())),
        "label2id": {label: number for number, label in enumerate(labels or ())},
        "ignore_mismatched_sizes": True,
    }
    logging.set_tqdm_hook(_downloads_only)
    try:
        tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        model = AutoModelForTokenClassification.from_pretrained(
            source, dtype=torch.float32, trust_remote_code=False, **(head if labels else {})
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot load the encoder {source!r}: {str(error).splitlines()[0]} "
            "Give crf, minilm, a Hugging Face model id or a folder, and check the connection."
        ) from error
    return model, tokenizer


def _downloads_only(factory: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Silence transformers' bars for reading and writing weights; the Hub client keeps its own."""
    return factory(*args, **kwargs | {"disable": True})
