"""Scores and paired differences with 95% intervals, from a Bayesian bootstrap.

docs/scoring.md gives the reasons for the method, and benchmarks/interval_coverage.py checks it.
"""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np
import scipy

from cscore.evaluation.counts import Counts, Figure, Figures, Floats, Ints
from cscore.evaluation.scores import Scores
from cscore.settings import DEFAULT_SEED

RESAMPLES = 1000
Tree = dict[str, Any]
MIN_UNITS = 5
_UPPER = 0.975
_PRIOR = 0.5
_WEIGHTS_AT_ONCE = 2_000_000


def summarize(
    figures: Figures,
    *,
    minus: Figures | None = None,
    resamples: int = RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> Scores:
    """Compute each figure and its interval. With `minus`, compute the paired differences."""
    scores = _filled(figures.tree, minus.tree if minus else None, resamples, seed)
    if counts := figures.confusion:
        scores["confusion"] = _change(minus.confusion or {}, counts) if minus else counts
    return cast(Scores, scores)


def _filled(tree: Tree, minus: Tree | None, resamples: int, seed: int) -> Tree:
    scores: Tree = {}
    for key, node in tree.items():
        if isinstance(node, Figure):
            figure = node.minus(minus[key]) if minus else node
            scores[key], scores[f"{key}_ci"] = _estimate(figure, resamples, seed)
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


def _estimate(figure: Figure, resamples: int, seed: int) -> tuple[float | None, list[float] | None]:
    """The score and its interval. They are None with nothing to score, or with too few units."""
    if (score := figure.value()) is None:
        return None, None
    totals, columns = figure.totals()
    with np.errstate(invalid="ignore", divide="ignore"):
        units = min(map(_effective_units, figure.tables))
        if units < MIN_UNITS or not resamples:
            return score, None
        rng, lower, upper = np.random.default_rng(seed), [], []
        # The F1 of a rare label is underestimated, and in a macro average that adds up. In a
        # difference of two it cancels.
        biased = figure.macro and len(figure.tables) == 1
        for sums in _resampled(figure, columns, totals.shape[-1], resamples, rng):
            right, wrong = _prior(totals, sums.shape[-1], rng, macro=figure.macro)
            lower.append(figure.formula(*(sums + right + wrong)))
            upper.append(figure.formula(*(sums + right)) if biased else lower[-1])
    ends = _interval_end(score, lower, units, -1), _interval_end(score, upper, units, 1)
    return score, np.clip(ends, *figure.limits).tolist()


def _interval_end(score: float, draws: list[Floats], units: float, side: int) -> float:
    """The interval's lower end for a `side` of -1, and its upper end for 1."""
    middle, far = np.quantile(side * np.concatenate(draws), [0.5, _UPPER])
    # Student's t for the normal, and the unbiased variance for the bootstrap's.
    stretch = (
        scipy.special.stdtrit(units - 1, _UPPER)
        / scipy.special.ndtri(_UPPER)
        * np.sqrt((units + 1) / (units - 1))
    )
    # The prior moves the middle off the score, and either may be the nearer to the truth.
    return float(side * (max(side * score, middle) + stretch * (far - middle)))


def _effective_units(table: Counts) -> float:
    """Kish's effective sample size: how many units of equal size the table is worth."""
    sizes = np.bincount(np.unique(table.unit, return_inverse=True)[1], table.values[:2].sum(axis=0))
    return float(sizes.sum() ** 2 / (sizes**2).sum())


def _resampled(
    figure: Figure, columns: list[Ints], labels: int, resamples: int, rng: np.random.Generator
) -> Iterator[Floats]:
    """Blocks of weighted sums, of shape (tables, 3, labels, resamples).

    Each unit's weight is exponential, so never 0, and no resample loses a label. Units with equal
    counts share one gamma draw, in an order that the counts alone decide.
    """
    tables = figure.tables
    _, unit = np.unique(np.concatenate([np.tile(t.unit, 3) for t in tables]), return_inverse=True)
    column = np.concatenate(
        [
            (3 * i + kind) * labels + of_table
            for i, of_table in enumerate(columns)
            for kind in range(3)
        ]
    )
    values = np.concatenate([table.values.ravel() for table in tables])
    width = len(tables) * 3 * labels
    hashes = np.bincount(unit, values * rng.random(width)[column])
    _, first, row, times = np.unique(
        hashes, return_index=True, return_inverse=True, return_counts=True
    )
    kept = first[row[unit]] == unit
    cells = column[kept], row[unit[kept]]
    distinct = scipy.sparse.csr_array((values[kept], cells), shape=(width, len(first)))
    block = max(1, _WEIGHTS_AT_ONCE // max(distinct.shape))
    for done in range(0, resamples, block):
        weights = rng.standard_gamma(times[:, None], (len(times), min(block, resamples - done)))
        yield (distinct @ weights).reshape(len(tables), 3, labels, -1)


def _prior(
    totals: Ints, resamples: int, rng: np.random.Generator, *, macro: bool
) -> tuple[Floats, Floats]:
    """Jeffreys' prior: half a right and half a wrong item, so that a slice without errors still
    varies. A table's labels share them, but in a macro average each label has both halves."""
    sizes = totals[:, :2].sum(axis=1)
    shares = (totals[:, 0] > 0) / len(totals) if macro else sizes / sizes.sum(axis=1)[:, None]
    right, wrong = rng.standard_gamma(_PRIOR * shares[..., None], (2, *shares.shape, resamples))
    return np.stack([right] * 3, axis=1), np.stack([wrong, wrong, np.zeros_like(wrong)], axis=1)
