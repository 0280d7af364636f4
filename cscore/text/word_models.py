"""How likely a word is in a language: from its frequency, and from its spelling."""

import json
import lzma
import math
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path

import regex

from cscore.errors import InputError
from cscore.text.languages import language_name
from cscore.text.romanisation import INDIC, spellings
from cscore.text.scripts import LATIN, script_of, usual_scripts

SHIPPED = Path(__file__).parents[1] / "ready" / "shipped" / "letters"
ORDER, SMOOTHING, LETTERS = 4, 5, 1000
WORDFREQ_CODES = {"tl": "fil", "no": "nb", "bs": "sh", "hr": "sh", "sr": "sh"}
_LISTED_WORDS, _SPELT_WORDS, _LONGEST_WORD = 100_000, 30_000, 40
# wordfreq counted so much mixed text for these languages that their lists hold most of English.
# A word stays if it is this many times commoner than in English (a short word, a long one), or if
# it is among these model-written words of the language that English spells alike.
_TIMES_COMMONER = (2, 10)
_MALAY = (
    "april bank data film hotel main media meter model motor normal november per program "
    "september status total unit"
)
_MIXED_LISTS = {"id": _MALAY, "ms": _MALAY, "tl": "dating man ring"}
# Drawn-out letters, optional vowel marks, and the dot that is left of İ.
_IGNORED = regex.compile(r"(.)\1\K\1+|(?<=[\p{Arabic}\p{Hebrew}i])\p{Mn}+|\p{Cf}")
_DIGIT_FIRST = regex.compile(r"[235-9]\p{Latin}[\p{Latin}\d'-]+")
# The log probability that a word has a digit glued to its front, as in `5pm`.
_GLUED_DIGIT = -4


@dataclass(frozen=True)
class WordModel:
    """A language's word frequencies and letter n-grams. `zipf` has a hundred times the log10 of
    each word's uses in a billion words, and `unlisted` is the share of running words that it lacks.
    `grams` counts the runs of up to four letters in different words. With `digits`, a digit may
    stand for a letter, as in Arabizi."""

    zipf: dict[str, int]
    grams: dict[str, int]
    scripts: list[str]
    unlisted: float = 0.05
    digits: bool = False

    @classmethod
    @lru_cache(maxsize=4)
    def of_language(cls, code: str) -> "WordModel":
        """The model that ships with cscore, or else one from wordfreq's list."""
        if not is_listed(code):
            raise InputError(
                f"cscore has no word list for {language_name(code)}. Give it raw text in that "
                f"language: cscore tag PAIR FILE --text {code}=TEXT. It has {', '.join(listed())}."
            )
        if (path := SHIPPED / f"{code}.json.xz").exists():
            return cls(**json.loads(lzma.decompress(path.read_bytes())))
        return cls.of_shares(wordfreq_shares(code))

    @classmethod
    def of_shares(cls, shares: Mapping[str, float]) -> "WordModel":
        """From each word's share of running text."""
        words = Counter[str]()
        for word, share in shares.items():
            words[folded(word)] += share  # type: ignore[assignment]
        zipf = {w: round(100 * math.log10(n * 1e9)) for w, n in words.most_common(_LISTED_WORDS)}
        spelt = list(islice(zipf, _SPELT_WORDS))
        return cls(zipf, letter_runs(spelt), sorted(usual_scripts(spelt)))

    def share(self, word: str) -> float:
        return 10 ** (self.zipf[word] / 100 - 9) if word in self.zipf else 0

    def mixed_with(self, other: "WordModel", weight: float) -> "WordModel":
        """The model of a text of which the share `weight` comes from `other`."""
        shares = {
            word: (1 - weight) * self.share(word) + weight * other.share(word)
            for word in self.zipf | other.zipf
        }
        # Scaled up further, the letters of one stray word would pass for a rule of the language.
        scale = min(SMOOTHING, weight / (1 - weight) * self.grams[""] / other.grams[""])
        grams = Counter(self.grams)
        grams.update({gram: math.ceil(scale * n) for gram, n in other.grams.items()})
        return WordModel(
            {word: round(100 * math.log10(share * 1e9)) for word, share in shares.items()},
            dict(grams),
            sorted({*self.scripts, *other.scripts}),
            (1 - weight) * self.unlisted + weight * other.unlisted,
            self.digits or other.digits,
        )

    def log_probability(self, word: str) -> float:
        """The log probability that a word of the language is this folded one."""
        marked, spelt, count = f" {word} ", self.unlisted, self.grams.get
        # The runs that end at one letter, shortest first, are the contexts of the next.
        runs = [letters := count("", 0), count(" ", 0)]
        for end in range(2, len(marked) + 1):
            probability, start, contexts, runs = 1 / LETTERS, end, runs, [letters]
            for context in contexts[:ORDER]:
                start -= 1
                runs.append(seen := count(marked[start:end], 0))
                probability = (seen + SMOOTHING * probability) / (context + SMOOTHING)
            spelt *= probability
        return math.log(max(self.share(word) + spelt, 1e-300))


def folded(word: str) -> str:
    """A word without the differences that say nothing of its language."""
    word = unicodedata.normalize("NFKC", word[:_LONGEST_WORD]).casefold().replace("’", "'")
    return str(_IGNORED.sub("", word))


def letter_runs(words: Iterable[str]) -> dict[str, int]:
    """The `grams` of these words. A space marks each end of a word."""
    runs = (map(f" {word} ".__getitem__, _slices(len(word) + 2)) for word in words)
    return dict(Counter(chain.from_iterable(runs)))


@cache
def _slices(length: int) -> list[slice]:
    return [slice(i, i + n) for n in range(ORDER + 1) for i in range(length - n + 1)]


def is_arabizi(token: str, arabic: Callable[[str], float], other: Callable[[str], float]) -> bool:
    """Whether a token's first digit is a letter, as in `3ayez` and not in `5pm`, by two languages'
    log probabilities of a word."""
    if not _DIGIT_FIRST.fullmatch(token):
        return False
    word = folded(token)
    return arabic(word) > other(word[1:]) + _GLUED_DIGIT


def wordfreq_shares(code: str, limit: int = _LISTED_WORDS) -> dict[str, float]:
    """The commonest words of a language, without the English that its list has picked up."""
    import wordfreq

    # Each band of words is a hundredth of a power of ten rarer than the last.
    bands = enumerate(wordfreq.get_frequency_list(WORDFREQ_CODES.get(code, code)))
    shares = ((word, 10 ** (-rarity / 100)) for rarity, band in bands for word in band)
    words = {word: share for word, share in islice(shares, limit) if script_of(word)}
    if sum(share for word, share in words.items() if script_of(word) == LATIN) < 0.5:
        return {word: share for word, share in words.items() if script_of(word) != LATIN}
    if code not in _MIXED_LISTS:
        return words
    english, kept = WordModel.of_language("en"), _MIXED_LISTS[code].split()
    return {
        word: share
        for word, share in words.items()
        if word in kept or share > english.share(word) * _TIMES_COMMONER[len(word) > 3]
    }


def with_roman_spellings(shares: Mapping[str, float]) -> dict[str, float]:
    """Each word of an Indian script also as it is typed, by the rules for Hindi."""
    import wordfreq

    # मीटिंग is a Hindi word, but `meeting` is English. Short ones, such as `main`, are both.
    english = {word for word in wordfreq.top_n_list("en", 10_000) if len(word) > 4}
    words = dict(shares)
    for word in filter(INDIC.match, shares):
        for spelling, probability in spellings(word).items():
            if spelling not in english:
                words[spelling] = words.get(spelling, 0) + shares[word] * probability
    return words


def is_listed(code: str) -> bool:
    return code in _shipped() or code in listed()


def listed() -> list[str]:
    """The languages that need no text from the user."""
    import wordfreq

    return sorted({*wordfreq.available_languages(), *WORDFREQ_CODES, *_shipped()} - {"fil", "nb"})


def _shipped() -> list[str]:
    return [path.name[:2] for path in SHIPPED.glob("??.json.xz")]
