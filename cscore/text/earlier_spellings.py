"""The tables with which models that were stored by release 0.1 go on writing Devanagari."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cscore.files import read_json, write_json
from cscore.text.spelling import ROMAN, SpellingModel
from cscore.text.transliteration import DRAWN_OUT, LONGEST_WORD, Transliterator, normal

_OF_FROZEN, _OF_ENTAILMENT = "spellings.json", "transliteration.json"


class EarlierTable:
    def __init__(self, name: str, table: Any) -> None:
        self.name, self.table, self._done = name, table, dict[str, str]()
        if name == _OF_ENTAILMENT:
            words = [[tuple(link.split()) for link in word.split(",")] for word in table["words"]]
            self._letters = SpellingModel.train(words)

    def write(self, folder: Path) -> None:
        write_json(folder / self.name, self.table)

    def to_native(self, words: Sequence[str], chosen: Sequence[bool]) -> list[str]:
        return [self._spelt(w) if wanted else w for w, wanted in zip(words, chosen, strict=True)]

    def _spelt(self, word: str) -> str:
        if self.name == _OF_FROZEN:
            spellings = word, DRAWN_OUT.sub(r"\1\1", word), re.sub(r"(.)\1+", r"\1", word)
            return next((self.table[s] for s in spellings if s in self.table), word)
        if word not in self._done and len(word) <= LONGEST_WORD:
            found, usage = self._letters.candidates(normal(word), ROMAN), self.table["usage"]
            scores = {w: joint * (1 + usage.get(w, 0)) ** 3 for w, joint in found.items()}
            self._done[word] = max(scores, key=scores.__getitem__, default=word)
        return self._done.get(word, word)


def stored_transliterator(folder: Path) -> Transliterator | EarlierTable:
    for name in _OF_FROZEN, _OF_ENTAILMENT:
        if (folder / name).exists():
            return EarlierTable(name, read_json(folder / name))
    return Transliterator.read(folder)
