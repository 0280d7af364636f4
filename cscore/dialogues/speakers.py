"""Finding and replacing speakers' names: on word boundaries, in any case, of any length."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import regex

from cscore.dialogues.turns import Turn

_WORD = regex.compile(r"\w+")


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
    return [name_key(found) for found in _pattern(frozenset(keys)).findall(text)]


def replace_names(text: str, new_name: Mapping[str, str]) -> str:
    """Replace all names at once, so that two can trade places."""
    pattern = _pattern(frozenset(new_name))
    return str(pattern.sub(lambda found: new_name.get(name_key(found[0]), found[0]), text))


def traded(text: str, speakers: Mapping[str, str], one: str, other: str) -> str:
    """The text with two of the speakers, given by key, in each other's places."""
    return replace_names(text, {**speakers, one: speakers[other], other: speakers[one]})


@lru_cache(maxsize=4096)
def _pattern(keys: frozenset[str]) -> "regex.Pattern[str]":
    # Longest first, so that OMI does not match inside OMI'S FATHER.
    names = (r"[ .'’/&()-]+".join(key.split()) for key in sorted(keys, key=lambda k: (-len(k), k)))
    either = "|".join(names) or "(?!)"
    return regex.compile(rf"(?<!\w)(?:{either})(?!\w)", regex.IGNORECASE | regex.FULLCASE)
