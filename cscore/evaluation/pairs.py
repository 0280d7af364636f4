"""The counts behind an entailment model's scores, and its calibration."""

from bisect import bisect_right
from collections.abc import Sequence
from statistics import mean
from typing import Any

import numpy as np

from cscore.data.records import Pair, Verdict
from cscore.evaluation.counts import Figure, Figures, accuracy, count_labels, macro_f1
from cscore.evaluation.slices import numbered
from cscore.text import lexicon
from cscore.text.matching import words_of
from cscore.text.speakers import speakers_of
from cscore.text.turns import parse_turns

# For each breakdown, where each of its classes starts.
_CLASSES = {
    "by_length": {"under 50": 0, "50 to 99": 50, "100 or more": 100},
    "by_turns": {"1 to 4": 0, "5 to 7": 5, "8 or more": 8},
    "by_speakers": {"1 or none": 0, "2": 2, "3 or more": 3},
    "by_negation": {"without": 0, "with": 1},
}
_CONFIDENCE_STEPS = (0.6, 0.7, 0.8, 0.9)


def tally_pairs(
    gold: Sequence[Pair], predicted: Sequence[str], *, breakdowns: bool = False
) -> Figures:
    """The unit is the premise, because the hypotheses of one premise are not independent."""
    premises = list(dict.fromkeys(pair.premise for pair in gold))
    labels = sorted({*(str(pair.label) for pair in gold), *predicted})
    unit = numbered((pair.premise for pair in gold), premises)
    wanted, found = numbered((pair.label for pair in gold), labels), numbered(predicted, labels)

    def part(chosen: Any) -> dict[str, Any]:
        counts = count_labels(unit[chosen], wanted[chosen], found[chosen], len(premises))
        return {"n": len(unit[chosen]), "accuracy": Figure(accuracy, (counts.summed(),))}

    f1 = Figure(macro_f1, (count_labels(unit, wanted, found, len(premises)),), macro=True)
    tree = {"overall": part(slice(None)) | {"f1": f1}, "switch": {}}
    if breakdowns:
        sizes = np.array([*map(_sizes, premises)])[unit].T
        negated = [not lexicon.NEGATION.isdisjoint(words_of(pair.hypothesis)) for pair in gold]
        for (key, classes), values in zip(_CLASSES.items(), [*sizes, negated], strict=True):
            places = np.searchsorted(list(classes.values()), values, side="right") - 1
            tree[key] = {name: part(places == i) for i, name in enumerate(classes)}
    return Figures(len(premises), tree)


def calibration(gold: Sequence[Pair], verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """Accuracy at each level of stated probability. `error` is the mean distance between them."""
    levels: dict[int, list[tuple[float, float]]] = {}
    for pair, verdict in zip(gold, verdicts, strict=True):
        stated = verdict.probability or 0
        level = levels.setdefault(bisect_right(_CONFIDENCE_STEPS, stated), [])
        level.append((stated, float(verdict.label == pair.label)))
    rows = [
        {"n": len(own), "probability": mean(p for p, _ in own), "accuracy": mean(r for _, r in own)}
        for _, own in sorted(levels.items())
    ]
    distance = sum(row["n"] * abs(row["probability"] - row["accuracy"]) for row in rows)
    return {"error": distance / len(gold), "levels": rows}


def _sizes(premise: str) -> tuple[int, int, int]:
    turns = parse_turns(premise)
    return sum(len(words_of(turn.text)) for turn in turns), len(turns), len(speakers_of(turns))
