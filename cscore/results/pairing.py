"""The paired difference of two results, from the counts that they keep."""

from typing import Any

import numpy as np

from cscore.errors import InputError
from cscore.evaluation.counts import Counts, Figure, Figures, accuracy, micro_f1
from cscore.evaluation.intervals import Scores, summarize
from cscore.results.schema import Result

# The gold, predicted and correct count behind each headline figure.
_COLUMNS = {
    "accuracy": (accuracy, ("n", "n", "correct")),
    "f1": (micro_f1, ("gold_entities", "predicted_entities", "correct_entities")),
}


def paired(first: Result, second: Result) -> Scores:
    """The second's headline figure minus the first's, overall and at the commonest switches."""
    if (first.task, first.data["sha256"]) != (second.task, second.data["sha256"]):
        raise InputError("The runs used different data, so they cannot be paired.")
    if first.protocol["folds_run"] != second.protocol["folds_run"]:
        raise InputError("The runs were tested on different folds, so they cannot be paired.")
    if not (first.counts and second.counts):
        raise InputError(
            "A result this large keeps no counts to pair. Use `cscore compare` on the predictions."
        )
    same_rule = first.protocol.get("switch_rule") == second.protocol.get("switch_rule")
    places = [where for where in first.counts if same_rule or where == "overall"]
    try:
        ours, theirs = (_tally(own, places) for own in (second, first))
        if ours.units != theirs.units:
            raise ValueError("the runs count different units")
        return summarize(ours, minus=theirs, resamples=second.protocol["resamples"])
    except (KeyError, ValueError) as error:
        raise InputError("A result's counts are damaged. Run `dvc repro` again.") from error


def _tally(result: Result, places: list[str]) -> Figures:
    formula, columns = _COLUMNS[result.headline]
    parts: dict[str, Any] = {}
    for where in places:
        counts = (result.counts or {})[where]
        values = np.array([counts[name].split() for name in columns], dtype=np.int64)
        units, [unit] = values.shape[1], values.any(axis=0).nonzero()
        figure = Figure(formula, (Counts(units, unit, np.zeros_like(unit), values[:, unit]),))
        parts[where] = {"n": int(values[0].sum()), result.headline: figure}
    return Figures(units, {"overall": parts.pop("overall"), "switch": parts})
