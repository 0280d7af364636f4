"""Scores with 95% intervals, alone or as a paired difference."""

from typing import Any, cast

from cscore.evaluation.bootstrap import estimate
from cscore.evaluation.counts import Figure, Figures
from cscore.evaluation.scores import Scores
from cscore.settings import DEFAULT_SEED

RESAMPLES = 1000
Tree = dict[str, Any]


def summarize(
    figures: Figures,
    *,
    minus: Figures | None = None,
    resamples: int = RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> Scores:
    """Compute each figure and its interval. With `minus`, on the same items, their differences."""
    scores = _filled(figures.tree, minus.tree if minus else None, resamples, seed)
    if counts := figures.confusion:
        scores["confusion"] = _change(minus.confusion or {}, counts) if minus else counts
    return cast(Scores, scores)


def _filled(tree: Tree, minus: Tree | None, resamples: int, seed: int) -> Tree:
    scores: Tree = {}
    for key, node in tree.items():
        if isinstance(node, Figure):
            figure = node.minus(minus[key]) if minus else node
            scores[key], scores[f"{key}_ci"] = estimate(figure, resamples, seed)
        elif isinstance(node, dict):
            scores[key] = _filled(node, minus[key] if minus else None, resamples, seed)
        else:  # a size, which comes from the gold data and is the same on both sides
            scores[key] = node
    return scores


def _change(before: Tree, after: Tree) -> Tree:
    """Nested counts, after minus before."""
    if any(isinstance(value, dict) for value in after.values()):
        return {key: _change(before[key], after[key]) for key in after}
    return {key: after.get(key, 0) - before.get(key, 0) for key in sorted({*before, *after})}
