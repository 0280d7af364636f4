"""Scores with 95% percentile bootstrap intervals, alone or as a paired difference."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cscore.scoring.counts import Floats, Slice, Tally
from cscore.settings import DEFAULT_SEED

RESAMPLES = 1000
_WEIGHTS_AT_ONCE = 5_000_000
Scores = dict[str, Any]


def summarize(
    tally: Tally,
    *,
    minus: Tally | None = None,
    resamples: int = RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> Scores:
    """The scores object. With `minus`, a tally of the same items, both share each resample."""
    slices = _slices(tally)
    others = _slices(minus) if minus else {}
    draws: dict[tuple[str, str], list[Floats]] = {}
    for weights in _weights(tally.units, resamples, seed):
        for where, part in slices.items():
            for name, figure in part.figures.items():
                values = figure.under(weights)
                if others:
                    values = values - others[where].figures[name].under(weights)
                draws.setdefault((where, name), []).append(values)
    scores: Scores = {where: dict(part.sizes) for where, part in slices.items()}
    for (where, name), parts in draws.items():
        value, resampled = parts[0][0], np.concatenate(parts[1:])
        resampled = resampled[~np.isnan(resampled)]
        scores[where][name] = None if np.isnan(value) else float(value)
        scores[where][f"{name}_ci"] = (
            np.percentile(resampled, [2.5, 97.5]).tolist() if resampled.size else None
        )
    return {"overall": scores.pop("overall"), "switch": scores}


def _slices(tally: Tally) -> dict[str, Slice]:
    return {"overall": tally.overall, **tally.switch}


def _weights(units: int, resamples: int, seed: int) -> Iterator[Floats]:
    """How often each unit is drawn: first the data as it is, then blocks of resamples."""
    yield np.ones((1, units))
    rng = np.random.default_rng(seed)
    block = max(1, _WEIGHTS_AT_ONCE // units)
    for done in range(0, resamples, block):
        picks = rng.integers(units, size=(min(block, resamples - done), units))
        yield np.array([np.bincount(row, minlength=units) for row in picks], dtype=np.float64)
