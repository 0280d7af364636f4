"""The name of a pair of languages, such as hi-en."""

import re

from cscore.text.languages import NEUTRAL, language_code

_PAIR = re.compile(r"([a-z]{2,3})-([a-z]{2,3})", re.IGNORECASE)


def pair_named(name: str) -> tuple[str, str] | None:
    """The two codes in a fixed order, with English last. None if the name is no pair's."""
    found = _PAIR.fullmatch(name)
    codes = {*map(code_in_pair, found.groups() if found else ())} - {NEUTRAL}
    ordered = sorted(codes, key=lambda code: (code == "en", code))
    return (ordered[0], ordered[1]) if len(ordered) == 2 else None


def code_in_pair(label: str) -> str:
    """Where only a language can be meant, `ne` is Nepali and marks no named entity."""
    return language_code("nep" if label.strip().lower() == "ne" else label)
