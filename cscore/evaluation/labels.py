"""The counts behind the scores of items that have one label each."""

from collections.abc import Hashable, Sequence
from typing import Any

from cscore.evaluation.counts import (
    Counts,
    Figure,
    accuracy,
    count_labels,
    has_one_label,
    macro_f1,
    numbered,
    weighted_f1,
    without_f1,
)
from cscore.evaluation.items import Chosen

_ALL = slice(None)


class LabelCounts:
    """One set of predicted labels. `units` gives each item's resampling unit."""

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
        """The size of a slice, and its figures of these names."""
        counts = self.counts(chosen)
        figures = {
            "accuracy": Figure(accuracy, (counts.summed(),)),
            "f1": Figure(macro_f1, (counts,), macro=True),
            "f1_weighted": Figure(weighted_f1, (counts,)),
        }
        part = {"n": len(self.gold[chosen]), **{name: figures[name] for name in names}}
        return without_f1(part) if chosen is not _ALL and has_one_label(counts) else part
