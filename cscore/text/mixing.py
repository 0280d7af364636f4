"""How mixed a text is. Neutral tokens are dropped first."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean, stdev

from cscore.text.languages import NEUTRAL

STRAY_SHARE = 0.05


def cmi(languages: Sequence[str]) -> float | None:
    """The code-mixing index: the percentage of a sentence outside its main language."""
    counts = [languages.count(code) for code in set(languages) if code != NEUTRAL]
    return 100 * (sum(counts) - max(counts)) / sum(counts) if counts else None


def mixing_statistics(sentences: Iterable[Sequence[str]]) -> dict[str, float | None]:
    """The usual measures of mixing. `cmi` is the mean over sentences. The rest pool tokens; no run
    crosses a sentence's end."""
    tokens: Counter[str] = Counter()
    indexes, runs = [], []
    for languages in sentences:
        if (index := cmi(languages)) is None:
            continue
        indexes.append(index)
        for code, run in groupby(code for code in languages if code != NEUTRAL):
            runs.append(len(list(run)))
            tokens[code] += runs[-1]
    if not indexes:
        return dict.fromkeys(("cmi", "m_index", "i_index", "entropy", "burstiness", "mixed_share"))
    shares = [count / tokens.total() for count in tokens.values()]
    boundaries = tokens.total() - len(indexes)
    spread = stdev(runs) if len(runs) > 1 else None
    return {
        "cmi": fmean(indexes),
        "m_index": _m_index(list(tokens.values())),
        "i_index": (len(runs) - len(indexes)) / boundaries if boundaries else None,
        "entropy": sum(share * math.log2(1 / share) for share in shares),
        "burstiness": None if spread is None else (spread - fmean(runs)) / (spread + fmean(runs)),
        "mixed_share": sum(index > 0 for index in indexes) / len(indexes),
    }


def _m_index(counts: list[int]) -> float:
    """How evenly the languages share the tokens, from 0 to 1.

    The formula divides by the number of languages, so that one stray word would halve it. Beyond
    the two commonest, the rarest languages are left out while together they are under STRAY_SHARE.
    """
    kept, total = sorted(counts, reverse=True), sum(counts)
    while len(kept) > 2 and total - sum(kept[:-1]) < STRAY_SHARE * total:
        kept.pop()
    squares = sum(count**2 for count in kept) / sum(kept) ** 2
    return (1 - squares) / ((len(kept) - 1) * squares) if len(kept) > 1 else 0.0
