"""Which Roman letters stand for which Devanagari character, learnt from word pairs alone."""

import math
from collections import Counter
from collections.abc import Sequence

import regex

# A Devanagari part and its Roman spelling. Neither is empty.
Link = tuple[str, str]
# A nukta or a virama only modifies the character before it.
_UNIT = regex.compile(r".[\u093c\u094d]*")
_MOST_LETTERS = 4
_PASSES = 4
_LEARNT_FROM = 15_000
_UNSEEN = -30.0


def aligned(pairs: Sequence[tuple[str, str]]) -> list[list[Link]]:
    """The links of each (Devanagari, Roman) word, by Viterbi training. Empty if no split fits."""
    words = [(_UNIT.findall(native), roman) for native, roman in pairs]
    sample = words[:: len(words) // _LEARNT_FROM + 1]
    counts: Counter[Link] = Counter()
    for units, roman in sample:
        for i, unit in enumerate(units):  # a first guess: letters at about the same place
            middle = i * len(roman) // len(units)
            for start in range(max(middle - 1, 0), middle + 2):
                counts.update((unit, roman[start : start + size]) for size in range(1, 4))
    for _ in range(_PASSES):
        totals: Counter[str] = Counter()
        for (unit, _), count in counts.items():
            totals[unit] += count
        scores: dict[str, dict[str, float]] = {unit: {"": _UNSEEN / 4} for unit in totals}
        for (unit, letters), count in counts.items():
            scores[unit][letters] = math.log(count / totals[unit])
        paths = [_best_split(units, roman, scores) for units, roman in sample]
        counts = Counter(link for path in paths for link in path)
    return [_without_silent(_best_split(units, roman, scores)) for units, roman in words]


def _best_split(units: list[str], roman: str, scores: dict[str, dict[str, float]]) -> list[Link]:
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0, ())}
    for unit in units:
        spellings, reached = scores.get(unit, {}), dict[int, tuple[float, tuple[str, ...]]]()
        for start, (score, parts) in best.items():
            for end in range(start, min(start + _MOST_LETTERS, len(roman)) + 1):
                total = score + spellings.get(roman[start:end], _UNSEEN)
                if end not in reached or total > reached[end][0]:
                    reached[end] = total, (*parts, roman[start:end])
        best = reached
    return list(zip(units, best[len(roman)][1], strict=True)) if len(roman) in best else []


def _without_silent(path: list[Link]) -> list[Link]:
    """A character that nobody typed joins the link before it, so that links read both ways."""
    links: list[Link] = []
    for unit, letters in path:
        if links and not (letters and links[-1][1]):
            links[-1] = links[-1][0] + unit, links[-1][1] + letters
        else:
            links.append((unit, letters))
    return links
