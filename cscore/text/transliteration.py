"""Hindi words from Roman letters into Devanagari, and back as people type them."""

import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import regex

from cscore.files import read_json, write_json
from cscore.text.letter_alignment import Link, aligned
from cscore.text.spelling import SpellingModel

FILE = "transliteration.json"
DEVANAGARI_WORD = regex.compile(r"(?:(?=[\p{L}\p{M}])\p{Devanagari}[\u200c\u200d]?)+")
_NATIVE, _ROMAN = 0, 1
_LONGEST_WORD = 30
# How much a spelling's use in real text counts, by the side that is read. Chosen on Dakshina's dev.
_USAGE_WEIGHT = {_NATIVE: 1.0, _ROMAN: 3.0}
# A Devanagari word, one romanisation, and how many people gave it.
Entry = tuple[str, str, int]


class Transliterator:
    """`usage` counts the words of real text in both scripts, which favours usual spellings."""

    def __init__(self, words: Sequence[Sequence[Link]], usage: Mapping[str, int]) -> None:
        self._words, self._usage = words, usage
        self._model = SpellingModel(words)
        self._done: dict[tuple[str, int], str] = {}

    @classmethod
    def train(cls, lexicon: Sequence[Entry], text: Iterable[str]) -> "Transliterator":
        """`text` is running words in either script."""
        words = aligned([(normal(native), roman) for native, roman, _ in lexicon])
        return cls([word for word in words if word], Counter(map(normal, text)))

    @classmethod
    def read(cls, folder: Path) -> "Transliterator":
        stored = read_json(folder / FILE)
        words = [[(a, b) for a, b in map(str.split, word.split(","))] for word in stored["words"]]
        return cls(words, stored["usage"])

    def write(self, folder: Path) -> None:
        words = [",".join(map(" ".join, word)) for word in self._words]
        write_json(folder / FILE, {"words": words, "usage": self._usage})

    def to_devanagari(self, word: str) -> str:
        """A word that cannot be spelt comes back as it is."""
        return self._spelt(word, _ROMAN)

    def to_roman(self, word: str) -> str:
        return self._spelt(word, _NATIVE)

    def romanised(self, text: str) -> str:
        roman = DEVANAGARI_WORD.sub(lambda word: self.to_roman(word[0]), text)
        return str(roman.replace("।", "."))

    def accuracy(self, lexicon: Sequence[Entry]) -> dict[str, float]:
        """Into Devanagari, each romanisation is an item. Back, each word is, and any of its
        romanisations is right."""
        romans = defaultdict(set)
        for native, roman, _ in lexicon:
            romans[normal(native)].add(roman)
        forth = sum(self.to_devanagari(roman) == normal(native) for native, roman, _ in lexicon)
        back = sum(self.to_roman(native) in known for native, known in romans.items())
        return {"to_devanagari": forth / len(lexicon), "to_roman": back / len(romans)}

    def _spelt(self, word: str, source: int) -> str:
        if len(word) > _LONGEST_WORD:
            return word
        if (word, source) not in self._done:
            scores = {
                spelling: score + _USAGE_WEIGHT[source] * math.log1p(self._usage.get(spelling, 0))
                for spelling, score in self._model.candidates(normal(word), source).items()
            }
            self._done[word, source] = max(scores, key=scores.__getitem__, default=word)
        return self._done[word, source]


def normal(word: str) -> str:
    return unicodedata.normalize("NFC", word.lower()).replace("\u200c", "").replace("\u200d", "")
