"""Contextual word embeddings from some layers of a frozen encoder.

Shapes: b windows, n pieces, w words, s the units of all the chosen layers.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel

from cscore.cache import MapCache, cached_map, model_key
from cscore.errors import InputError
from cscore.fingerprints import module_digest
from cscore.models.neural.devices import computing_in, memory_advice, pick_precision
from cscore.models.neural.encoders import load_config, load_encoder, load_tokenizer
from cscore.models.neural.pairs import batch_of
from cscore.models.neural.windows import (
    PieceSplitter,
    Window,
    even_batches,
    map_batches,
    windows_of,
)

States = NDArray[np.float16]
# A window's pieces, and the places among them where each word that it tags starts or ends.
_Text = tuple[tuple[int, ...], tuple[int, ...]]
_MAX_PIECES = 4
_SAVED_EVERY = 256
_CODE = module_digest(__name__, "torch", "transformers")


@dataclass
class StateReader:
    """Computes word embeddings with a frozen encoder. With `keep`, the states stay under
    data/cache/ for other folds, seeds and teachers."""

    source: str
    revision: str | None
    layers: Sequence[int]
    device: torch.device
    precision: str
    keep: bool = False

    @classmethod
    def of(
        cls,
        source: str,
        revision: str | None,
        layers: Sequence[int] | None,
        device: torch.device,
        precision: str,
        *,
        keep: bool,
    ) -> "StateReader":
        """Layers count from 1. By default, one near the middle is read, and one near the top."""
        config = load_config(source, revision)
        if config.is_encoder_decoder:
            raise InputError(f"{source}: has a decoder too. Use an encoder, such as xlmr_large.")
        depth = config.num_hidden_layers
        layers = layers or sorted({math.ceil(depth * 5 / 12), math.ceil(depth * 10 / 12)})
        if max(layers) > depth:
            raise InputError(
                f"{source}: has {depth} layers, and no layer {max(layers)}. "
                f"Set layers to numbers from 1 to {depth}."
            )
        return cls(source, revision, layers, device, pick_precision(precision, device), keep)

    def __call__(self, sentences: Sequence[Sequence[str]]) -> list[States]:
        """For each sentence, shape (w, s). A word has the mean of its pieces."""
        windows = windows_of(sentences, self._splitter)
        texts = [*map(_text, windows)]
        by_length = sorted(texts, key=lambda text: len(text[0]))
        cache = self._cache() if self.keep else None
        known = cached_map(by_length, self._read, cache, label="reading", batch_size=_SAVED_EVERY)
        states = [np.empty((len(words), self.width), np.float16) for words in sentences]
        for window, text in zip(windows, texts, strict=True):
            states[window.sentence][window.words.start : window.words.stop] = known[text]
        return states

    @property
    def width(self) -> int:
        return len(self.layers) * int(self._config.hidden_size)

    def _cache(self) -> MapCache[States]:
        def load(data: bytes) -> States:
            return np.frombuffer(data, np.float16).reshape(-1, self.width)

        key = model_key(self.source, self.revision), [*self.layers], self.precision, _CODE
        return MapCache("states", key, np.ndarray.tobytes, load)

    @cached_property
    def _config(self) -> Any:
        return load_config(self.source, self.revision)

    @cached_property
    def _splitter(self) -> PieceSplitter:
        tokenizer = load_tokenizer(self.source, self.revision, add_prefix_space=True)
        return PieceSplitter(tokenizer, self._config, _MAX_PIECES)

    @cached_property
    def _encoder(self) -> Any:
        """The encoder without the layers above the highest one that is read."""
        depth = max(self.layers)
        model, _ = load_encoder(AutoModel, self.source, self.revision, num_hidden_layers=depth)
        # Autocast would convert these weights anew for every batch.
        for layer in model.modules():
            if isinstance(layer, torch.nn.Linear):
                layer.to(getattr(torch, self.precision))
        return model.to(self.device).eval()

    def _read(self, texts: list[_Text]) -> list[States]:
        def word_means(batch: list[_Text]) -> Iterator[States]:
            hidden = self._hidden([pieces for pieces, _ in batch])
            for rows, (_, edges) in zip(hidden, batch, strict=True):
                yield np.array([rows[i:j].mean(axis=0) for i, j in pairwise(edges)], np.float16)

        units = 1024 if self.device.type == "cpu" else 16_384
        return map_batches(texts, even_batches([len(t[0]) for t in texts], units), word_means)

    def _hidden(self, rows: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        """Shape (b, n, s)."""
        batch = batch_of(
            [{"input_ids": [*row]} for row in rows], self._splitter.padding, self.device
        )
        with memory_advice("Use a smaller encoder, or --device cpu."):
            encoder = self._encoder
            with torch.no_grad(), computing_in(self.precision, self.device):
                every = encoder(**batch, output_hidden_states=True).hidden_states
        return torch.cat([every[layer] for layer in self.layers], dim=2).float().cpu().numpy()


def _text(window: Window) -> _Text:
    first = window.words.start - window.seen.start
    return tuple(window.units), tuple(window.edges[first : first + len(window.words) + 1])
