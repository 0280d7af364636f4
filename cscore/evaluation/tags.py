"""From gold and predicted labels to the counts behind every part of a scores object."""

from typing import Any

import numpy as np

from cscore.evaluation.counts import Figure, Figures, accuracy, macro_f1, micro_f1, switch_penalty
from cscore.evaluation.items import Chosen, Tags, entity_items, token_items
from cscore.evaluation.slices import DISTANCES, MIXING_DEGREES, Slices
from cscore.text.switch_points import reverse

Part = dict[str, Any]
# Many languages have thousands of directions, nearly all too rare to break down further.
DETAILED_DIRECTIONS = 20


class TagCounts:
    """The counts of one set of predicted tags. Entities lead for NER, and tokens otherwise."""

    def __init__(self, truth: Tags, predicted: Tags, places: Slices, *, entities: bool) -> None:
        self._places = places
        self._tokens = token_items(truth, predicted, places)
        self._entities = entity_items(truth, predicted, places) if entities else None
        self._lead = self._entities[0] if self._entities else self._tokens
        self._name, self._formula = ("f1", micro_f1) if entities else ("accuracy", accuracy)
        self._slices = {where: self._slice(where) for where in ["overall", *places.switches]}

    def brief(self) -> Figures:
        switch = {where: self._slices[where] for where in self._places.switches}
        return Figures(self._places.units, {"overall": self._slices["overall"], "switch": switch})

    def full(self) -> Figures:
        ranked = sorted(self._places.switches, key=lambda where: -self._slices[where]["n"])
        common = sorted(ranked[:DETAILED_DIRECTIONS])
        analyses = {"gap": self._gaps(common), "penalty": self._penalties(), **self._breakdowns()}
        by_tag = {where: self._by_tag(where) for where in ["overall", *common]}
        return Figures(self._places.units, self.brief().tree | analyses | {"by_tag": by_tag})

    def confusion(self) -> dict[str, dict[str, dict[str, int]]]:
        """For each slice and gold tag, how many tokens got each predicted tag."""
        tokens, counts = self._tokens, dict[str, dict[str, dict[str, int]]]()
        for where, chosen in tokens.slices.items():
            cells = tokens.gold[chosen] * len(tokens.labels) + tokens.predicted[chosen]
            rows = counts[where] = {}
            for cell, count in zip(*np.unique(cells, return_counts=True), strict=True):
                wanted, got = (tokens.labels[i] for i in divmod(cell, len(tokens.labels)))
                rows.setdefault(wanted, {})[got] = int(count)
        return counts

    def _slice(self, where: str) -> Part:
        chosen = self._tokens.slices[where]
        counts, size = self._tokens.counts(chosen), {"n": self._tokens.size(chosen)}
        right = {"accuracy": Figure(accuracy, (counts.summed(),))}
        if not self._entities:
            return size | right | {"f1": Figure(macro_f1, (counts,), macro=True)}
        f1 = {
            name: Figure(micro_f1, (items.counts(items.slices[where]).summed(),))
            for name, items in zip(("f1", "f1_strict"), self._entities, strict=True)
        }
        return size | {"entities": self._lead.size(self._lead.slices[where])} | right | f1

    def _headline(self, chosen: Chosen) -> Part:
        figure = Figure(self._formula, (self._lead.counts(chosen).summed(),))
        return {"n": self._lead.size(chosen), self._name: figure}

    def _gaps(self, directions: list[str]) -> Part:
        gaps, size = {}, "entities" if self._entities else "n"
        for forth in sorted({min(where, reverse(where)) for where in directions}):
            if {forth, back := reverse(forth)} <= self._slices.keys():
                one, other = self._slices[forth], self._slices[back]
                gaps[f"{forth} minus {back}"] = {
                    "n": one[size] + other[size],
                    self._name: one[self._name].minus(other[self._name]),
                }
        return gaps

    def _penalties(self) -> Part:
        places, lead, penalties = self._places, self._lead, {}
        away = ~lead.at(places.switches)
        for number, code in enumerate(places.languages):
            if not (into := [where for where in places.switches if where.endswith(f">{code}")]):
                continue
            at = lead.at(into)
            if self._entities:
                figure = self._headline(away)["f1"].minus(self._headline(at)["f1"])
            else:
                sides = (at, away & (places.language == number))
                tables = tuple(lead.counts(side).of_gold() for side in sides)
                figure = Figure(switch_penalty, tables, limits=(-1, 1))
            penalties[code] = {"n": lead.size(at), self._name: figure}
        return penalties

    def _breakdowns(self) -> Part:
        places, lead = self._places, self._lead
        distance = np.minimum(places.distance[lead.first], places.distance[lead.last])
        distance[lead.at(places.switches)] = 0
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
        counts, parts = self._lead.counts(self._lead.slices[where]), {}
        for label in np.unique(counts.of_gold().label).tolist():
            own = counts.of_label(label)
            recall = {} if self._entities else {"accuracy": Figure(accuracy, (own.of_gold(),))}
            size, f1 = int(own.values[0].sum()), Figure(micro_f1, (own,))
            parts[self._lead.labels[label]] = {"n": size, **recall, "f1": f1}
        return parts
