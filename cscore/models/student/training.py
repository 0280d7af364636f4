"""Training the student's network on the probabilities of tags.

It has its own loop, as the embedding is too large for an optimizer that passes over every row.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn.functional import cross_entropy, dropout, layer_norm, relu
from transformers import get_linear_schedule_with_warmup

from cscore.models.crf import word_features
from cscore.models.student.tagger import EPSILON, feature_table, in_a_row
from cscore.progress import track

_WIDTH, _LAYERS, _DROPOUT = 128, 3, 0.35
_BATCH, _RATE, _EMBEDDING_RATE, _WARMUP_STEPS = 32, 0.002, 0.03, 50
_MOST_FEATURES = 60_000
# Unless `epochs` is set, a small corpus gets more of them.
_STEPS, _FEWEST_EPOCHS, _MOST_EPOCHS = 600, 5, 100


class Lesson(NamedTuple):
    """`chances` has the shape (words, tags). A row's sum is its word's weight in the loss."""

    words: Sequence[str]
    chances: NDArray[np.float32]


class Network(nn.Module):
    """What `Student` computes, with dropout."""

    def __init__(self, features: int, tags: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, _WIDTH, mode="sum", sparse=True)
        nn.init.normal_(self.embedding.weight, std=0.03)
        self.convolutions = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in range(_LAYERS))
        self.output = nn.Linear(_WIDTH, tags)

    def forward(self, table: Any, row: torch.Tensor) -> torch.Tensor:
        """The logits at the places of `row` that are no gap."""
        values = dropout(torch.from_numpy(table.data), _DROPOUT, self.training)
        columns, starts = (torch.from_numpy(x).long() for x in (table.indices, table.indptr[:-1]))
        vectors = layer_norm(self.embedding(columns, starts, values), [_WIDTH], eps=EPSILON)
        real = row >= 0
        states = vectors[row] * real[:, None]
        for layer in self.convolutions:
            seen = dropout(states, _DROPOUT, self.training)
            windows = torch.cat([seen.roll(1, 0), seen, seen.roll(-1, 0)], dim=1)
            states = states + relu(layer(windows)) * real[:, None]
        logits: torch.Tensor = self.output(states[real])
        return logits

    def arrays(self) -> dict[str, NDArray[np.float32]]:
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


def learn(lessons: Sequence[Lesson], epochs: int | None, seed: int) -> tuple[list[str], Network]:
    """The features that occur twice or more, and a network on them."""
    uses = Counter(word for lesson in lessons for word in lesson.words)
    counts = Counter[str]()
    for word, count in uses.items():
        counts.update(dict.fromkeys(word_features(word), count))
    features = [name for name, count in counts.most_common(_MOST_FEATURES) if count > 1]
    table = feature_table([*uses], {name: i for i, name in enumerate(features)})
    place = {word: i for i, word in enumerate(uses)}
    torch.manual_seed(seed)
    network = Network(len(features), lessons[0].chances.shape[1])
    batches = _batches(len(lessons), epochs, random.Random(seed))
    dense = [*network.convolutions.parameters(), *network.output.parameters()]
    optimizers = (
        torch.optim.AdamW(dense, _RATE, fused=True),
        torch.optim.Adagrad(network.embedding.parameters(), _EMBEDDING_RATE),
    )
    rates = [
        get_linear_schedule_with_warmup(own, _WARMUP_STEPS, len(batches)) for own in optimizers
    ]
    for batch in track(batches, "student"):
        words, row = in_a_row([lessons[i].words for i in batch])
        logits = network(table[[place[word] for word in words]], torch.from_numpy(row))
        wanted = torch.from_numpy(np.concatenate([lessons[i].chances for i in batch]))
        cross_entropy(logits, wanted).backward()
        with torch.sparse.check_sparse_tensor_invariants(False):
            for own in (*optimizers, *rates):
                own.step()
        network.zero_grad()
    return features, network.eval()


def _batches(count: int, epochs: int | None, rng: random.Random) -> list[list[int]]:
    enough = math.ceil(_STEPS * _BATCH / count)
    orders = (
        rng.sample(range(count), count)
        for _ in range(epochs or min(max(enough, _FEWEST_EPOCHS), _MOST_EPOCHS))
    )
    return [order[i : i + _BATCH] for order in orders for i in range(0, count, _BATCH)]
