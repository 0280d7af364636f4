"""Which words of a dialogue a statement repeats, however they are spelt."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import regex
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from cscore.dialogues import lexicon
from cscore.dialogues.speakers import mentions, name_key, replace_names, speakers_of
from cscore.dialogues.turns import Turn

WORD = regex.compile(r"\w+(?:'\w+)?")
_REPEATS = regex.compile(r"(\p{L})\1+")
_SAME_WORD = 0.75
# Function words, and a speaker whom the statement names, only break ties.
TIE_WEIGHT, _NAMED_WEIGHT = 0.3, 0.01


def by_relevance(turns: Sequence[Turn], statement: str) -> list[int]:
    """The positions of the turns, from the one that the statement is closest to."""
    speakers = speakers_of(turns)
    nameless, named = dict.fromkeys(speakers, " "), mentions(statement, speakers)
    words = words_of(replace_names(statement, nameless)) or [""]

    def relevance(position: int) -> float:
        turn = turns[position]
        spoken = words_of(replace_names(turn.text, nameless)) or [" "]
        content, ties = (likeness(own, spoken).mean() for own in (content_of(words), words))
        return float(
            content + TIE_WEIGHT * ties + _NAMED_WEIGHT * (name_key(turn.speaker) in named)
        )

    return sorted(range(len(turns)), key=relevance, reverse=True)


def words_of(text: str) -> list[str]:
    return list(WORD.findall(text.casefold().replace("’", "'")))


def content_of(words: list[str]) -> list[str]:
    return [word for word in words if word not in lexicon.FUNCTION_WORDS] or words or [""]


def likeness(words: list[str], others: list[str]) -> NDArray[np.float64]:
    """For each word, its likeness to the closest of the others, or 0 where none is close."""
    ratios = process.cdist(words, others, scorer=fuzz.ratio, processor=spelling, dtype=np.float64)
    closest = ratios.max(axis=1) / 100
    return np.where(closest >= _SAME_WORD, closest, 0)


@lru_cache(maxsize=100_000)
def spelling(word: str) -> str:
    """Even out the usual ways to romanise one sound."""
    for variant, plain in (("ee", "i"), ("oo", "u"), ("w", "v"), ("z", "j"), ("ph", "f")):
        word = word.replace(variant, plain)
    return str(_REPEATS.sub(r"\1", word))
