"""Counts for each resampling unit, and the formulas that turn their sums into scores.

A unit is a sentence, a conversation or a premise. Counts add up, so a resample is a weighted sum.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
# Any way to pick items from an array.
Chosen = Mask | Ints | slice
NO_LABEL = -1
_ALL = slice(None)


@dataclass(frozen=True)
class Counts:
    """The gold, predicted and correct count for each pair of a unit and a label that occurs.

    `values` has the shape (3, entries). `unit` and `label` give each entry's unit and label.
    """

    units: int
    unit: Ints
    label: Ints
    values: Ints

    def summed(self) -> "Counts":
        """The counts with all labels merged into one."""
        unit, entry = np.unique(self.unit, return_inverse=True)
        return Counts(self.units, unit, np.zeros_like(unit), sum_by(entry, self.values, len(unit)))

    def of_label(self, label: int) -> "Counts":
        kept = self.label == label
        return Counts(self.units, self.unit[kept], self.label[kept], self.values[:, kept])

    def of_predicted(self) -> "Counts":
        """Swap the gold and the predicted counts, so that accuracy becomes precision."""
        return replace(self, values=self.values[[1, 0, 2]]).of_gold()

    def of_gold(self) -> "Counts":
        """Drop the false positives, so that accuracy becomes recall."""
        kept = self.values[0] > 0
        return Counts(
            self.units, self.unit[kept], self.label[kept], self.values[[0, 0, 2]][:, kept]
        )


@dataclass(frozen=True)
class Figure:
    """A score that can be resampled: a formula, and the tables of counts that it takes.

    `formula` gets each table's sums, of shape (3, labels, resamples), and gives each resample's
    score within `limits`, or NaN with nothing to score. With `macro`, all labels weigh the same.
    """

    formula: Callable[..., Floats]
    tables: tuple[Counts, ...]
    limits: tuple[float, float] = (0, 1)
    macro: bool = False

    def totals(self) -> tuple[Ints, list[Ints]]:
        """The sums, of shape (tables, 3, labels), and each entry's label column by table."""
        labels = np.unique(np.concatenate([table.label for table in self.tables]))
        columns = [np.searchsorted(labels, table.label) for table in self.tables]
        rows = zip(columns, self.tables, strict=True)
        return np.array(
            [sum_by(column, table.values, len(labels)) for column, table in rows]
        ), columns

    def value(self) -> float | None:
        """The score, or None with nothing to score."""
        with np.errstate(invalid="ignore", divide="ignore"):
            score = float(self.formula(*self.totals()[0][..., None])[0])
        return None if np.isnan(score) else score

    def per_unit(self) -> Ints:
        """Gold, predicted and correct counts over all labels: shape (3, units)."""
        [table] = self.tables
        return sum_by(table.unit, table.values, table.units)

    def minus(self, other: "Figure") -> "Figure":
        split = len(self.tables)
        return replace(
            self,
            formula=lambda *sums: self.formula(*sums[:split]) - other.formula(*sums[split:]),
            tables=self.tables + other.tables,
            limits=(self.limits[0] - other.limits[1], self.limits[1] - other.limits[0]),
        )


@dataclass(frozen=True)
class Figures:
    """A scores object with a Figure in the place of each score. `confusion` counts, for each
    slice and gold label, the items that got each predicted label."""

    units: int
    tree: dict[str, Any]
    confusion: dict[str, dict[str, dict[str, int]]] | None = None


def accuracy(sums: Floats) -> Floats:
    gold, _, correct = sums.sum(axis=1)
    return np.asarray(correct / gold)


def micro_f1(sums: Floats) -> Floats:
    gold, predicted, correct = sums.sum(axis=1)
    return np.asarray(2 * correct / (gold + predicted))


def macro_f1(sums: Floats) -> Floats:
    """The mean over the gold labels, which are the same for every model and every resample."""
    gold, predicted, correct = sums
    each = np.where(gold > 0, 2 * correct / (gold + predicted), 0)
    return np.asarray(each.sum(axis=0) / (gold > 0).sum(axis=0))


def weighted_f1(sums: Floats) -> Floats:
    """The mean over the gold labels, each weighted by its number of items."""
    gold, predicted, correct = sums
    each = np.where(gold > 0, 2 * correct / (gold + predicted), 0)
    return np.asarray((gold * each).sum(axis=0) / gold.sum(axis=0))


def switch_penalty(at: Floats, elsewhere: Floats) -> Floats:
    """Accuracy elsewhere, reweighted to the switches' mix of gold tags, minus accuracy at them.

    A tag that occurs only at switches has nothing to be compared with, and is left out.
    """
    shared = elsewhere[0] > 0
    expected = np.where(shared, at[0] * elsewhere[2] / elsewhere[0], 0)
    return np.asarray((expected - shared * at[2]).sum(axis=0) / (shared * at[0]).sum(axis=0))


def count_labels(unit: Ints, gold: Ints, predicted: Ints, units: int) -> Counts:
    """Count items by their unit and label numbers. A side that lacks an entity has NO_LABEL."""
    wanted, found = gold != NO_LABEL, predicted != NO_LABEL
    sides = [(gold * units + unit)[wanted], (predicted * units + unit)[found]]
    sides.append(sides[0][(gold == predicted)[wanted]])
    keys = np.union1d(*sides[:2])
    values = [np.bincount(np.searchsorted(keys, side), minlength=len(keys)) for side in sides]
    return Counts(units, keys % units, keys // units, np.array(values))


def sum_by(group: Ints, values: Ints, groups: int) -> Ints:
    """Each row of `values` added up within groups: shape (rows, groups)."""
    return np.array([np.bincount(group, row, groups) for row in values], dtype=np.int64)


def numbered(values: Iterable[Hashable], known: Sequence[Hashable]) -> Ints:
    """Each value's position in `known`, or NO_LABEL."""
    number_of = {value: number for number, value in enumerate(known)}
    return np.fromiter(map(number_of.get, values, repeat(NO_LABEL)), dtype=np.int64)


def confusions(gold: Ints, predicted: Ints, labels: Sequence[str]) -> dict[str, dict[str, int]]:
    rows: dict[str, dict[str, int]] = {}
    cells = np.unique(gold * len(labels) + predicted, return_counts=True)
    for cell, count in zip(*cells, strict=True):
        wanted, got = (labels[i] for i in divmod(cell, len(labels)))
        rows.setdefault(wanted, {})[got] = int(count)
    return rows


def by_label(counts: Counts, labels: Sequence[str], *, precision: bool = True) -> dict[str, Any]:
    """Each gold label's recall, under the key `accuracy`, with its precision and F1."""
    parts = {}
    for number in np.unique(counts.of_gold().label).tolist():
        single = counts.of_label(number)
        part = {"n": int(single.values[0].sum()), "accuracy": Figure(accuracy, (single.of_gold(),))}
        if precision:
            part["precision"] = Figure(accuracy, (single.of_predicted(),))
        parts[labels[number]] = part | {"f1": Figure(micro_f1, (single,))}
    return parts


def has_one_label(counts: Counts) -> bool:
    """Whether all gold items have one label. Precision is then perfect, which inflates any F1."""
    return len(np.unique(counts.of_gold().label)) == 1


def without_f1(part: dict[str, Any]) -> dict[str, Any]:
    """The slice with None for each F1 and its interval."""
    names = [name for name in ("f1", "f1_weighted") if name in part]
    return part | {name + end: None for name in names for end in ("", "_ci")}


class LabelCounts:
    """Counts for items with one label each. `units` gives each item's resampling unit."""

    def __init__(
        self, truth: Sequence[str], predicted: Sequence[str], units: Sequence[Hashable]
    ) -> None:
        # With the gold labels first, they have the same numbers for every model.
        self.labels = [*sorted(set(truth)), *sorted(set(predicted) - set(truth))]
        self.gold, self.predicted = numbered(truth, self.labels), numbered(predicted, self.labels)
        self._unit, self.units = numbered(units, [*dict.fromkeys(units)]), len(set(units))

    def counts(self, chosen: Chosen = _ALL) -> Counts:
        sides = self._unit, self.gold, self.predicted
        unit, gold, predicted = (values[chosen] for values in sides)
        return count_labels(unit, gold, predicted, self.units)

    def part(self, names: Sequence[str], chosen: Chosen = _ALL) -> dict[str, Any]:
        """The size and the named figures of the chosen items."""
        counts = self.counts(chosen)
        figures = {
            "accuracy": Figure(accuracy, (counts.summed(),)),
            "f1": Figure(macro_f1, (counts,), macro=True),
            "f1_weighted": Figure(weighted_f1, (counts,)),
        }
        part = {"n": len(self.gold[chosen]), **{name: figures[name] for name in names}}
        return without_f1(part) if chosen is not _ALL and has_one_label(counts) else part
