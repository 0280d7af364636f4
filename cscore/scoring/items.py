"""What gets scored, tokens or entities, as spans over the gold tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from cscore.scoring.counts import NO_LABEL, Ints, count_table
from cscore.scoring.entities import entities
from cscore.scoring.places import Mask, Places, numbered

Tags = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Items:
    """Each item's first and last position, and its gold and predicted index into `labels`."""

    places: Places
    labels: list[str]
    first: Ints
    last: Ints
    gold: Ints
    predicted: Ints

    def table(self, chosen: Mask, *, by_label: bool = True) -> sparse.csr_array:
        gold, predicted = self.gold[chosen], self.predicted[chosen]
        unit, units = self.places.unit[self.first[chosen]], self.places.units
        if by_label:
            return count_table(unit, gold, predicted, units, max(len(self.labels), 1))
        flags = (gold != NO_LABEL, predicted != NO_LABEL, gold == predicted)
        return sparse.csr_array(np.stack([np.bincount(unit, f, units) for f in flags], axis=1))

    def size(self, chosen: Mask) -> int:
        return int(np.count_nonzero(self.gold[chosen] != NO_LABEL))

    def touching(self, tokens: Mask) -> Mask:
        """The items that hold at least one of these tokens."""
        if self.first is self.last:
            return tokens
        before = np.concatenate([[0], np.cumsum(tokens)])
        return np.asarray(before[self.last + 1] > before[self.first])


def token_items(truth: Tags, predicted: Tags, places: Places) -> Items:
    labels = sorted({*chain.from_iterable(truth), *chain.from_iterable(predicted)})
    positions = np.arange(len(places.unit))
    numbers = (numbered(chain.from_iterable(tags), labels) for tags in (truth, predicted))
    return Items(places, labels, positions, positions, *numbers)


def entity_items(truth: Tags, predicted: Tags, places: Places) -> tuple[Items, Items]:
    """Entities in seqeval's default reading, and under strict IOB2."""
    kinds, rows = [], []
    for start, wanted, got in zip(places.starts.tolist(), truth, predicted, strict=True):
        ours = entities(wanted)
        theirs = ours if wanted == got else entities(got)
        for entity in ours | theirs:
            kinds.append(entity.kind)
            sides = entity in ours, entity in theirs
            opened = wanted[entity.first][0] == "B", got[entity.first][0] == "B"
            rows.append((start + entity.first, start + entity.last, *sides, *opened))
    labels = sorted(set(kinds))
    kind = numbered(kinds, labels)
    first, last, *flags = np.array(rows, dtype=np.int64).reshape(-1, 6).T

    def items(in_gold: Ints, in_predicted: Ints) -> Items:
        kept = (in_gold | in_predicted) > 0
        gold, found = (np.where(side, kind, NO_LABEL)[kept] for side in (in_gold, in_predicted))
        return Items(places, labels, first[kept], last[kept], gold, found)

    return items(flags[0], flags[1]), items(flags[0] & flags[2], flags[1] & flags[3])
