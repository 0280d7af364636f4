"""Copies of a student's examples as other people would write them, and with other names."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import wordfreq

from cscore.models.student.training import SoftExample
from cscore.text.languages import NEUTRAL
from cscore.text.romanisation import INDIC, spellings, typed_as
from cscore.text.tokenizer import tokenize
from cscore.text.transliteration import shipped_transliterator
from ready_models.names import Names

_DRAWN_AT_ONCE = 10_000
# A listed name that is a commoner word than this would teach that the word is a name.
_COMMON_WORD = 3e-5
_WITHOUT_ACCENTS = str.maketrans("áéíóú¿¡", "aeiou?!")
_spellings = cache(spellings)


@dataclass
class Copier:
    """`columns` has the task and tag of each column of an example's probabilities."""

    pair: str
    columns: list[tuple[str, str]]
    names: Names
    rng: random.Random

    def copy(self, example: SoftExample, new_names: float) -> SoftExample:
        """`new_names` is the probability that a name is swapped for a listed one."""
        draw = self.rng.random
        is_native = sum(map(bool, map(INDIC.match, example.words))) > len(example.words) / 3
        if is_native and draw() < 0.6:
            example, is_native = self._typed(example), False
        example = self._renamed(example, new_names)
        if self.pair == "hi-en" and (is_native or draw() < 0.15):
            example = self._in_devanagari(example, names_too=is_native or draw() < 0.6)
        if self.pair == "es-en" and draw() < 0.3:
            example = _respelt(example, lambda word: word.translate(_WITHOUT_ACCENTS))
        case = draw()
        if case < 0.25:
            return _respelt(example, str.lower)
        if case < 0.29:
            return _respelt(example, str.capitalize if case < 0.275 else str.upper)
        if case < 0.45:
            first, *rest = example.words
            return example._replace(words=[first[:1].upper() + first[1:], *rest])
        return example

    def _typed(self, example: SoftExample) -> SoftExample:
        capitals, words = self.rng.random() < 0.6, []
        for word, is_name in zip(example.words, self._are_names(example), strict=True):
            if INDIC.match(word):
                ways = _spellings(word)
                word = self.rng.choices([*ways], [*ways.values()])[0] or word
                word = word.capitalize() if capitals and is_name else word
            words.append(word)
        return example._replace(words=words)

    def _in_devanagari(self, example: SoftExample, names_too: bool) -> SoftExample:
        hindi = example.probabilities[:, self.columns.index(("lid", "hi"))] > 0.5
        chosen = hindi | (self._are_names(example) & names_too)
        chosen &= [word.isascii() and word.isalpha() for word in example.words]
        return example._replace(words=shipped_transliterator().to_native(example.words, [*chosen]))

    def _renamed(self, example: SoftExample, probability: float) -> SoftExample:
        words, rows = [*example.words], example.probabilities
        for start, end, kind in reversed(self.entities(example)):
            if self.rng.random() < probability:
                name = self._name(kind, end - start)
                name = [word.lower() for word in name] if words[start].islower() else name
                new = np.zeros((len(name), len(self.columns)), np.float32)
                new[0, self.columns.index(("ner", f"B-{kind}"))] = 1
                new[1:, self.columns.index(("ner", f"I-{kind}"))] = 1
                for place, word in enumerate(name):
                    for column in (("lid", NEUTRAL), ("pos", "PROPN")):
                        new[place, self.columns.index(column)] = len(word) > 3 or len(name) == 1
                words[start:end] = name
                rows = np.concatenate([rows[:start], new, rows[end:]])
        return SoftExample(words, rows)

    def _name(self, kind: str, length: int) -> list[str]:
        if kind != "PER":
            return tokenize(next(self._draws["places" if kind == "LOC" else "organisations"]))
        first, last = next(self._draws["first_names"]), next(self._draws["surnames"])
        if length > 1:
            return tokenize(f"{first} {last}")
        return tokenize(first if self.rng.random() < 0.85 else last)

    def entities(self, example: SoftExample) -> list[tuple[int, int, str]]:
        """Those whose first word is sure."""
        table = example.probabilities[:, self._entity_columns]
        found: list[tuple[int, int, str]] = []
        for place, number in enumerate(table.argmax(axis=1).tolist()):
            edge, _, kind = self.columns[self._entity_columns[number]][1].partition("-")
            if edge == "B" and table[place, number] > 0.7 * table[place].sum():
                found.append((place, place + 1, kind))
            elif edge == "I" and found and found[-1][1] == place:
                found[-1] = found[-1][0], place + 1, found[-1][2]
        return found

    def _are_names(self, example: SoftExample) -> np.ndarray:
        outside, *inside = example.probabilities[:, self._entity_columns].T
        return np.asarray(sum(inside) > outside)

    @cached_property
    def _entity_columns(self) -> list[int]:
        return [number for number, (task, _) in enumerate(self.columns) if task == "ner"]

    @cached_property
    def _draws(self) -> dict[str, Iterator[str]]:
        def draws(kind: str) -> Iterator[str]:
            weights = getattr(self.names, kind)
            while True:
                for name in self.names.drawn(kind, _DRAWN_AT_ONCE, self.rng):
                    if weights[name] > 2 or not self._is_common(name.lower()):
                        yield name

        return {kind: draws(kind) for kind in vars(self.names)}

    def _is_common(self, word: str) -> bool:
        english = wordfreq.get_frequency_dict("en").get(word, 0)
        if self.pair == "hi-en":
            return max(english, typed_as().get(word, (0, ""))[0]) > _COMMON_WORD
        return bool(max(english, wordfreq.get_frequency_dict("es").get(word, 0)) > _COMMON_WORD)


def _respelt(example: SoftExample, spell: Callable[[str], str]) -> SoftExample:
    return example._replace(words=[*map(spell, example.words)])
