"""Which tokens are words of some language, and the script that each is written in."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

import regex

from cscore.text.tokenizer import STYLE_TAG

LATIN = "Latin"
# A few stray words teach a model nothing of their script.
_LEAST_SHARE = 0.005
_NO_WORD = regex.compile(
    r"[@#:;=\\¯]|https?:|www\.|\S*\w(?:@\w|\.(?:com|org|net)\b|\.\w+/)|\d|x[dp]+$|rt$|"
    + STYLE_TAG.replace(" ", ""),
    regex.I,
)
_LETTER = regex.compile(r"[\p{L}--\p{Lm}]", regex.V1)
_NAMES = {"Cjk": "Han", "Hiragana": "Kana", "Katakana": "Kana"}


@lru_cache(maxsize=100_000)
def script_of(token: str) -> str | None:
    """The script of a word's first letter, such as Latin or Devanagari. Numbers, punctuation,
    emoticons, mentions, hashtags, links and tags like `<b>` have none."""
    token = unicodedata.normalize("NFKC", token[:100])
    if _NO_WORD.match(token) or not (letter := _LETTER.search(token)):
        return None
    return _script_of_letter(letter[0])


@cache
def _script_of_letter(letter: str) -> str:
    name = unicodedata.name(letter, "unnamed").split()[0].title()
    return _NAMES.get(name, name)


def usual_scripts(tokens: Iterable[str]) -> frozenset[str]:
    """The scripts that more than a stray few of the words are in."""
    counts = Counter(filter(None, map(script_of, tokens)))
    return frozenset(name for name, n in counts.items() if n >= _LEAST_SHARE * counts.total())
