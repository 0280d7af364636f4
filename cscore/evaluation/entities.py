"""Entities in a BIO sequence, and whether one is at a switch."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cscore.text.switch_points import SwitchPoint


class Entity(NamedTuple):
    kind: str
    first: int
    last: int


def entities(tags: Sequence[str]) -> set[Entity]:
    """In seqeval's default reading, which lets `I-` open an entity. Tests hold the two equal;
    seqeval itself takes a fifth of the time of scoring a large file."""
    found: list[Entity] = []
    for i, tag in enumerate(tags):
        if tag == "O":
            continue
        kind = tag[2:] or "_"
        if i and tag[0] in "IE" and tags[i - 1][0] in "BI" and found[-1].kind == kind:
            found[-1] = Entity(kind, found[-1].first, i)
        else:
            found.append(Entity(kind, i, i))
    return set(found)


def at_switches(found: Iterable[Entity], points: Sequence[SwitchPoint]) -> set[Entity]:
    """Those that overlap a stretch from the old language's last token to the new one's first."""
    return {
        entity
        for entity in found
        if any(entity.first <= point.index and entity.last >= point.previous for point in points)
    }
