"""Entities in a BIO sequence."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cscore.data.records import NO_ANSWER


class Entity(NamedTuple):
    kind: str
    first: int
    last: int


def entities(tags: Sequence[str]) -> frozenset[Entity]:
    """In seqeval's default reading, which lets `I-` open an entity."""
    return _entities(tuple("O" if tag == NO_ANSWER else tag for tag in tags))


@lru_cache(maxsize=10_000)  # short sequences recur, above all those with no entity
def _entities(tags: tuple[str, ...]) -> frozenset[Entity]:
    from seqeval.metrics.sequence_labeling import get_entities  # it imports scikit-learn

    return frozenset(map(Entity._make, get_entities(list(tags))))
