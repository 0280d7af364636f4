"""Entities in a BIO sequence, and whether one is at a switch."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cscore.switching.switch_points import SwitchPoint


class Entity(NamedTuple):
    kind: str
    first: int
    last: int


def entities(tags: Sequence[str]) -> set[Entity]:
    """In seqeval's default reading, which lets `I-` open an entity."""
    if tags.count("O") == len(tags):
        return set()
    # seqeval imports scikit-learn, a second that only entity scoring should pay.
    from seqeval.metrics.sequence_labeling import get_entities

    return {Entity(*span) for span in get_entities(list(tags))}


def at_switches(found: Iterable[Entity], points: Sequence[SwitchPoint]) -> set[Entity]:
    """Those that overlap a stretch from the old language's last token to the new one's first."""
    return {
        entity
        for entity in found
        if any(entity.first <= point.index and entity.last >= point.previous for point in points)
    }
