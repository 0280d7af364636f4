"""Which words of a dialogue a statement repeats, however they are spelt."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np
import regex
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from cscore.text import lexicon
from cscore.text.lookalikes import senses
from cscore.text.speakers import mentions, name_key, name_replacer, speakers_of
from cscore.text.turns import Turn

_NAME = "_name"
_REPEATS = regex.compile(r"(\p{L})\1+")
_SAME_WORD = 0.75
# Function words, and a speaker whom the statement names, only break ties.
TIE_WEIGHT, _NAMED_WEIGHT = 0.3, 0.01


def by_relevance(turns: Sequence[Turn], statement: str) -> list[int]:
    """The positions of the turns, from the one that the statement is closest to."""
    speakers = speakers_of(turns)
    nameless = name_hider(speakers)
    named = set(mentions(statement, speakers))
    words = nameless_senses(nameless(statement)) or [""]
    spoken = [nameless_senses(nameless(turn.text)) or [" "] for turn in turns]
    content, ties = (likeness(w, spoken).mean(axis=1) for w in (content_of(words), words))
    by_named = np.array([name_key(turn.speaker) in named for turn in turns])
    relevance = (content + TIE_WEIGHT * ties + _NAMED_WEIGHT * by_named).tolist()
    return sorted(range(len(turns)), key=relevance.__getitem__, reverse=True)


def words_of(text: str) -> list[str]:
    return list(lexicon.WORD.findall(text.casefold().replace("’", "'")))


def name_hider(speakers: Iterable[str]) -> Callable[[str], str]:
    """A function that hides the speakers' names. A name leaves a mark, since the sense of the next
    word depends on it: `Dev mai dum hai`."""
    return name_replacer(dict.fromkeys(speakers, f" {_NAME} "))


def nameless_senses(hidden: str) -> list[str]:
    """The senses of the words of a text whose names were hidden."""
    return [word for word in senses(hidden) if word != _NAME]


def content_of(words: list[str]) -> list[str]:
    return [word for word in words if word not in lexicon.FUNCTION_WORDS] or words or [""]


def likeness(words: list[str], passages: Sequence[list[str]]) -> NDArray[np.float64]:
    """Shape (passages, words): each word's likeness to the closest word of each passage, or 0
    where none is close."""
    vocabulary: dict[str, int] = {}
    rows = [[vocabulary.setdefault(spelling(w), len(vocabulary)) for w in p] for p in passages]
    ours = [*map(spelling, words)]
    ratios = process.cdist([*vocabulary], ours, scorer=fuzz.ratio, dtype=np.float64) / 100
    ratios[ratios < _SAME_WORD] = 0
    return np.array([ratios[row].max(axis=0) for row in rows]).reshape(len(rows), len(words))


@lru_cache(maxsize=100_000)
def spelling(word: str) -> str:
    """Even out the usual ways to romanise one sound."""
    for variant, plain in (("ee", "i"), ("oo", "u"), ("w", "v"), ("z", "j"), ("ph", "f")):
        word = word.replace(variant, plain)
    return str(_REPEATS.sub(r"\1", word))
