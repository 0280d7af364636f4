"""Training the student's network on the probabilities of tags.

It has its own loop, as the embedding is too large for an optimizer that passes over every row.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn.functional import cross_entropy, dropout, layer_norm, relu
from transformers import get_linear_schedule_with_warmup

from cscore.models.crf import word_features
from cscore.models.student.tagger import EPSILON, Weights, in_a_row
from cscore.progress import track

_BATCH, _RATE, _EMBEDDING_RATE, _WARMUP_STEPS = 32, 0.002, 0.03, 50
# Unless `epochs` is set, a small corpus gets more of them.
_STEPS, _FEWEST_EPOCHS, _MOST_EPOCHS = 600, 5, 100


class SoftExample(NamedTuple):
    """`probabilities` has the shape (words, tags). A row's sum is its word's weight in the loss."""

    words: Sequence[str]
    probabilities: NDArray[np.float32]


class Shape(NamedTuple):
    """`tags` says how many tags each layer of labels has. Their columns stand side by side."""

    tags: Sequence[int]
    width: int = 128
    convolutions: int = 3
    dropout: float = 0.35


class Network(nn.Module):
    """What `Student` computes, with dropout."""

    def __init__(self, features: int, shape: Shape) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.embedding = nn.EmbeddingBag(features, width, mode="sum", sparse=True)
        nn.init.normal_(self.embedding.weight, std=0.03)
        self.convolutions = nn.ModuleList(
            nn.Linear(3 * width, width) for _ in range(shape.convolutions)
        )
        self.output = nn.Linear(width, sum(shape.tags))

    def forward(self, table: Any, row: torch.Tensor) -> torch.Tensor:
        """The logits at the places of `row` that are no gap."""
        values = dropout(torch.from_numpy(table.data), self.shape.dropout, self.training)
        columns, starts = (torch.from_numpy(x).long() for x in (table.indices, table.indptr[:-1]))
        vectors = layer_norm(
            self.embedding(columns, starts, values), [self.shape.width], eps=EPSILON
        )
        real = row >= 0
        states = vectors[row] * real[:, None]
        for layer in self.convolutions:
            seen = dropout(states, self.shape.dropout, self.training)
            windows = torch.cat([seen.roll(1, 0), seen, seen.roll(-1, 0)], dim=1)
            states = states + relu(layer(windows)) * real[:, None]
        logits: torch.Tensor = self.output(states[real])
        return logits

    def arrays(self) -> Weights:
        """As `Student` holds them, and as precise as it stores them."""
        layers: Any = self.convolutions
        weights = {
            "embedding": self.embedding.weight,
            "convolutions": torch.stack([layer.weight.T for layer in layers]),
            "biases": torch.stack([layer.bias for layer in layers]),
            "output": self.output.weight.T,
            "prior": self.output.bias,
        }
        return {name: x.detach().half().float().contiguous().numpy() for name, x in weights.items()}


def common_features(sentences: Iterable[Sequence[str]], most: int = 60_000) -> list[str]:
    """The commonest spelling features of those that occur twice or more."""
    counts = Counter[str]()
    for word, count in Counter(chain.from_iterable(sentences)).items():
        counts.update(dict.fromkeys(word_features(word), count))
    return [name for name, count in counts.most_common(most) if count > 1]


def learn(
    examples: Sequence[SoftExample],
    features_of: Callable[[list[str]], Any],
    epochs: int | None,
    seed: int,
    shape: Shape,
) -> Weights:
    """`features_of` gives a sparse table with a row for each of some words."""
    vocabulary = [*dict.fromkeys(word for example in examples for word in example.words)]
    table, place = features_of(vocabulary), {word: i for i, word in enumerate(vocabulary)}
    torch.manual_seed(seed)
    network = Network(table.shape[1], shape)
    batches = _batches(len(examples), epochs, random.Random(seed))
    dense = [*network.convolutions.parameters(), *network.output.parameters()]
    optimizers = (
        torch.optim.AdamW(dense, _RATE, fused=True),
        torch.optim.Adagrad(network.embedding.parameters(), _EMBEDDING_RATE),
    )
    schedules = [
        get_linear_schedule_with_warmup(optimizer, _WARMUP_STEPS, len(batches))
        for optimizer in optimizers
    ]
    for batch in track(batches, "student"):
        words, row = in_a_row([examples[i].words for i in batch])
        logits = network(table[[place[word] for word in words]], torch.from_numpy(row))
        wanted = torch.from_numpy(np.concatenate([examples[i].probabilities for i in batch]))
        layers = (scores.split([*shape.tags], dim=1) for scores in (logits, wanted))
        torch.stack([*map(cross_entropy, *layers)]).sum().backward()
        with torch.sparse.check_sparse_tensor_invariants(False):
            for part in (*optimizers, *schedules):
                part.step()
        network.zero_grad()
    return network.arrays()


def _batches(count: int, epochs: int | None, rng: random.Random) -> list[list[int]]:
    enough = math.ceil(_STEPS * _BATCH / count)
    orders = (
        rng.sample(range(count), count)
        for _ in range(epochs or min(max(enough, _FEWEST_EPOCHS), _MOST_EPOCHS))
    )
    return [order[i : i + _BATCH] for order in orders for i in range(0, count, _BATCH)]
