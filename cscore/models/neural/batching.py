"""Batches of similar length, so that little of an encoder's work goes into padding."""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def training_batches(
    lengths: Sequence[int], size: int, rng: random.Random, together: int
) -> list[list[int]]:
    """Shuffled batches of positions, sorted so many batches `together`. Equal lengths fall in a
    new order each time."""
    order = rng.sample(range(len(lengths)), len(lengths))
    batches = [
        batch
        for stretch in _chunks(order, size * together)
        for batch in _chunks(sorted(stretch, key=lengths.__getitem__), size)
    ]
    rng.shuffle(batches)
    return batches


def sorted_batches(lengths: Sequence[int], size: int) -> list[list[int]]:
    return _chunks(sorted(range(len(lengths)), key=lengths.__getitem__), size)


def even_batches(lengths: Sequence[int], units: int) -> list[list[int]]:
    """Sorted by length, and each of at most so many units with its padding, or of one item."""
    batches: list[list[int]] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[i] > units:
            batches.append([])
        batches[-1].append(i)
    return batches


def padded(rows: Sequence[Sequence[int]], filler: int) -> NDArray[np.int64]:
    width = max(map(len, rows))
    return np.array([[*row, *[filler] * (width - len(row))] for row in rows], np.int64)


def _chunks(items: list[int], size: int) -> list[list[int]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
