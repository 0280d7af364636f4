"""Counts for each resampling unit, and the formulas that turn their sums into scores.

A row belongs to one unit (a sentence, or a premise). Its columns are the gold, then the
predicted, then the correct count of each label. Rows add up, so a resample is a weighted sum.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
# Shapes: (resamples, labels) three times in, (resamples,) out. NaN means nothing to score.
Formula = Callable[[Floats, Floats, Floats], Floats]


@dataclass(frozen=True)
class Figure:
    counts: sparse.csr_array
    formula: Formula

    def under(self, weights: Floats) -> Floats:
        """The score for each row of unit weights."""
        gold, predicted, correct = np.split(weights @ self.counts, 3, axis=1)
        with np.errstate(invalid="ignore"):
            return self.formula(gold, predicted, correct)

    def per_unit(self) -> Ints:
        """Gold, predicted and correct counts over all labels: shape (3, units)."""
        labels = self.counts.shape[1] // 3
        parts = [self.counts[:, i * labels : (i + 1) * labels].sum(axis=1) for i in range(3)]
        return np.array(parts, dtype=np.int64)


@dataclass(frozen=True)
class Slice:
    sizes: dict[str, int]
    figures: dict[str, Figure]


@dataclass(frozen=True)
class Tally:
    """Everything that the scores of one set of predictions are made from."""

    units: int
    overall: Slice
    switch: dict[str, Slice]


def accuracy(gold: Floats, _predicted: Floats, correct: Floats) -> Floats:
    return np.asarray(correct.sum(axis=1) / gold.sum(axis=1))


def micro_f1(gold: Floats, predicted: Floats, correct: Floats) -> Floats:
    return np.asarray(2 * correct.sum(axis=1) / (gold + predicted).sum(axis=1))


def macro_f1(gold: Floats, predicted: Floats, correct: Floats) -> Floats:
    """The mean over the gold labels, which are the same for every model."""
    each = np.where(gold > 0, 2 * correct / (gold + predicted), 0)
    return np.asarray(each.sum(axis=1) / (gold > 0).sum(axis=1))


def label_counts(
    unit_of: Sequence[int], gold: Sequence[str], predicted: Sequence[str], units: int
) -> sparse.csr_array:
    """Counts from the unit, gold label and predicted label of each item."""
    numbers = {label: number for number, label in enumerate(sorted({*gold, *predicted}))}
    width = max(len(numbers), 1)
    rows = np.array(unit_of, dtype=np.int64)
    wanted = np.array([numbers[label] for label in gold], dtype=np.int64)
    found = np.array([numbers[label] for label in predicted], dtype=np.int64)
    right = wanted == found
    cells = (
        np.concatenate([rows, rows, rows[right]]),
        np.concatenate([wanted, width + found, 2 * width + wanted[right]]),
    )
    return sparse.csr_array((np.ones(len(cells[0])), cells), shape=(units, 3 * width))
