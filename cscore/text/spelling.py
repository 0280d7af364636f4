"""A word's likely spellings in the other script: an n-gram model over aligned links."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from cscore.text.letter_alignment import Link

ORDER = 5
_BEAM = 12
_CHOICES = 14
_DISCOUNT = 0.8
_EDGE = 0
History = tuple[int, ...]


class SpellingModel:
    """Interpolated Kneser-Ney. `source` is the side of a link that is read: 0 or 1."""

    def __init__(self, words: Sequence[Sequence[Link]]) -> None:
        uses = Counter(link for word in words for link in word)
        self._links: list[Link] = [("", ""), *(link for link, _ in uses.most_common())]
        number_of = {link: number for number, link in enumerate(self._links)}
        self._readings: list[dict[str, list[int]]] = [defaultdict(list), defaultdict(list)]
        for number, link in enumerate(self._links[1:], start=1):
            for side, text in enumerate(link):
                if len(self._readings[side][text]) < _CHOICES:
                    self._readings[side][text].append(number)
        self._after: dict[History, Counter[int]] = defaultdict(Counter)
        for word in words:
            path = (*[_EDGE] * (ORDER - 1), *map(number_of.__getitem__, word), _EDGE)
            for i in range(ORDER - 1, len(path)):
                for start in range(i - ORDER + 1, i + 1):
                    following = self._after[path[start:i]]
                    following[path[i]] += 1
                    if following[path[i]] > 1:  # shorter histories count contexts, not uses
                        break
        self._totals = {history: following.total() for history, following in self._after.items()}
        self._longest = max(len(text) for link in self._links for text in link)

    def candidates(self, word: str, source: int) -> dict[str, float]:
        """Spellings with their log-probabilities. None if a character was never seen."""
        beams: list[list[tuple[float, History, str]]] = [[] for _ in range(len(word) + 1)]
        beams[0].append((0, (_EDGE,) * (ORDER - 1), ""))
        for start in range(len(word)):
            ends = range(start + 1, min(start + self._longest, len(word)) + 1)
            steps = [(e, n) for e in ends for n in self._readings[source].get(word[start:e], ())]
            for score, history, written in heapq.nlargest(_BEAM, beams[start]):
                chances = self._chances(history, [number for _, number in steps])
                for (end, number), chance in zip(steps, chances, strict=True):
                    longer = written + self._links[number][1 - source]
                    beams[end].append((score + math.log(chance), (*history[1:], number), longer))
        found: dict[str, float] = defaultdict(float)
        for score, history, written in heapq.nlargest(4 * _BEAM, beams[-1]):
            found[written] += math.exp(score) * self._chances(history, [_EDGE])[0]
        return {written: math.log(chance) for written, chance in found.items() if chance}

    def _chances(self, history: History, numbers: list[int]) -> list[float]:
        chances = [1 / len(self._links)] * len(numbers)
        for start in range(len(history), -1, -1):
            if not (total := self._totals.get(history[start:])):
                break
            following = self._after[history[start:]]
            spare = _DISCOUNT * len(following)
            chances = [
                (spare * chance + (following[n] - _DISCOUNT if n in following else 0)) / total
                for n, chance in zip(numbers, chances, strict=True)
            ]
        return chances
