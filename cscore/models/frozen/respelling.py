"""A sentence as the encoder knows it best: with its romanised words in their own script."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cscore.files import read_json, write_json
from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.models.tagger import Words
from cscore.text.romanisation import typed_as

_SPELLINGS = "spellings.json"
_LANGUAGES = ("hi", "bn")
# Such words are 9 to 24% of the Hindi and Bengali corpora, and under 1% of the others.
_COMMONEST, _COMMON, _COMMON_ENGLISH, _LEAST_SHARE = 500, 3e-4, 3000, 0.04
_MARKED = re.compile(r"^[#@](?=.)")
_REPEATS, _DRAWN_OUT = re.compile(r"(.)\1+"), re.compile(r"(.)\1\1+")


@dataclass(frozen=True)
class Respeller:
    """`identifier` tells the words of the language `code` from English ones, such as `main`.
    Neither it nor `native` has met any labelled text."""

    code: str
    identifier: FrequencyTagger
    native: dict[str, str] = field(repr=False)

    @classmethod
    def of(cls, code: str) -> "Respeller":
        native = {roman: word for roman, (_, word) in typed_as(code).items()}
        return cls(code, FrequencyTagger.train([], _settings(code)), native)

    @classmethod
    def read(cls, folder: Path, code: str) -> "Respeller":
        identifier = FrequencyTagger.read(folder, _settings(code))
        return cls(code, identifier, read_json(folder / _SPELLINGS))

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


def romanised_language(sentences: Words) -> str | None:
    """The language whose commonest words fill the text in Roman letters, if there is one."""
    import wordfreq

    uses = Counter(word.lower() for words in sentences for word in words)
    english = {*wordfreq.top_n_list("en", _COMMON_ENGLISH)}

    def found(code: str) -> int:
        common = (way for way, (share, _) in typed_as(code, _COMMONEST).items() if share > _COMMON)
        return sum(uses[way] for way in common if len(way) > 2 and way not in english)

    code = max(_LANGUAGES, key=found)
    return code if found(code) > _LEAST_SHARE * uses.total() else None


def _settings(code: str) -> FrequencySettings:
    return FrequencySettings(pair=f"{code}-en")
