"""Hinglish as an encoder knows it best: with the Hindi words in Devanagari."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.models.tagger import Words
from cscore.text.earlier_spellings import EarlierTable, stored_transliterator
from cscore.text.romanisation import typed_as
from cscore.text.transliteration import Transliterator, shipped_transliterator

_PAIR = FrequencySettings(pair="hi-en")
# Such words are 9 to 24% of the Hinglish corpora, and about 1% at most of the others.
_COMMONEST, _COMMON, _COMMON_ENGLISH, _LEAST_SHARE = 500, 3e-4, 3000, 0.04
_MARKED = re.compile(r"^[#@](?=.)")


@dataclass(frozen=True)
class Respeller:
    """Writes the Hindi words of a sentence in Devanagari. `identifier` tells Hindi words from
    English ones that look alike, such as `main`. It comes from word lists, and not from the ready
    hi-en model, which `frozen` teaches."""

    identifier: FrequencyTagger
    transliterator: Transliterator | EarlierTable

    @classmethod
    def new(cls) -> "Respeller":
        return cls(FrequencyTagger.train([], _PAIR), shipped_transliterator())

    @classmethod
    def read(cls, folder: Path) -> "Respeller":
        return cls(FrequencyTagger.read(folder, _PAIR), stored_transliterator(folder))

    def write(self, folder: Path) -> None:
        self.identifier.write(folder)
        self.transliterator.write(folder)

    def __call__(self, sentences: Words) -> list[list[str]]:
        """Word for word, in lower case and without the marks of hashtags and mentions."""
        return [self._respelt([_MARKED.sub("", w).lower() for w in words]) for words in sentences]

    def _respelt(self, words: Sequence[str]) -> list[str]:
        is_hindi = [(p or 0) >= 0.5 for p in self.identifier.probabilities(words)]
        return self.transliterator.to_native(words, is_hindi)


def is_romanised_hindi(sentences: Words) -> bool:
    """Whether the commonest Hindi words fill the text, in Roman letters."""
    import wordfreq

    uses = Counter(word.lower() for words in sentences for word in words)
    common = {way for way, (share, _) in typed_as(_COMMONEST).items() if share > _COMMON}
    telling = common.difference(wordfreq.top_n_list("en", _COMMON_ENGLISH))
    return sum(uses[way] for way in telling if len(way) > 2) > _LEAST_SHARE * uses.total()
