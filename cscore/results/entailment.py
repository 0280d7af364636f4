"""The parts of a result that only entailment has."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import mean, stdev
from typing import Any

from cscore.data.records import CONTRADICTION, Pair, Verdict
from cscore.data.splits import Fold
from cscore.evaluation.intervals import summarize
from cscore.evaluation.scores import Slice
from cscore.experiments.runs import MAIN, UNSEEN
from cscore.models.kind import SWAPPED
from cscore.results.schema import Entailment
from cscore.tasks.entailment import NLI
from cscore.tasks.everyday import EVERYDAY, KINDS, SCRIPTS, everyday_pairs
from cscore.tasks.task import Scoring

_CONFIDENCE_STEPS = (0.6, 0.7, 0.8, 0.9)
# With fewer dev pairs, one answer throughout may be chance.
_FEWEST_TO_COLLAPSE = 20
_LEAST_VARIETY = 0.1


def entailment_fields(
    folds: Sequence[Fold[Pair]], predictions: Callable[[str], Sequence[Verdict]], resamples: int
) -> Entailment:
    """Accuracy by fold, calibration and the probes. `predictions` gives a set by its name."""
    gold = {pair.id: pair for fold in folds for pair in fold.test}
    own = {verdict.id: verdict for verdict in predictions(MAIN)}

    def overall(pairs: Sequence[Pair], verdicts: Sequence[Verdict]) -> Slice:
        return summarize(NLI.scorer(pairs, Scoring())(verdicts), resamples=resamples)["overall"]

    by_fold = [NLI.score(fold.test, [own[pair.id] for pair in fold.test]) or 0 for fold in folds]
    fields = Entailment(
        labels=sorted({str(pair.label) for pair in gold.values()}),
        by_fold=by_fold,
        mean=mean(by_fold),
        sd=stdev(by_fold) if len(by_fold) > 1 else None,
    )
    if all(verdict.probability is not None for verdict in own.values()):
        fields["calibration"] = calibration([*gold.values()], [own[name] for name in gold])
    if swaps := predictions(SWAPPED):
        originals = [gold[str(verdict.id).removesuffix(f"-{SWAPPED}")] for verdict in swaps]
        fields["role_swap"] = {
            "swapped": overall([replace(pair, label=CONTRADICTION) for pair in originals], swaps),
            "originals": overall(originals, [own[pair.id] for pair in originals]),
        }
    if unseen := predictions(UNSEEN):
        fields["unseen_premises"] = overall([gold[str(verdict.id)] for verdict in unseen], unseen)
    if answers := predictions(EVERYDAY):
        suite = {pair.id: pair for pair in everyday_pairs()}
        parts = {name: list[Verdict]() for name in ("overall", *KINDS, *SCRIPTS)}
        for verdict in answers:
            for name in ("overall", *(suite[str(verdict.id)].extra or {}).values()):
                parts[name].append(verdict)
        fields["everyday"] = {
            name: overall([suite[str(verdict.id)] for verdict in part], part)
            for name, part in parts.items()
        }
    return fields


def collapse(pairs: Sequence[Pair], dev: Sequence[Verdict]) -> str | None:
    """Why a run has failed, if it gives one label to nearly all dev pairs of a fold, or of all.

    That is: it departs from its commonest label under a tenth as often as the gold labels do.
    """
    gold = {pair.id: pair.label for pair in pairs}
    parts: dict[str, list[tuple[str | None, str]]] = {}
    for verdict in dev:
        fold, _, name = str(verdict.id).partition("/")
        parts.setdefault(fold.replace("fold", "fold "), []).append((gold[name], verdict.label))
    parts["all folds"] = [row for part in parts.values() for row in part]
    for name, part in parts.items():
        if len(part) >= _FEWEST_TO_COLLAPSE:
            (_, usual), (label, given) = (
                Counter(side).most_common(1)[0] for side in zip(*part, strict=True)
            )
            if len(part) - given < _LEAST_VARIETY * (len(part) - usual):
                return f"it answers {label} to {given} of the {len(part)} dev pairs of {name}"
    return None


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
