"""Where each gold token stands: its language, and how near it is to a switch."""

from collections.abc import Hashable, Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from cscore.data.records import Sentence
from cscore.evaluation.counts import NO_LABEL, Ints, numbered
from cscore.text.mixing import cmi
from cscore.text.switch_points import SwitchRule, switch_points

Mask = NDArray[np.bool_]
FAR = 4
# Sentences by code-mixing index: each degree's upper bound.
MIXING_DEGREES = {"none": 0, "low": 15, "medium": 30, "high": 100}
NOWHERE = NO_LABEL
NO_SWITCH = FAR + 1
DISTANCES = [*map(str, range(FAR)), f"{FAR}+", "no switch"]


@dataclass(frozen=True)
class Slices:
    """Arrays over all tokens in order. NOWHERE marks a token of a sentence without language ids.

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
) -> Slices:
    """Place each token. `groups` gives each sentence's resampling unit, if that is not the
    sentence, and `vocabularies` the words that its model was trained on."""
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
    distance[language == NOWHERE] = NOWHERE
    unseen = None
    if vocabularies is not None:
        rows = zip(gold, vocabularies, strict=True)
        flags = (token.casefold() not in known for s, known in rows for token in s.tokens)
        unseen = np.fromiter(flags, dtype=np.bool_)
    units = int(unit.max()) + 1
    unit = np.repeat(unit, lengths)
    return Slices(units, unit, starts, languages, language, switches, distance, mixing, unseen)


def mixing_degrees(sentences: Sequence[Sentence]) -> Ints:
    """Each sentence's index into MIXING_DEGREES."""
    indexes = [cmi(sentence.lang or ()) or 0 for sentence in sentences]
    degrees = np.searchsorted(list(MIXING_DEGREES.values()), indexes)
    return np.where([sentence.lang is None for sentence in sentences], NOWHERE, degrees)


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
    """To the nearest switch point of the same sentence."""
    distance = np.full(len(sentence), NO_SWITCH)
    if not switches:
        return distance
    points = np.concatenate([index for _, index in switches.values()])
    distance[np.isin(sentence, sentence[points])] = FAR
    for step in range(1 - FAR, FAR):
        near = points + step
        inside = (near >= 0) & (near < len(sentence))
        near = near[inside][sentence[near[inside]] == sentence[points[inside]]]
        distance[near] = np.minimum(distance[near], abs(step))
    return distance
