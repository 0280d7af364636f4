"""Scores with 95% percentile bootstrap intervals, alone or as a paired difference."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

import numpy as np
from scipy import sparse

from cscore.scoring.counts import Figure, Floats, Tally
from cscore.settings import DEFAULT_SEED

RESAMPLES = 1000
_WEIGHTS_AT_ONCE = 4_000_000
Scores = dict[str, Any]


def summarize(
    tally: Tally,
    *,
    minus: Tally | None = None,
    resamples: int = RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> Scores:
    """The scores object. With `minus`, a tally of the same items, both share each resample."""
    tree = _difference(tally.tree, minus.tree) if minus else tally.tree
    figures = list(_figures(tree))
    tables = {id(table): table for figure in figures for table in figure.tables}
    ends = dict(zip(tables, accumulate(t.shape[1] for t in tables.values()), strict=True))
    stacked = sparse.hstack(list(tables.values()), format="csr").T
    draws: dict[int, list[Floats]] = {id(figure): [] for figure in figures}
    with np.errstate(invalid="ignore", divide="ignore"):
        for weights in _weights(tally.units, stacked.shape[0], resamples, seed):
            sums = stacked @ weights
            parts = {
                key: sums[end - tables[key].shape[1] : end].reshape(3, -1, weights.shape[1])
                for key, end in ends.items()
            }
            for figure in figures:
                draws[id(figure)].append(figure.formula(*(parts[id(t)] for t in figure.tables)))
    return _filled(tree, lambda figure: np.concatenate(draws[id(figure)]))


def _difference(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Sizes come from the gold data, so they are the same on both sides."""
    return {
        key: node.minus(theirs[key])
        if isinstance(node, Figure)
        else _difference(node, theirs[key])
        if isinstance(node, dict)
        else node
        for key, node in ours.items()
    }


def _figures(tree: dict[str, Any]) -> Iterator[Figure]:
    for node in tree.values():
        if isinstance(node, dict):
            yield from _figures(node)
        elif isinstance(node, Figure):
            yield node


def _filled(tree: dict[str, Any], draws_of: Callable[[Figure], Floats]) -> Scores:
    scores: Scores = {}
    for key, node in tree.items():
        if not isinstance(node, Figure):
            scores[key] = _filled(node, draws_of) if isinstance(node, dict) else node
            continue
        draws = draws_of(node)
        resampled = draws[1:][~np.isnan(draws[1:])]
        scores[key] = None if np.isnan(draws[0]) else float(draws[0])
        scores[f"{key}_ci"] = (
            np.percentile(resampled, [2.5, 97.5]).tolist() if resampled.size else None
        )
    return scores


def _weights(units: int, columns: int, resamples: int, seed: int) -> Iterator[Floats]:
    """How often each unit is drawn, shape (units, resamples): the data as it is, then resamples."""
    yield np.ones((units, 1))
    rng = np.random.default_rng(seed)
    block = max(1, _WEIGHTS_AT_ONCE // max(units, columns))
    for done in range(0, resamples, block):
        picks = rng.integers(units, size=(min(block, resamples - done), units))
        counts = np.array([np.bincount(row, minlength=units) for row in picks], dtype=np.uint8)
        yield np.ascontiguousarray(counts.T, dtype=np.float64)
