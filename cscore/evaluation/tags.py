"""The counts behind a tagger's headline figure, overall and at switches."""

from collections.abc import Sequence

from cscore.evaluation.counts import Figure, accuracy, micro_f1, switch_penalty
from cscore.evaluation.items import Chosen, Tags, entity_items, token_items
from cscore.evaluation.slices import Slices


class TagCounts:
    """One set of predicted tags. `lead` is what the headline counts: entities, or else tokens."""

    def __init__(self, truth: Tags, predicted: Tags, places: Slices, *, entities: bool) -> None:
        self.places = places
        self.tokens = token_items(truth, predicted, places)
        self.entities = entity_items(truth, predicted, places) if entities else None
        self.lead = self.entities[0] if self.entities else self.tokens

    def headline(self, chosen: Chosen = slice(None)) -> Figure:
        return Figure(micro_f1 if self.entities else accuracy, (self.lead.counts(chosen).summed(),))

    def at(self, direction: str) -> Figure:
        return self.headline(self.lead.slices[direction])

    def penalty(self, directions: Sequence[str]) -> Figure:
        """The cost of these switches, which all lead into one language (docs/scoring.md)."""
        places, lead = self.places, self.lead
        at, away = lead.at(directions), ~lead.at(places.switches)
        if self.entities:
            return self.headline(away).minus(self.headline(at))
        own = places.language == places.languages.index(directions[0].partition(">")[2])
        tables = tuple(lead.counts(side).of_gold() for side in (at, away & own))
        return Figure(switch_penalty, tables, limits=(-1, 1))
