"""Counts for each resampling unit, and the formulas that turn their sums into scores.

A table has a row for each unit (a sentence, a conversation or a premise). Its columns are the gold,
then the predicted, then the correct count of each label. Rows add up, so a resample is a weighted
sum.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
NO_LABEL = -1


@dataclass(frozen=True)
class Figure:
    """`formula` takes each table's sums, of shape (3, labels, resamples), and gives a score for
    each resample. NaN means that there is nothing to score."""

    formula: Callable[..., Floats]
    tables: tuple[sparse.csr_array, ...]

    def per_unit(self) -> Ints:
        """Gold, predicted and correct counts over all labels: shape (3, units)."""
        [table] = self.tables
        labels = table.shape[1] // 3
        parts = [table[:, i * labels : (i + 1) * labels].sum(axis=1) for i in range(3)]
        return np.array(parts, dtype=np.int64)

    def minus(self, other: "Figure") -> "Figure":
        own = len(self.tables)
        return Figure(
            lambda *sums: self.formula(*sums[:own]) - other.formula(*sums[own:]),
            self.tables + other.tables,
        )


@dataclass(frozen=True)
class Tally:
    """The shape of a scores object, with a Figure in the place of each score."""

    units: int
    tree: dict[str, Any]


def accuracy(sums: Floats) -> Floats:
    gold, _, correct = sums.sum(axis=1)
    return np.asarray(correct / gold)


def micro_f1(sums: Floats) -> Floats:
    gold, predicted, correct = sums.sum(axis=1)
    return np.asarray(2 * correct / (gold + predicted))


def macro_f1(sums: Floats) -> Floats:
    """The mean over the gold labels, which are the same for every model."""
    gold, predicted, correct = sums
    each = np.where(gold > 0, 2 * correct / (gold + predicted), 0)
    return np.asarray(each.sum(axis=0) / (gold > 0).sum(axis=0))


def of_label(formula: Callable[[Floats], Floats], label: int) -> Callable[[Floats], Floats]:
    return lambda sums: formula(sums[:, label : label + 1])


def switch_penalty(at: Floats, elsewhere: Floats) -> Floats:
    """Accuracy elsewhere, reweighted to the switches' mix of gold tags, minus accuracy at them.

    A tag that occurs only at switches has nothing to be compared with, and is left out.
    """
    shared = elsewhere[0] > 0
    expected = np.where(shared, at[0] * elsewhere[2] / elsewhere[0], 0)
    return np.asarray((expected - shared * at[2]).sum(axis=0) / (shared * at[0]).sum(axis=0))


def count_table(
    unit: Ints, gold: Ints, predicted: Ints, units: int, labels: int
) -> sparse.csr_array:
    """From each item's unit and label numbers. An entity that one side lacks has NO_LABEL there."""
    wanted, found, right = gold != NO_LABEL, predicted != NO_LABEL, gold == predicted
    rows = np.concatenate([unit[wanted], unit[found], unit[right]])
    columns = np.concatenate([gold[wanted], labels + predicted[found], 2 * labels + gold[right]])
    cells = rows.astype(np.int32), columns.astype(np.int32)
    table = sparse.csr_array((np.ones(len(rows)), cells), shape=(units, 3 * labels))
    return table.copy()  # drops the room that the items took before they were summed
