"""How likely a word is in a language: from its frequency, and from its spelling."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import regex

from cscore.errors import InputError
from cscore.text.romanisation import INDIC, spellings
from cscore.text.scripts import LATIN, script_of, usual_scripts

_ORDER, _SMOOTHING, _LETTERS = 4, 5, 1000
_LISTED_WORDS, _SPELT_WORDS, _LONGEST_WORD = 100_000, 30_000, 40
# The share of running words that a list is taken to lack.
_UNLISTED = 0.05
_WORDFREQ_CODES = {"tl": "fil", "no": "nb", "bs": "sh", "hr": "sh", "sr": "sh"}
# Drawn-out letters, optional vowel marks, and the dot that is left of İ.
_IGNORED = regex.compile(r"(.)\1\K\1+|(?<=[\p{Arabic}\p{Hebrew}i])\p{Mn}+|\p{Cf}")


@dataclass(frozen=True)
class WordModel:
    """`zipf` has a hundred times the log10 of each word's uses in a billion words. `grams` counts
    the runs of up to four letters in different words."""

    zipf: dict[str, int]
    grams: dict[str, int]
    scripts: list[str]

    @classmethod
    @lru_cache(maxsize=4)
    def of_language(cls, code: str) -> "WordModel":
        """From wordfreq. A language in an Indian script is known in Roman letters too."""
        import wordfreq

        if not is_listed(code):
            raise InputError(
                f"cscore has no word list for {code!r}. Give it raw text in that language: "
                f"cscore tag PAIR FILE --text {code}=TEXT. It has {', '.join(_listed())}."
            )
        listed = wordfreq.get_frequency_dict(_WORDFREQ_CODES.get(code, code))
        words = {w: share for w, share in islice(listed.items(), _LISTED_WORDS) if script_of(w)}
        # The list of a language in another script has English words in it.
        if sum(share for w, share in words.items() if script_of(w) == LATIN) < 0.5:
            words = {w: share for w, share in words.items() if script_of(w) != LATIN}
        return cls._of(words)

    @classmethod
    def of_text(cls, tokens: Iterable[str]) -> "WordModel":
        counts = Counter(filter(script_of, tokens))
        total = counts.total()
        return cls._of({word: count / total for word, count in counts.items()})

    @classmethod
    def _of(cls, shares: Mapping[str, float]) -> "WordModel":
        import wordfreq

        # मीटिंग is a Hindi word, but `meeting` is English. Short ones, such as `main`, are both.
        english = {word for word in wordfreq.top_n_list("en", 10_000) if len(word) > 4}
        words = Counter[str]()
        for word, share in shares.items():
            ways = spellings(word) if INDIC.match(word) else {}
            typed = {way: chance for way, chance in ways.items() if way not in english}
            for spelling, chance in (typed | {word: 1}).items():
                words[folded(spelling)] += share * chance  # type: ignore[assignment]
        spelt = [f" {word} " for word, _ in words.most_common(_SPELT_WORDS)]
        grams = Counter(
            word[i : i + n]
            for word in spelt
            for n in range(_ORDER + 1)
            for i in range(len(word) - n + 1)
        )
        zipf = {w: round(100 * math.log10(n * 1e9)) for w, n in words.most_common(_LISTED_WORDS)}
        return cls(zipf, dict(grams), sorted(usual_scripts(spelt)))

    def log_chance(self, word: str) -> float:
        """The natural logarithm of the chance that a word of the language is this folded one."""
        marked, spelt, count = f" {word} ", _UNLISTED, self.grams.get
        # The runs that end at one letter, shortest first, are the contexts of the next.
        runs = [letters := count("", 0), count(" ", 0)]
        for end in range(2, len(marked) + 1):
            chance, start, contexts, runs = 1 / _LETTERS, end, runs, [letters]
            for context in contexts[:_ORDER]:
                start -= 1
                runs.append(seen := count(marked[start:end], 0))
                chance = (seen + _SMOOTHING * chance) / (context + _SMOOTHING)
            spelt *= chance
        listed = 10 ** (self.zipf[word] / 100 - 9) if word in self.zipf else 0
        return math.log(max(listed + spelt, 1e-300))


def folded(word: str) -> str:
    """A word without the differences that say nothing of its language."""
    word = unicodedata.normalize("NFKC", word[:_LONGEST_WORD]).casefold().replace("’", "'")
    return str(_IGNORED.sub("", word))


def is_listed(code: str) -> bool:
    return code in _listed()


def _listed() -> list[str]:
    import wordfreq

    return sorted({*wordfreq.available_languages(), *_WORDFREQ_CODES} - {"fil", "nb"})
