"""Counting a tagger's tokens and entities, by language and by their distance from a switch."""

from collections.abc import Hashable, Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from cscore.data.records import NO_ANSWER, Sentence
from cscore.evaluation.counts import (
    NO_LABEL,
    Chosen,
    Counts,
    Figure,
    Ints,
    Mask,
    accuracy,
    count_labels,
    micro_f1,
    numbered,
    switch_penalty,
)
from cscore.text.mixing import cmi
from cscore.text.switch_points import SwitchRule, switch_points

_FAR = 4
# Sentences by code-mixing index: each degree's upper bound.
MIXING_DEGREES = {"none": 0, "low": 15, "medium": 30, "high": 100}
_NOWHERE = NO_LABEL
_NO_SWITCH = _FAR + 1
DISTANCES = [*map(str, range(_FAR)), f"{_FAR}+", "no switch"]
TagRows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class TokenPlaces:
    """Arrays with an entry for each gold token. Tokens without language ids have _NOWHERE.

    `switches` has, for each direction, the positions of the old language's last tokens and of the
    new one's first. `distance` indexes DISTANCES, and `mixing` indexes MIXING_DEGREES.
    """

    units: int
    unit: Ints
    starts: Ints
    languages: list[str]
    language: Ints
    switches: dict[str, tuple[Ints, Ints]]
    distance: Ints
    mixing: Ints
    unseen: Mask | None


def slices_for(
    gold: Sequence[Sentence],
    rule: SwitchRule,
    *,
    groups: Sequence[Hashable] | None = None,
    vocabularies: Sequence[Set[str]] | None = None,
) -> TokenPlaces:
    """Locate each token. `groups` gives each sentence's resampling unit, if that is not the
    sentence itself, and `vocabularies` the words that its model was trained on."""
    lengths = np.array([len(sentence.tokens) for sentence in gold])
    starts = np.cumsum(lengths) - lengths
    unit = np.arange(len(gold)) if groups is None else numbered(groups, [*dict.fromkeys(groups)])
    languages = sorted({code for sentence in gold for code in sentence.lang or ()})
    language = numbered(
        chain.from_iterable(s.lang or [""] * len(s.tokens) for s in gold), languages
    )
    switches = _switches(gold, starts.tolist(), rule)
    distance = _distances(np.repeat(np.arange(len(gold)), lengths), switches)
    mixing = np.repeat(mixing_degrees(gold), lengths)
    distance[language == _NOWHERE] = _NOWHERE
    unseen = None
    if vocabularies is not None:
        rows = zip(gold, vocabularies, strict=True)
        flags = (token.casefold() not in known for s, known in rows for token in s.tokens)
        unseen = np.fromiter(flags, dtype=np.bool_)
    units = int(unit.max()) + 1
    unit = np.repeat(unit, lengths)
    return TokenPlaces(units, unit, starts, languages, language, switches, distance, mixing, unseen)


def mixing_degrees(sentences: Sequence[Sentence]) -> Ints:
    """Each sentence's index into MIXING_DEGREES."""
    indexes = [cmi(sentence.lang or ()) or 0 for sentence in sentences]
    degrees = np.searchsorted(list(MIXING_DEGREES.values()), indexes)
    return np.where([sentence.lang is None for sentence in sentences], _NOWHERE, degrees)


def vocabulary(sentences: Iterable[Sentence]) -> frozenset[str]:
    return frozenset(token.casefold() for sentence in sentences for token in sentence.tokens)


def _switches(
    gold: Sequence[Sentence], starts: list[int], rule: SwitchRule
) -> dict[str, tuple[Ints, Ints]]:
    found: dict[str, list[int]] = {}
    for sentence, start in zip(gold, starts, strict=True):
        for point in switch_points(sentence.lang or (), rule):
            found.setdefault(point.direction, []).extend(
                (start + point.previous, start + point.index)
            )
    return {
        name: (np.array(ends[::2]), np.array(ends[1::2])) for name, ends in sorted(found.items())
    }


def _distances(sentence: Ints, switches: dict[str, tuple[Ints, Ints]]) -> Ints:
    """Each token's distance from the nearest switch point of its sentence."""
    distance = np.full(len(sentence), _NO_SWITCH)
    if not switches:
        return distance
    points = np.concatenate([index for _, index in switches.values()])
    distance[np.isin(sentence, sentence[points])] = _FAR
    for step in range(1 - _FAR, _FAR):
        near = points + step
        inside = (near >= 0) & (near < len(sentence))
        near = near[inside][sentence[near[inside]] == sentence[points[inside]]]
        distance[near] = np.minimum(distance[near], abs(step))
    return distance


def entities(tags: Sequence[str]) -> frozenset[tuple[str, int, int]]:
    """Each entity's type, first and last position. As in seqeval, `I-` may open one."""
    return _entities(tuple("O" if tag == NO_ANSWER else tag for tag in tags))


@lru_cache(maxsize=10_000)  # short sequences recur, above all those with no entity
def _entities(tags: tuple[str, ...]) -> frozenset[tuple[str, int, int]]:
    from seqeval.metrics.sequence_labeling import get_entities  # it imports scikit-learn

    return frozenset(get_entities(list(tags)))


@dataclass(frozen=True)
class Spans:
    """The tokens or entities to score: their positions, and their gold and predicted label
    numbers."""

    places: TokenPlaces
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
        return {"overall": slice(None)} | {
            n: np.array(items, np.int64) for n, items in found.items()
        }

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


def _token_spans(truth: TagRows, predicted: TagRows, places: TokenPlaces) -> Spans:
    labels = sorted({*chain.from_iterable(truth), *chain.from_iterable(predicted)})
    positions = np.arange(len(places.unit))
    numbers = (numbered(chain.from_iterable(tags), labels) for tags in (truth, predicted))
    return Spans(places, labels, positions, positions, *numbers)


def _entity_spans(truth: TagRows, predicted: TagRows, places: TokenPlaces) -> tuple[Spans, Spans]:
    """Entities in seqeval's default reading, and under strict IOB2."""
    kinds, rows = [], []
    for start, wanted, got in zip(places.starts.tolist(), truth, predicted, strict=True):
        expected = entities(wanted)
        found = expected if wanted == got else entities(got)
        for entity in expected | found:
            name, begin, end = entity
            kinds.append(name)
            opened = wanted[begin][0] == "B", got[begin][0] == "B"
            rows.append((start + begin, start + end, entity in expected, entity in found, *opened))
    labels = sorted(set(kinds))
    kind = numbered(kinds, labels)
    first, last, *flags = np.array(rows, dtype=np.int64).reshape(-1, 6).T

    def items(in_gold: Ints, in_predicted: Ints) -> Spans:
        kept = (in_gold | in_predicted) > 0
        gold, found = (np.where(side, kind, NO_LABEL)[kept] for side in (in_gold, in_predicted))
        return Spans(places, labels, first[kept], last[kept], gold, found)

    return items(flags[0], flags[1]), items(flags[0] & flags[2], flags[1] & flags[3])


class TagCounts:
    """Counts for one set of predicted tags. `scored` has the entities in NER, else the tokens."""

    def __init__(
        self, truth: TagRows, predicted: TagRows, places: TokenPlaces, *, entities: bool
    ) -> None:
        self.places = places
        self.tokens = _token_spans(truth, predicted, places)
        self.entities = _entity_spans(truth, predicted, places) if entities else None
        self.scored = self.entities[0] if self.entities else self.tokens

    def headline(self, chosen: Chosen = slice(None)) -> Figure:
        return Figure(
            micro_f1 if self.entities else accuracy, (self.scored.counts(chosen).summed(),)
        )

    def at(self, direction: str) -> Figure:
        return self.headline(self.scored.slices[direction])

    def penalty(self, directions: Sequence[str]) -> Figure:
        """How much lower the score is at these switches, which all lead into one language."""
        places, scored = self.places, self.scored
        at, away = scored.at(directions), ~scored.at(places.switches)
        if self.entities:
            return self.headline(away).minus(self.headline(at))
        in_language = places.language == places.languages.index(directions[0].partition(">")[2])
        tables = tuple(scored.counts(side).of_gold() for side in (at, away & in_language))
        return Figure(switch_penalty, tables, limits=(-1, 1))
