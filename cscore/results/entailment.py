"""The parts of a result that only entailment has."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from cscore.data.formats.jsonl import json_objects
from cscore.data.records import CONTRADICTION, Pair, Verdict
from cscore.data.splits import Fold
from cscore.evaluation.alignment import aligned_labels
from cscore.evaluation.counts import Figures
from cscore.evaluation.intervals import Scores, summarize
from cscore.evaluation.pairs import calibration, tally_pairs
from cscore.files import numbered_lines, read_text
from cscore.results.runs import (
    MAIN,
    SWAPPED,
    UNSEEN,
    predictions_path,
)


def stored_verdicts(folder: Path, name: str) -> list[Verdict]:
    """A run's verdicts with their probabilities, which `read_verdicts` leaves out."""
    path = predictions_path(folder, name)
    rows = json_objects(numbered_lines(read_text(path)), path) if path.exists() else []
    return [Verdict(row["id"], row["label"], row.get("probability")) for _, row in rows]


def entailment_fields(
    folds: Sequence[Fold[Pair]],
    folder: Path,
    controls: Mapping[str, list[Verdict]],
    model: str,
    details: dict[str, Any],
    resamples: int,
) -> tuple[dict[str, Any], Figures]:
    """Also the tally of the model's own predictions."""
    gold = [pair for fold in folds for pair in fold.test]
    by_id = {pair.id: pair for pair in gold}

    @cache
    def verdicts(name: str) -> list[Verdict]:
        return controls.get(name) or stored_verdicts(folder, name)

    def tally(name: str) -> Figures:
        return tally_pairs(gold, aligned_labels(gold, verdicts(name)))

    def scores(pairs: list[Pair], labels: list[str]) -> Scores:
        return dict(summarize(tally_pairs(pairs, labels), resamples=resamples)["overall"])

    labels = dict(zip(by_id, aligned_labels(gold, verdicts(MAIN)), strict=True))
    by_fold = [mean(float(labels[p.id] == p.label) for p in fold.test) for fold in folds]
    analyses: dict[str, Any] = {
        "by_fold": by_fold,
        "mean": mean(by_fold),
        "sd": stdev(by_fold) if len(by_fold) > 1 else None,
        "controls": {name: summarize(tally(name), resamples=resamples) for name in controls},
        "calibration": calibration(gold, verdicts(MAIN)),
    }
    if swaps := verdicts(SWAPPED):
        originals = [by_id[str(v.id).removesuffix(f"-{SWAPPED}")] for v in swaps]
        swapped = [Pair(p.id, p.premise, p.hypothesis, CONTRADICTION) for p in originals]
        analyses["role_swap"] = {
            "swapped": scores(swapped, [v.label for v in swaps]),
            "originals": scores(originals, [labels[pair.id] for pair in originals]),
        }
    if unseen := verdicts(UNSEEN):
        analyses[UNSEEN] = scores([by_id[str(v.id)] for v in unseen], [v.label for v in unseen])
    own = tally(MAIN)
    full = tally_pairs(gold, list(labels.values()), breakdowns=True)
    return {
        "scores": summarize(full, resamples=resamples),
        "versus": {
            n: summarize(own, minus=tally(n), resamples=resamples) for n in controls if n != model
        },
        "entailment": details | analyses,
    }, own
