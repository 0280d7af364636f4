"""Scores with 95% intervals, alone or as a paired difference."""

from typing import Any

from cscore.evaluation.bootstrap import estimate
from cscore.evaluation.counts import Figure, Figures
from cscore.settings import DEFAULT_SEED

RESAMPLES = 1000
Scores = dict[str, Any]


def summarize(
    tally: Figures,
    *,
    minus: Figures | None = None,
    resamples: int = RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> Scores:
    """The scores object. With `minus`, a tally of the same items, both share each resample."""
    return _filled(tally.tree, minus.tree if minus else None, resamples, seed)


def _filled(tree: Scores, minus: Scores | None, resamples: int, seed: int) -> Scores:
    scores: Scores = {}
    for key, node in tree.items():
        if isinstance(node, Figure):
            figure = node.minus(minus[key]) if minus else node
            scores[key], scores[f"{key}_ci"] = estimate(figure, resamples, seed)
        elif isinstance(node, dict):
            scores[key] = _filled(node, minus[key] if minus else None, resamples, seed)
        else:  # a size, which comes from the gold data and is the same on both sides
            scores[key] = node
    return scores
