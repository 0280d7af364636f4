"""The BiLSTMs of `frozen`.

Shapes: w the words of a batch, t labels.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu
from torch.nn.utils.rnn import pad_sequence

_PROJECTED, _SPELLING, _RECURRENT = 256, 64, 128
_STATE_DROPOUT, _DROPOUT = 0.2, 0.3
_EMBEDDING_SPEED = 10


class Batch(NamedTuple):
    """Sentences of these `lengths`, end to end. Each word's `features` begin at its `offsets`."""

    states: Tensor
    features: Tensor
    offsets: Tensor
    sources: Tensor
    lengths: Sequence[int]


class _BiLstm(nn.Module):
    def __init__(self, width: int, features: int, sources: int, tags: int) -> None:
        super().__init__()
        self.projection = nn.Linear(width, _PROJECTED)
        self.source_embedding = nn.Embedding(sources, _PROJECTED)
        self.spelling_embedding = nn.EmbeddingBag(features, _SPELLING)
        nn.init.zeros_(self.source_embedding.weight)
        nn.init.normal_(self.spelling_embedding.weight, std=0.1)
        self.rightward, self.leftward = (
            nn.LSTM(_PROJECTED + _SPELLING, _RECURRENT) for _ in range(2)
        )
        self.output = nn.Linear(_PROJECTED + _SPELLING + 2 * _RECURRENT, tags)

    def forward(self, batch: Batch) -> Tensor:
        meaning = gelu(self.projection(batch.states) + self.source_embedding(batch.sources))
        words = torch.cat([meaning, self.spelling_embedding(batch.features, batch.offsets)], dim=1)
        words = dropout(words, _DROPOUT, self.training)
        # One LSTM a direction, so that padding comes last for each. Packing is much slower.
        rightward = _run(self.rightward, words, batch.lengths)
        leftward = _run(self.leftward, words.flip(0), batch.lengths[::-1]).flip(0)
        context = dropout(torch.cat([rightward, leftward], dim=1), _DROPOUT, self.training)
        logits: Tensor = self.output(torch.cat([words, context], dim=1))
        return logits


def _run(lstm: nn.LSTM, words: Tensor, lengths: Sequence[int]) -> Tensor:
    # Left to autocast, a bfloat16 LSTM fails on a processor that lacks those instructions.
    if torch.is_autocast_enabled(words.device.type):
        words = words.to(torch.get_autocast_dtype(words.device.type))
    outputs = lstm(pad_sequence([*words.split([*lengths])]))[0].transpose(0, 1)
    real = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    return outputs[real.to(words.device)]  # type: ignore[no-any-return]


class Networks(nn.Module):
    """BiLSTMs that differ in their initial weights and dropout. `mean` and `spread` standardise
    the states, a few of whose units are far larger than the rest."""

    mean: Tensor
    spread: Tensor

    def __init__(self, count: int, width: int, features: int, sources: int, tags: int) -> None:
        super().__init__()
        self.members = nn.ModuleList(_BiLstm(width, features, sources, tags) for _ in range(count))
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))

    def forward(self, batch: Batch) -> Tensor:
        """Log-probabilities, of shape (networks, w, t)."""
        states = dropout((batch.states - self.mean) / self.spread, _STATE_DROPOUT, self.training)
        batch = batch._replace(states=states)
        return torch.stack([member(batch) for member in self.members]).float().log_softmax(dim=2)

    @staticmethod
    def speed(name: str) -> float:
        """An embedding's row is seldom used, so it learns faster."""
        return _EMBEDDING_SPEED if "embedding" in name else 1
