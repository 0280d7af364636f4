"""Batches of similar length, so that little of an encoder's work goes into padding."""

import random
from collections.abc import Sequence

import torch

_BATCHES_PER_SORT = 16


def training_batches(lengths: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
    """Shuffled batches of positions. Sorting only within stretches keeps each epoch different."""
    order = rng.sample(range(len(lengths)), len(lengths))
    batches = [
        batch
        for stretch in _chunks(order, size * _BATCHES_PER_SORT)
        for batch in _chunks(sorted(stretch, key=lengths.__getitem__), size)
    ]
    rng.shuffle(batches)
    return batches


def sorted_batches(lengths: Sequence[int], size: int) -> list[list[int]]:
    return _chunks(sorted(range(len(lengths)), key=lengths.__getitem__), size)


def padded(rows: Sequence[Sequence[int]], filler: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])


def _chunks(items: list[int], size: int) -> list[list[int]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
