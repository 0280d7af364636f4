"""From a run's predictions to its result, and to the short summary that DVC compares."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from cscore.corpus.catalogue import SAMPLE_NOTICE
from cscore.corpus.prepared import Corpus
from cscore.corpus.reading import read_sentences, read_verdicts
from cscore.results.runs import BIASED, MAIN, NONE, RANDOM, Run, predictions_path, round_name
from cscore.results.schema import Result, slices_of
from cscore.scoring.counts import Tally
from cscore.scoring.intervals import Scores, summarize
from cscore.scoring.scores import aligned_labels, aligned_tags
from cscore.scoring.tallies import tally_pairs, tally_tags
from cscore.switching.switch_points import SwitchRule

MAX_UNITS_KEPT = 5000


def report(
    run: Run, folder: Path, corpus: Corpus[Any], *, rule: SwitchRule, resamples: int
) -> Result:
    """Score the predictions in `folder`, pooled over the test parts of the folds that were run."""
    info = corpus.info
    gold = [item for fold in corpus.folds(run.folds) for item in fold.test]

    @cache
    def tally(name: str) -> Tally:
        path = predictions_path(folder, name)
        if info.task == "nli":
            return tally_pairs(gold, aligned_labels(gold, read_verdicts(path)))
        tags = aligned_tags(gold, read_sentences(path), info.tag_task)
        return tally_tags(gold, tags, info.tag_task, rule)

    scores = partial(summarize, resamples=resamples)
    protocol = {"folds_run": run.folds, "folds": len(corpus.positions), "resamples": resamples}
    fields: dict[str, Any] = run.model_dump(exclude={"format", "folds", "details"}) | {
        "task": info.task,
        "sample": info.sample,
        "scores": scores(tally(MAIN)),
        "data": {"sha256": corpus.checksum(), "credit": info.credit, "licence": info.licence},
        "counts": _unit_counts(tally(MAIN), info.task),
    }
    if run.kind == "entailment":
        return Result(**fields, protocol=protocol | {"resampled": "premises"}, split="grouped")
    fields["protocol"] = protocol | {
        "resampled": "sentences",
        "switch_rule": rule,
        "language_ids": {"input": None, "scoring": info.language_ids},
    }
    if run.kind == "selftrain":
        fields |= _self_training(run.details, tally, scores)
    return Result(**fields)


def summary(result: Result) -> dict[str, Any]:
    """The headline figure of each slice, so that `dvc exp show` stays readable."""
    figures = {where: part[result.headline] for where, part in slices_of(result.scores).items()}
    rounded = {where: value and round(value, 4) for where, value in figures.items()}
    return {result.headline: rounded} | ({"data": SAMPLE_NOTICE} if result.sample else {})


def _self_training(
    details: dict[str, Any], tally: Callable[[str], Tally], scores: Callable[..., Scores]
) -> dict[str, Any]:
    directions = Counter(
        step["direction"] for fold in details["folds"] for step in fold[BIASED]["rounds"][1:]
    )
    rounds = {
        arm: [scores(tally(round_name(arm, n))) for n in range(details["settings"]["rounds"] + 1)]
        for arm in (BIASED, RANDOM)
    }
    return {
        "recipe": details["recipe"],
        "direction": max(sorted(directions), key=directions.__getitem__, default=None),
        "versus": {name: scores(tally(MAIN), minus=tally(name)) for name in (NONE, RANDOM)},
        "selftrain": details | {"test_by_round": rounds},
    }


def _unit_counts(tally: Tally, task: str) -> dict[str, Any] | None:
    """Enough to pair two runs' headline figures without their predictions."""
    if tally.units > MAX_UNITS_KEPT:
        return None
    kept: dict[str, dict[str, str]] = {}
    for where, part in {"overall": tally.overall, **tally.switch}.items():
        total, _, correct = part.figures["accuracy"].per_unit()
        rows = {"n": total, "correct": correct}
        if task == "ner":
            names = ("gold_entities", "predicted_entities", "correct_entities")
            rows |= dict(zip(names, part.figures["f1"].per_unit(), strict=True))
        kept[where] = {name: " ".join(map(str, row)) for name, row in rows.items()}
    return kept
