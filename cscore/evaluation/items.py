"""What gets scored, tokens or entities, as spans over the gold tokens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from cscore.evaluation.counts import NO_LABEL, Counts, Ints, count_labels, numbered
from cscore.evaluation.entities import entities
from cscore.evaluation.slices import Mask, Slices

Tags = Sequence[Sequence[str]]
Chosen = Mask | Ints | slice


@dataclass(frozen=True)
class Items:
    """Each item's first and last position, and its gold and predicted index into `labels`."""

    places: Slices
    labels: list[str]
    first: Ints
    last: Ints
    gold: Ints
    predicted: Ints

    @cached_property
    def slices(self) -> dict[str, Chosen]:
        """All items, then those at each direction's switches.

        A token is at a switch if it is the switch point, and an entity if it overlaps the stretch
        from the old language's last token to there.
        """
        switches = self.places.switches
        if self.first is self.last or not switches:
            return {"overall": slice(None)} | {name: ends[1] for name, ends in switches.items()}
        previous, index = np.concatenate(list(switches.values()), axis=1)
        direction = np.repeat(list(switches), [len(ends[1]) for ends in switches.values()])
        order = np.argsort(index)
        starts = np.searchsorted(index[order], self.first).tolist()
        stops = np.searchsorted(previous[order], self.last, side="right").tolist()
        names, found = direction[order].tolist(), {name: list[int]() for name in switches}
        for item, (start, stop) in enumerate(zip(starts, stops, strict=True)):
            for name in set(names[start:stop]):
                found[name].append(item)
        return {"overall": slice(None)} | {n: np.array(own, np.int64) for n, own in found.items()}

    def at(self, directions: Iterable[str]) -> Mask:
        """The items at a switch in any of these directions."""
        chosen = np.zeros(len(self.first), dtype=np.bool_)
        for direction in directions:
            chosen[self.slices[direction]] = True
        return chosen

    def counts(self, chosen: Chosen) -> Counts:
        unit = self.places.unit[self.first[chosen]]
        return count_labels(unit, self.gold[chosen], self.predicted[chosen], self.places.units)

    def size(self, chosen: Chosen) -> int:
        return int(np.count_nonzero(self.gold[chosen] != NO_LABEL))

    def touching(self, tokens: Mask) -> Mask:
        """The items that hold at least one of these tokens."""
        if self.first is self.last:
            return tokens
        before = np.concatenate([[0], np.cumsum(tokens)])
        return np.asarray(before[self.last + 1] > before[self.first])


def token_items(truth: Tags, predicted: Tags, places: Slices) -> Items:
    labels = sorted({*chain.from_iterable(truth), *chain.from_iterable(predicted)})
    positions = np.arange(len(places.unit))
    numbers = (numbered(chain.from_iterable(tags), labels) for tags in (truth, predicted))
    return Items(places, labels, positions, positions, *numbers)


def entity_items(truth: Tags, predicted: Tags, places: Slices) -> tuple[Items, Items]:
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
