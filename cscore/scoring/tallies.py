"""From gold and predicted labels to the counts behind every part of a scores object."""

from typing import Any

import numpy as np

from cscore.scoring.counts import (
    Figure,
    Tally,
    accuracy,
    macro_f1,
    micro_f1,
    of_label,
    switch_penalty,
)
from cscore.scoring.items import Items, Tags, entity_items, token_items
from cscore.scoring.places import DISTANCES, MIXING_DEGREES, Mask, Places
from cscore.switching.switch_points import reverse

Part = dict[str, Any]


class TagTally:
    """The counts of one set of predicted tags. Entities lead for NER, and tokens otherwise."""

    def __init__(self, truth: Tags, predicted: Tags, places: Places, *, entities: bool) -> None:
        self._places = places
        self._tokens = token_items(truth, predicted, places)
        self._entities = entity_items(truth, predicted, places) if entities else None
        self._lead = self._entities[0] if self._entities else self._tokens
        self._name, self._formula = ("f1", micro_f1) if entities else ("accuracy", accuracy)
        self._slices = {where: self._slice(where) for where in ["overall", *places.switches]}

    def brief(self) -> Tally:
        switch = {where: self._slices[where] for where in self._places.switches}
        return Tally(self._places.units, {"overall": self._slices["overall"], "switch": switch})

    def full(self) -> Tally:
        analyses = {"gap": self._gaps(), "penalty": self._penalties(), **self._breakdowns()}
        by_tag = {where: self._by_tag(where) for where in self._slices}
        return Tally(self._places.units, self.brief().tree | analyses | {"by_tag": by_tag})

    def confusion(self) -> dict[str, dict[str, dict[str, int]]]:
        """For each slice and gold tag, how many tokens got each predicted tag."""
        tokens, counts = self._tokens, dict[str, dict[str, dict[str, int]]]()
        for where in self._slices:
            cells = (tokens.gold * len(tokens.labels) + tokens.predicted)[self._at(tokens, where)]
            rows = counts[where] = {}
            for cell, count in zip(*np.unique(cells, return_counts=True), strict=True):
                wanted, got = (tokens.labels[i] for i in divmod(cell, len(tokens.labels)))
                rows.setdefault(wanted, {})[got] = int(count)
        return counts

    def _at(self, items: Items, *wheres: str) -> Mask:
        """A token is at a switch if it is the switch point, and an entity if it overlaps the
        stretch from the old language's last token to there."""
        if wheres == ("overall",):
            return np.ones(len(items.first), dtype=np.bool_)
        edges = np.zeros(len(self._places.unit) + 1, dtype=np.int8)
        for previous, index in map(self._places.switches.__getitem__, wheres):
            edges[index if items is self._tokens else previous] += 1
            edges[index + 1] -= 1
        return items.touching(np.cumsum(edges, dtype=np.int8)[:-1] > 0)

    def _slice(self, where: str) -> Part:
        chosen = self._at(self._tokens, where)
        table = (self._tokens.table(chosen),)
        size = {"n": self._tokens.size(chosen)}
        if not self._entities:
            return size | {"accuracy": Figure(accuracy, table), "f1": Figure(macro_f1, table)}
        f1 = {
            name: Figure(micro_f1, (items.table(self._at(items, where)),))
            for name, items in zip(("f1", "f1_strict"), self._entities, strict=True)
        }
        size["entities"] = self._lead.size(self._at(self._lead, where))
        return size | {"accuracy": Figure(accuracy, table)} | f1

    def _headline(self, chosen: Mask) -> Part:
        figure = Figure(self._formula, (self._lead.table(chosen, by_label=False),))
        return {"n": self._lead.size(chosen), self._name: figure}

    def _gaps(self) -> Part:
        gaps, size = {}, "entities" if self._entities else "n"
        for forth in self._places.switches:
            back = reverse(forth)
            if forth < back and back in self._slices:
                one, other = self._slices[forth], self._slices[back]
                gaps[f"{forth} minus {back}"] = {
                    "n": one[size] + other[size],
                    self._name: one[self._name].minus(other[self._name]),
                }
        return gaps

    def _penalties(self) -> Part:
        places, lead, penalties = self._places, self._lead, {}
        away = ~self._at(lead, *places.switches)
        for number, code in enumerate(places.languages):
            if not (into := [where for where in places.switches if where.endswith(f">{code}")]):
                continue
            at = self._at(lead, *into)
            if self._entities:
                figure = self._headline(away)["f1"].minus(self._headline(at)["f1"])
            else:
                elsewhere = away & (places.language == number)
                figure = Figure(switch_penalty, (lead.table(at), lead.table(elsewhere)))
            penalties[code] = {"n": lead.size(at), self._name: figure}
        return penalties

    def _breakdowns(self) -> Part:
        places, lead = self._places, self._lead
        distance = np.minimum(places.distance[lead.first], places.distance[lead.last])
        distance[self._at(lead, *places.switches)] = 0
        classes = {
            "by_language": (places.languages, places.language[lead.first]),
            "by_distance": (DISTANCES, distance),
            "by_mixing": (list(MIXING_DEGREES), places.mixing[lead.first]),
        }
        if not places.languages:
            classes = {key: ([], values) for key, (_, values) in classes.items()}
        if places.unseen is not None:
            classes["by_vocabulary"] = (["seen", "unseen"], lead.touching(places.unseen) * 1)
        return {
            key: {name: self._headline(values == i) for i, name in enumerate(names)}
            for key, (names, values) in classes.items()
        }

    def _by_tag(self, where: str) -> Part:
        """For each gold tag or entity type: its F1 and, for tags, how often it was got right."""
        table = self._slices[where]["f1"].tables
        formulas = {"f1": micro_f1} if self._entities else {"accuracy": accuracy, "f1": micro_f1}
        sizes = table[0].sum(axis=0)
        return {
            label: {"n": int(sizes[i])}
            | {name: Figure(of_label(formula, i), table) for name, formula in formulas.items()}
            for i, label in enumerate(self._lead.labels)
            if sizes[i]
        }
