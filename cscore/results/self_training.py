"""The parts of a result that only self-training has."""

from collections import Counter
from collections.abc import Callable
from statistics import mean
from typing import Any

from cscore.evaluation.counts import Figures
from cscore.evaluation.intervals import summarize
from cscore.evaluation.scores import Scores
from cscore.experiments.runs import (
    ANNOTATOR,
    BIASED,
    CONTROLS,
    GROWTH,
    MAIN,
    NONE,
    PLAIN,
    RANDOM,
    round_name,
)


def self_training_fields(
    details: dict[str, Any], figures: Callable[..., Figures], resamples: int
) -> dict[str, Any]:
    """Score each arm and round. `figures` takes the name of a set of predictions."""

    def scores(name: str, minus: str | None = None) -> Scores:
        other = figures(minus) if minus else None
        return summarize(figures(name), minus=other, resamples=resamples)

    folds, rounds = details["folds"], range(details["settings"]["rounds"] + 1)
    directions = Counter(step["direction"] for f in folds for step in f[BIASED]["rounds"][1:])
    arms = (BIASED, RANDOM, PLAIN)
    last = {arm: round_name(arm, rounds[-1]) for arm in arms}
    analyses = {
        "test_by_round": {arm: [scores(round_name(arm, n)) for n in rounds] for arm in arms},
        "controls": {name: scores(name) for name in CONTROLS},
        "last_versus": {
            name: scores(last[BIASED], minus=last.get(name, name)) for name in CONTROLS
        },
        "by_tag_before": summarize(figures(NONE, True), resamples=resamples)["by_tag"],
        "growth": [
            _mean_sizes(points) | {"scores": scores(round_name(GROWTH, number))}
            for number, points in enumerate(zip(*(fold[GROWTH] for fold in folds), strict=True))
        ],
    }
    if details["settings"]["annotator"]:
        analyses["annotator_scores"] = scores(ANNOTATOR)
    return {
        "recipe": details["recipe"],
        "direction": max(sorted(directions), key=directions.__getitem__, default=None),
        "versus": {name: scores(MAIN, minus=name) for name in CONTROLS},
        "selftrain": details | analyses,
    }


def _mean_sizes(points: tuple[dict[str, Any], ...]) -> dict[str, Any]:
    """One share's training data, as the mean over the folds."""
    names = sorted({name for point in points for name in point["switches"]})
    return {
        "share": points[0]["share"],
        "sentences": round(mean(point["sentences"] for point in points)),
        "switches": {n: round(mean(p["switches"].get(n, 0) for p in points)) for n in names},
    }
