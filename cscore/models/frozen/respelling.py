"""Hinglish as an encoder knows it best: with the Hindi words in Devanagari."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cscore.files import read_json, write_json
from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.models.tagger import Words
from cscore.text.romanisation import typed_as

_SPELLINGS, _PAIR = "spellings.json", FrequencySettings(pair="hi-en")
# Such words are 9 to 24% of the Hinglish corpora, and about 1% at most of the others.
_COMMONEST, _COMMON, _COMMON_ENGLISH, _LEAST_SHARE = 500, 3e-4, 3000, 0.04
_MARKED = re.compile(r"^[#@](?=.)")
_REPEATS, _DRAWN_OUT = re.compile(r"(.)\1+"), re.compile(r"(.)\1\1+")


@dataclass(frozen=True)
class Respeller:
    """`identifier` tells Hindi words from English ones that look alike, such as `main`. It and
    `native` come from word lists, so they have met no corpus's test text."""

    identifier: FrequencyTagger
    native: dict[str, str] = field(repr=False)

    @classmethod
    def new(cls) -> "Respeller":
        native = {roman: word for roman, (_, word) in typed_as().items()}
        return cls(FrequencyTagger.train([], _PAIR), native)

    @classmethod
    def read(cls, folder: Path) -> "Respeller":
        return cls(FrequencyTagger.read(folder, _PAIR), read_json(folder / _SPELLINGS))

    def write(self, folder: Path) -> None:
        self.identifier.write(folder)
        write_json(folder / _SPELLINGS, self.native)

    def __call__(self, sentences: Words) -> list[list[str]]:
        """Word for word, in lower case and without the marks of hashtags and mentions."""
        return [self._respelt([_MARKED.sub("", w).lower() for w in words]) for words in sentences]

    def _respelt(self, words: Sequence[str]) -> list[str]:
        pairs = zip(words, self.identifier.chances(words), strict=True)
        return [self._in_script(word) if (chance or 0) >= 0.5 else word for word, chance in pairs]

    def _in_script(self, word: str) -> str:
        ways = word, _DRAWN_OUT.sub(r"\1\1", word), _REPEATS.sub(r"\1", word)
        return next((self.native[way] for way in ways if way in self.native), word)


def is_romanised_hindi(sentences: Words) -> bool:
    """Whether the commonest Hindi words fill the text, in Roman letters."""
    import wordfreq

    uses = Counter(word.lower() for words in sentences for word in words)
    common = {way for way, (share, _) in typed_as(_COMMONEST).items() if share > _COMMON}
    telling = common.difference(wordfreq.top_n_list("en", _COMMON_ENGLISH))
    return sum(uses[way] for way in telling if len(way) > 2) > _LEAST_SHARE * uses.total()
