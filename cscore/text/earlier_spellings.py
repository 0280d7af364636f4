"""The tables with which models that were stored by release 0.1 go on writing Devanagari."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import regex

from cscore.files import read_json, write_json
from cscore.text.spelling import ROMAN, SpellingModel
from cscore.text.transliteration import DRAWN_OUT, LONGEST_WORD, Transliterator, normal

_OF_FROZEN, _OF_ENTAILMENT = "spellings.json", "transliteration.json"


class EarlierTable:
    def __init__(self, name: str, table: Any) -> None:
        self.name, self.table = name, table
        self._spelt = self._looked_up if name == _OF_FROZEN else self._by_letters()

    def __reduce__(self) -> tuple[type, tuple[str, Any]]:
        return EarlierTable, (self.name, self.table)

    def write(self, folder: Path) -> None:
        write_json(folder / self.name, self.table)

    def to_native(self, words: Sequence[str], chosen: Sequence[bool]) -> list[str]:
        return [self._spelt(w) if wanted else w for w, wanted in zip(words, chosen, strict=True)]

    def _looked_up(self, word: str) -> str:
        spellings = word, DRAWN_OUT.sub(r"\1\1", word), regex.sub(r"(.)\1+", r"\1", word)
        return next((self.table[s] for s in spellings if s in self.table), word)

    def _by_letters(self) -> Callable[[str], str]:
        words = [[tuple(link.split()) for link in word.split(",")] for word in self.table["words"]]
        model, usage = SpellingModel.train(words), self.table["usage"]

        def spelt(word: str) -> str:
            found = model.candidates(normal(word), ROMAN) if len(word) <= LONGEST_WORD else {}
            return max(found, key=lambda w: found[w] * (1 + usage.get(w, 0)) ** 3, default=word)

        return lru_cache(maxsize=100_000)(spelt)


def stored_transliterator(folder: Path) -> Transliterator | EarlierTable:
    for name in _OF_FROZEN, _OF_ENTAILMENT:
        if (folder / name).exists():
            return EarlierTable(name, read_json(folder / name))
    return Transliterator.read(folder)
