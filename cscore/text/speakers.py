"""Finding and replacing speakers' names: on word boundaries, in any case, of any length."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

import regex

from cscore.text.turns import Turn

# \w holds the selector and the joiner that are part of an emoji, as in `Dev ❤️`.
_WORD = regex.compile(r"(?![\uFE0F\u200D])\w+")
_BETWEEN_WORDS = r"[ .'’/&()\p{Extended_Pictographic}\p{Emoji_Modifier}\uFE0F\u200D-]+"
# A case-blind pattern takes the Turkish İ and ı for forms of i and I, and str.casefold does not.
_PLAIN_I = str.maketrans({"ı": "i", "\u0307": None})


def name_key(name: str) -> str:
    """One key for `MRS.KAPOOR` and `Mrs. Kapoor`."""
    return " ".join(_WORD.findall(name.casefold()))


def speakers_of(turns: Iterable[Turn]) -> dict[str, str]:
    """Each speaker's key and first spelling, in order of appearance."""
    speakers: dict[str, str] = {}
    for turn in turns:
        if key := name_key(turn.speaker):
            speakers.setdefault(key, turn.speaker)
    return speakers


def mentions(text: str, keys: Iterable[str]) -> list[str]:
    """The keys of the speakers that a text names, in its order."""
    return [name_key(found[0]) for found in _NameIndex(keys).matches(text)]


def replace_names(text: str, new_name: Mapping[str, str]) -> str:
    """Replace all names at once, so that two can trade places."""
    return name_replacer(new_name)(text)


def name_replacer(new_name: Mapping[str, str]) -> Callable[[str], str]:
    """`replace_names` for many texts, with the names indexed once."""
    index = _NameIndex(new_name)

    def replaced(text: str) -> str:
        parts, end = [], 0
        for found in index.matches(text):
            parts += [text[end : found.start()], new_name.get(name_key(found[0]), found[0])]
            end = found.end()
        return "".join(parts) + text[end:]

    return replaced


def traded(text: str, speakers: Mapping[str, str], one: str, other: str) -> str:
    """The text with two of the speakers, given by key, in each other's places."""
    return replace_names(text, {**speakers, one: speakers[other], other: speakers[one]})


class _NameIndex:
    """Looks names up by their words. One pattern of all names would try each at every word."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys: dict[tuple[str, ...], list[str]] = {}
        for key in keys:
            self._keys.setdefault(tuple(map(_folded, key.split())), []).append(key)
        self._sizes = {len(words) for words in self._keys}
        self._first_words = {words[0] for words in self._keys if words}

    def matches(self, text: str) -> Iterator["regex.Match[str]"]:
        words, end = list(_WORD.finditer(text)), 0
        folded = tuple(_folded(word[0]) for word in words)
        for i, word in enumerate(words):
            if word.start() >= end and folded[i] in self._first_words:
                keys = (key for n in self._sizes for key in self._keys.get(folded[i : i + n], ()))
                if found := _pattern(frozenset(keys)).match(text, word.start()):
                    end = found.end()
                    yield found


@lru_cache(maxsize=100_000)
def _folded(word: str) -> str:
    return word.casefold().translate(_PLAIN_I)


@lru_cache(maxsize=4096)
def _pattern(keys: frozenset[str]) -> "regex.Pattern[str]":
    # Longest first, so that OMI does not match inside OMI'S FATHER.
    names = (_BETWEEN_WORDS.join(key.split()) for key in sorted(keys, key=lambda k: (-len(k), k)))
    either = "|".join(names) or "(?!)"
    return regex.compile(rf"(?<!\w)(?:{either})(?!\w)", regex.IGNORECASE | regex.FULLCASE)
