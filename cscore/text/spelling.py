"""A word's likely spellings in the other script: an n-gram model over aligned links."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property

# A part of a word in its own script, and its Roman letters. Neither is empty.
Link = Sequence[str]
NATIVE, ROMAN = 0, 1
_ORDER, _BEAM, _CHOICES, _DISCOUNT = 5, 12, 14, 0.8
# An n-gram is a string with one character for each link, in the order of `links` from this one.
_EDGE = "#"


@dataclass(frozen=True)
class SpellingModel:
    """Interpolated Kneser-Ney, held as log-probabilities and back-off weights."""

    links: list[Link]
    ngrams: dict[str, float]
    backoffs: dict[str, float]

    @classmethod
    def train(cls, words: Sequence[Sequence[Link]], least_count: int = 1) -> "SpellingModel":
        """N-grams of over three links are left out if they are rarer than `least_count`."""
        uses = Counter(link for word in words for link in word)
        links: list[Link] = [("", ""), *(link for link, _ in uses.most_common())]
        symbols = {link: chr(ord(_EDGE) + number) for number, link in enumerate(links)}
        following: dict[str, Counter[str]] = defaultdict(Counter)
        for word in words:
            path = _EDGE * (_ORDER - 1) + "".join(symbols[link] for link in word) + _EDGE
            for i in range(_ORDER - 1, len(path)):
                for start in range(i - _ORDER + 1, i + 1):
                    following[path[start:i]][path[i]] += 1
                    if following[path[start:i]][path[i]] > 1:
                        break  # Shorter histories count contexts, not uses.
        model = cls(links, {"": -math.log(len(links))}, {})
        for history in sorted(following, key=len):
            counts, least = following[history], least_count if len(history) > 2 else 1
            total = counts.total()
            if shares := {s: (n - _DISCOUNT) / total for s, n in counts.items() if n >= least}:
                model.backoffs[history] = math.log(1 - sum(shares.values()))
            for symbol, share in shares.items():
                backed_off = math.exp(model._log_probability(history + symbol))
                model.ngrams[history + symbol] = math.log(share + backed_off)
        return model

    def candidates(
        self, word: str, side: int, margin: float = math.inf, prefixes: Container[str] = ()
    ) -> dict[str, float]:
        """The other side's spellings, each with its joint probability with `word`. The search
        drops paths that are `margin` behind the best, and keeps within `prefixes` if given."""
        beams: list[list[tuple[float, str, str]]] = [[] for _ in range(len(word) + 1)]
        beams[0].append((0, _EDGE * (_ORDER - 1), ""))
        readings, choices = self._readings[side], None if prefixes else _CHOICES
        for start in range(len(word)):
            ends = range(start + 1, len(word) + 1)
            steps = [(e, *r) for e in ends for r in readings.get(word[start:e], ())[:choices]]
            best = heapq.nlargest(_BEAM, beams[start])
            for score, history, written in best:
                if score < best[0][0] - margin:
                    break
                known = history
                while known not in self.backoffs:
                    known = known[1:]
                for end, symbol, letters in steps:
                    if not prefixes or written + letters in prefixes:
                        total = score + self._log_probability(known + symbol)
                        beams[end].append((total, history[1:] + symbol, written + letters))
        found: dict[str, float] = defaultdict(float)
        for score, history, written in heapq.nlargest(4 * _BEAM, beams[-1]):
            found[written] += math.exp(score + self._log_probability(history + _EDGE))
        return {written: probability for written, probability in found.items() if probability}

    def _log_probability(self, ngram: str) -> float:
        penalty = 0.0
        while ngram not in self.ngrams:
            penalty += self.backoffs.get(ngram[:-1], 0)
            ngram = ngram[1:]
        return penalty + self.ngrams[ngram]

    @cached_property
    def _readings(self) -> list[dict[str, list[tuple[str, str]]]]:
        """For each side's letters, the links that have them: a symbol and the other side."""
        readings: list[dict[str, list[tuple[str, str]]]] = [{}, {}]
        for number, link in enumerate(self.links):
            for side, letters in enumerate(link):
                reading = chr(ord(_EDGE) + number), link[1 - side]
                readings[side].setdefault(letters, []).append(reading)
        return readings
