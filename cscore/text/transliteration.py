"""Hindi words from Roman letters into Devanagari, and back as people type them.

A word's candidates are scored by how common they are and how likely they are to be typed so. A
log-linear model of the neighbouring words then chooses among them.
"""

import gzip
import json
import math
import unicodedata
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import regex

from cscore.text import romanisation
from cscore.text.spelling import NATIVE, ROMAN, SpellingModel

FILE = "hi.json.gz"
SHIPPED = Path(__file__).parents[1] / "ready" / "shipped" / "transliteration"
DEVANAGARI_WORD = regex.compile(r"(?:(?=[\p{L}\p{M}])\p{Devanagari}[\u200c\u200d]?)+")
ROMAN_WORD = regex.compile(r"\p{Latin}[\p{Latin}\p{M}]*")
LONGEST_WORD = 30
DRAWN_OUT, _REPEATED = regex.compile(r"(.)\1\1+"), regex.compile(r"(.)\1\1+|(.)\2$")
# How far behind the best, in log-probability, a path or a candidate is still followed.
_MARGIN = 6
# What it costs to read a repeated letter as a single one.
_DRAWING_OUT = 3
_MOST_CANDIDATES, _MOST_SPELLINGS, _WINDOW = 6, 8, 4


class Transliterator:
    """Converts Hindi between Roman letters and Devanagari. The card beside the shipped file
    describes its `tables`."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self.tables = tables
        self.letters = SpellingModel(**tables["letters"])
        self.weights: dict[int, float] = dict(zip(*tables["features"], strict=True))
        self._prefixes = {w[:end] for w in tables["words"] for end in range(1, len(w) + 1)}
        self._typed_for: dict[str, list[str]] = {}
        for word, counts in tables["typed"].items():
            for spelling in counts:
                self._typed_for.setdefault(spelling, []).append(word)
        self.candidates = lru_cache(maxsize=100_000)(self._candidates)
        self.spellings = lru_cache(maxsize=100_000)(self._spellings)

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        return _unpacked, (self.packed,)  # without the caches

    @staticmethod
    def read(folder: Path) -> "Transliterator":
        return _unpacked((folder / FILE).read_bytes())

    def write(self, folder: Path) -> None:
        (folder / FILE).write_bytes(self.packed)

    @cached_property
    def packed(self) -> bytes:
        """The content of its file."""
        text = json.dumps(self.tables, ensure_ascii=False, separators=(",", ":"))
        return gzip.compress(text.encode(), compresslevel=6, mtime=0)

    def to_native(self, words: Sequence[str], chosen: Sequence[bool]) -> list[str]:
        """A sentence's words, with the Roman letters of the `chosen` ones in Devanagari."""
        guesses = self.without_context(words, chosen)
        context, written = context_of(guesses), list(guesses)
        for i, word in enumerate(words):
            if chosen[i] and len(scores := self.candidates(word.lower())) > 1:
                written[i] = max(
                    scores, key=lambda w: scores[w] + self._weight(features(w, context, i))
                )
        return written

    def without_context(self, words: Sequence[str], chosen: Sequence[bool]) -> list[str]:
        def likeliest(match: regex.Match) -> str:
            return str(next(iter(self.candidates(match[0].lower())), match[0]))

        pairs = zip(words, chosen, strict=True)
        return [ROMAN_WORD.sub(likeliest, word) if wanted else word for word, wanted in pairs]

    def to_roman(self, text: str) -> str:
        """With each Devanagari word in its commonest spelling."""
        return str(DEVANAGARI_WORD.sub(lambda m: next(iter(self.spellings(m[0])), m[0]), text))

    def _spellings(self, word: str) -> dict[str, float]:
        """How a Devanagari word is typed, with probabilities, the likeliest first."""
        if len(word := normal(word)) > LONGEST_WORD:
            return {}
        joint = self.letters.candidates(word, NATIVE, _MARGIN) or romanisation.spellings(word)
        counts, total = Counter(self.tables["typed"].get(word)), sum(joint.values())
        counts.update({s: self.tables["smoothing"] * p / total for s, p in joint.items() if s})
        likeliest = dict(counts.most_common(_MOST_SPELLINGS))
        return {s: count / sum(likeliest.values()) for s, count in likeliest.items()}

    def _candidates(self, typed: str) -> dict[str, float]:
        """The words that a lower-case Roman one may stand for, with scores, the best first."""
        doubled, single = DRAWN_OUT.sub(r"\1\1", typed), _REPEATED.sub(r"\1\2", typed)
        if len(doubled) > LONGEST_WORD:
            return {}
        scores = self._scores(doubled)
        if single != doubled:  # as in nahiii
            for word, score in self._scores(single).items():
                scores[word] = max(score - _DRAWING_OUT, scores.get(word, -math.inf))
        best = sorted(scores, key=lambda word: -scores[word])[:_MOST_CANDIDATES]
        return {word: scores[word] for word in best if scores[word] > scores[best[0]] - _MARGIN}

    def _scores(self, spelling: str) -> dict[str, float]:
        """The logarithm of P(word) P(spelling | word)."""
        common, smoothing = self.tables["words"], self.tables["smoothing"]
        joint = dict.fromkeys(self._typed_for.get(spelling, ()), 0.0)
        if not joint:
            joint = self.letters.candidates(spelling, ROMAN, _MARGIN)
        joint |= self.letters.candidates(spelling, ROMAN, 2 * _MARGIN, self._prefixes)
        scores = {}
        for word, probability in joint.items():
            if word in common:
                frequency, by_letters = common[word]
                counts = self.tables["typed"].get(word, {})
                count = counts.get(spelling, 0) + smoothing * probability / math.exp(by_letters)
                scores[word] = frequency + math.log(count / (sum(counts.values()) + smoothing))
            else:
                bonus = self.tables["rare"] + self._weight([f"seen {word}"])
                scores[word] = math.log(probability) + bonus
        return scores

    def _weight(self, names: list[str]) -> float:
        return sum(self.weights.get(hashed(name), 0) for name in names)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Transliterator:
    """Each fold's model holds the same file, which takes seconds to read or to compress."""
    model = Transliterator(json.loads(gzip.decompress(packed)))
    model.packed = packed
    return model


@cache
def shipped_transliterator() -> Transliterator:
    return Transliterator.read(SHIPPED)


def context_of(words: Sequence[str]) -> list[str]:
    """Devanagari words and the kinds of the others, with full stops for the sentence's edges."""

    def kind(word: str) -> str:
        if DEVANAGARI_WORD.match(word):
            return normal(word)
        return "a" if word[:1].isalpha() else "0" if word[:1].isdigit() else ".,"[word == ","]

    return [*"." * _WINDOW, *map(kind, words), *"." * _WINDOW]


def features(word: str, context: Sequence[str], position: int) -> list[str]:
    """The features of a candidate spelling. Hindi marks agreement in its endings, so those are
    features too."""
    *left, before = context[position : position + _WINDOW]
    after, *right = context[position + _WINDOW + 1 : position + 2 * _WINDOW + 1]
    near = [f"-1 {before}", f"+1 {after}", f"-e {before[-1]}", f"+e {after[-1]}"]
    near += [f"-ee {before[-2:]}", f"+ee {after[-2:]}", f"english {'a' in context}"]
    far = [f"-2 {left[-1]}", f"+2 {right[0]}", f"-2e {left[-1][-1]} {before[-1]}"]
    far += [f"< {other}" for other in left] + [f"> {other}" for other in right]
    return [f"{word} {name}" for name in near + far] + [f"~{word[-1]} {name}" for name in near]


def hashed(feature: str) -> int:
    return zlib.crc32(feature.encode())


def normal(word: str) -> str:
    return unicodedata.normalize("NFC", word.lower()).replace("\u200c", "").replace("\u200d", "")
