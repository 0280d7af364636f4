"""The counts that a result keeps for each unit, and the paired difference of two results."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import scipy

from cscore.errors import InputError
from cscore.evaluation.counts import (
    Counts,
    Figure,
    Figures,
    Ints,
    accuracy,
    count_labels,
    micro_f1,
    weighted_f1,
)
from cscore.evaluation.intervals import summarize
from cscore.evaluation.scores import Estimate, Scores, slices_of
from cscore.results.schema import Brief, Result

MAX_UNITS_KEPT = 5000
_BY_LABEL = "f1_weighted"
_OTHER_ITEMS = "The runs were tested on different items, so they cannot be paired."
# The gold, predicted and correct count behind each headline figure.
_COLUMNS = {
    "accuracy": (accuracy, ("n", "n", "correct")),
    "f1": (micro_f1, ("gold_entities", "predicted_entities", "correct_entities")),
}


def unit_counts(figures: Figures, headline: str) -> dict[str, dict[str, str]] | None:
    """The counts of each unit, with which two runs can be paired without their predictions."""
    if figures.units > MAX_UNITS_KEPT:
        return None
    tree: Any = figures.tree
    return {
        where: {name: " ".join(map(str, row)) for name, row in _rows(dict(part), headline).items()}
        for where, part in slices_of(tree).items()
    }


def can_pair(first: Brief, second: Brief) -> bool:
    """Whether two runs were tested on the same items, or one on the first folds of the other."""
    if (first.task, first.data["sha256"]) != (second.task, second.data["sha256"]):
        return False
    if first.protocol["folds_run"] == second.protocol["folds_run"]:
        return first.scores["overall"]["n"] == second.scores["overall"]["n"]
    protocols = first.protocol, second.protocol
    return not any("limit" in p or "seen_by_source" in p.get("overlap", {}) for p in protocols)


def paired(first: Result, second: Result) -> Scores:
    """The second's headline figure minus the first's, overall and in each switch direction.

    Runs of different numbers of folds are paired on the folds that they share. Where a run had
    several seeds, the interval includes their variance. An older result has counts for the two
    commonest directions alone.
    """
    if (first.task, first.data["sha256"]) != (second.task, second.data["sha256"]):
        raise InputError("The runs used different data, so they cannot be paired.")
    if not can_pair(first, second):
        raise InputError(_OTHER_ITEMS)
    if not (first.counts and second.counts):
        raise InputError(
            "A result this large keeps no counts to pair. Use `cscore compare` on the predictions."
        )
    same_rule = first.protocol.get("switch_rule") == second.protocol.get("switch_rule")
    places = (
        [where for where in first.counts if where in second.counts] if same_rule else ["overall"]
    )
    shorter = min(first, second, key=lambda result: result.protocol["folds_run"])
    try:
        after, before = (_figures(result, places, shorter) for result in (second, first))
        if after.units != before.units:
            raise ValueError("the runs count different units")
        scores = summarize(after, minus=before, resamples=second.protocol["resamples"])
    except InputError:
        raise
    except (KeyError, ValueError) as error:
        raise InputError("A result's counts are damaged. Run `dvc repro` again.") from error
    for where, part in slices_of(scores).items():
        _widen(part, first.headline, math.hypot(*(_seed_margin(r, where) for r in (first, second))))
    return scores


def _seed_margin(result: Result, where: str) -> float:
    """How far one seed's figure may be from the mean of all, at 95%. 0 if only one ran."""
    if not (seeds := result.by_seed):
        return 0
    sd = seeds["sd"] if where == "overall" else seeds.get("switch_sd", {}).get(where, seeds["sd"])
    return float(sd * scipy.special.stdtrit(len(seeds["overall"]) - 1, 0.975))


def _widen(part: Any, figure: str, margin: float) -> None:
    """Add an independent margin to both arms of an interval, in quadrature."""
    value, interval = Estimate.of(part, figure)
    if margin and interval and value is not None:
        low, high = (math.hypot(bound - value, margin) for bound in interval)
        part[f"{figure}_ci"] = [value - low, value + high]


def _rows(part: Mapping[str, Any], headline: str) -> dict[str, Any]:
    if headline == _BY_LABEL:
        # Sorted by the gold label, the rows tell of the corpus only how common each label is.
        [table] = part[headline].tables
        sides = table.values[:2] > 0
        gold, predicted = (table.label[side][np.argsort(table.unit[side])] for side in sides)
        order = np.argsort(gold, kind="stable")
        return {"gold": gold[order], "predicted": predicted[order]}
    rows = {
        column: row
        for name in dict.fromkeys(["accuracy", headline])
        for column, row in zip(_COLUMNS[name][1], part[name].per_unit(), strict=True)
    }
    return {column: row[rows["n"] > 0] for column, row in rows.items()}


def _figures(result: Result, places: list[str], shorter: Result) -> Figures:
    """The result's figures on the folds that `shorter` ran."""
    parts: dict[str, Any] = {}
    for where in places:
        rows = _parsed((result.counts or {})[where])
        if result.protocol["folds_run"] > shorter.protocol["folds_run"]:
            rows = _of_first_folds(rows, _parsed((shorter.counts or {})[where]))
        figure = _figure(rows, result.headline)
        parts[where] = {"n": int(figure.per_unit()[0].sum()), result.headline: figure}
    units = sum(part[result.headline].tables[0].units for part in parts.values())
    return Figures(units, {"overall": parts.pop("overall"), "switch": parts})


def _parsed(stored: Mapping[str, str]) -> dict[str, Ints]:
    rows = {name: np.array(row.split(), np.int64) for name, row in stored.items()}
    if len({len(row) for row in rows.values()}) > 1:
        raise ValueError("the rows differ in length")
    if "n" not in rows:
        return rows
    # An older result lists the units with no such token too.
    return {name: row[rows["n"] > 0] for name, row in rows.items()}


def _of_first_folds(rows: dict[str, Ints], shorter: dict[str, Ints]) -> dict[str, Ints]:
    """Units are stored in the order of their folds. A classifier's are so within each label."""
    if "n" in rows:
        kept = np.arange(len(rows["n"]))[: len(shorter["n"])]
        if not np.array_equal(rows["n"][kept], shorter["n"]):
            raise InputError(_OTHER_ITEMS)
    else:
        starts = np.unique(rows["gold"], return_index=True)[1]
        sizes = np.unique(shorter["gold"], return_counts=True)[1]
        if len(starts) != len(sizes):
            raise InputError("The shared folds lack a label. Use `cscore compare` on predictions.")
        kept = np.concatenate([*map(np.arange, starts, starts + sizes)])
    return {name: row[kept] for name, row in rows.items()}


def _figure(rows: Mapping[str, Ints], headline: str) -> Figure:
    if headline == _BY_LABEL:
        gold, predicted = rows["gold"], rows["predicted"]
        return Figure(
            weighted_f1, (count_labels(np.arange(len(gold)), gold, predicted, len(gold)),)
        )
    formula, columns = _COLUMNS[headline]
    values = np.array([rows[name] for name in columns])
    unit = np.flatnonzero(values.sum(axis=0))
    return Figure(formula, (Counts(values.shape[1], unit, np.zeros_like(unit), values[:, unit]),))
