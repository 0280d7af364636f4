"""Scoring a run's predictions into its result, and into the short summary that DVC compares."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from cscore.data.duplicates import without_duplicates
from cscore.data.prepared import SAMPLE_NOTICE, Corpus
from cscore.data.records import CONTRADICTION, Pair, Sentence, Verdict
from cscore.data.splits import Fold
from cscore.evaluation.alignment import matched
from cscore.evaluation.counts import Figures
from cscore.evaluation.intervals import summarize
from cscore.evaluation.scores import Estimate, Scores, Slice, slices_of
from cscore.evaluation.tags import vocabulary
from cscore.experiments.runs import (
    ANNOTATOR,
    BIASED,
    CONTROLS,
    DEV,
    GROWTH,
    MAIN,
    NONE,
    PLAIN,
    RANDOM,
    UNSEEN,
    Run,
    round_name,
    seed_name,
    stored_predictions,
)
from cscore.models.kind import GIVEN_IDS, GIVEN_SOURCES, SWAPPED
from cscore.results.pairing import unit_counts
from cscore.results.schema import EntailmentDetails, Result, RunProtocol
from cscore.tasks.entailment import EVERYDAY, KINDS, NLI, SCRIPTS, everyday_pairs
from cscore.tasks.table import task_named
from cscore.tasks.task import Scoring
from cscore.text.switch_points import SwitchRule

_CONFIDENCE_STEPS = (0.6, 0.7, 0.8, 0.9)
# With fewer dev pairs than this, giving all one label may be chance.
_FEWEST_TO_COLLAPSE = 20
_LEAST_VARIETY = 0.1


def report(
    run: Run,
    folder: Path,
    corpus: Corpus[Any],
    *,
    rule: SwitchRule,
    resamples: int,
    controls: Mapping[str, Sequence[Any]],
    source: Corpus[Sentence] | None = None,
) -> Result:
    """Score the predictions in `folder`, pooled over the test parts of the folds that were run.

    `controls` holds further predictions by name. `source` is the corpus that a transfer run took
    its train and dev parts from.
    """
    info, task, gold = corpus.info, task_named(corpus.info.task), corpus.tested(run.folds)
    scorer = task.scorer(gold, _scoring(corpus, run.folds, rule, source))

    def predictions(name: str) -> Sequence[Any]:
        return controls.get(name) or stored_predictions(folder, name)

    @cache
    def figures(name: str, full: bool = False) -> Figures:
        return scorer(list(matched(gold, predictions(name)).values()), full=full)

    fields: dict[str, Any] = {
        **run.model_dump(exclude={"format", "folds", "seeds", "details", "left_out", "limit"}),
        "task": task.name,
        "sample": info.sample or bool(source and source.info.sample),
        "dev": dev_scores(predictions(DEV), source or corpus, rule, resamples),
        "scores": summarize(figures(MAIN, True), resamples=resamples),
        "counts": unit_counts(figures(MAIN), task.headline),
        "protocol": _protocol(run, corpus, rule, resamples),
        "data": {"sha256": corpus.checksum(), "credit": info.credit, "licence": info.licence}
        | ({"addresses": info.addresses} if info.addresses else {})
        | ({"repairs": info.repairs} if info.repairs else {}),
        "by_seed": _by_seed(run, figures, task.headline),
        "transfer": run.details if source else None,
    }
    for key, name in (("ids", GIVEN_IDS), ("sources", GIVEN_SOURCES)):
        if predictions(name):
            fields[f"scores_with_given_{key}"] = summarize(figures(name), resamples=resamples)
    if run.kind == "selftrain":
        fields |= _self_training_fields(run.details, figures, resamples)
    if run.kind == "entailment":
        fields["split"] = info.grouping if info.split == "folds" else "official"
        fields["failed"] = collapse(corpus.items, predictions(DEV))
        others = [name for name in controls if name != run.model]
        fields["versus"] = {
            name: summarize(figures(MAIN), minus=figures(name), resamples=resamples)
            for name in others
        }
        fields["entailment"] = (
            run.details
            | {"controls": {n: summarize(figures(n), resamples=resamples) for n in controls}}
            | entailment_fields(corpus.folds(run.folds), predictions, resamples)
        )
    return Result(**fields)


def summary(result: Result) -> dict[str, Any]:
    """The headline figure of each slice, on dev and then on test, for `dvc exp show`."""

    def figures(scores: Scores | None) -> dict[str, Any]:
        parts = slices_of(scores or {"overall": {"n": 0}, "switch": {}}, most=2)
        values = {where: Estimate.of(part, result.headline).value for where, part in parts.items()}
        return {result.headline: {where: x and round(x, 4) for where, x in values.items()}}

    notice = {"data": SAMPLE_NOTICE} if result.sample else {}
    notice |= {"failed": result.failed} if result.failed else {}
    return {"dev": figures(result.dev), "test": figures(result.scores)} | notice


def _scoring(
    corpus: Corpus[Any], folds: int, rule: SwitchRule, source: Corpus[Sentence] | None
) -> Scoring:
    if task_named(corpus.info.task).record is not Sentence:
        return Scoring()
    if source:
        gold = corpus.tested(folds)
        train = without_duplicates(source.folds(1)[0].train + source.tested(1), of=gold)
        known = [vocabulary(train)] * len(gold)
    else:
        known = [v for f in corpus.folds(folds) for v in [vocabulary(f.train)] * len(f.test)]
    positions = [position for fold in corpus.positions[:folds] for position in fold.test]
    groups = corpus.conversations and [corpus.conversations[i] for i in positions]
    return Scoring(rule, groups, known)


def dev_scores(
    predicted: Sequence[Any],
    corpus: Corpus[Any],
    rule: SwitchRule,
    resamples: int,
    minus: Sequence[Any] = (),
) -> Scores | None:
    """Score the folds' dev parts together. An item that is in several is resampled as one."""
    if not predicted:
        return None
    position_of = {item.id: i for i, item in enumerate(corpus.items)}
    positions = [position_of[prediction.id.partition("/")[2]] for prediction in predicted]
    groups = [corpus.conversations[i] for i in positions] if corpus.conversations else positions
    gold = [corpus.items[i] for i in positions]
    scorer = task_named(corpus.info.task).scorer(gold, Scoring(rule, groups))
    return summarize(scorer(predicted), minus=scorer(minus) if minus else None, resamples=resamples)


def _protocol(run: Run, corpus: Corpus[Any], rule: SwitchRule, resamples: int) -> RunProtocol:
    info, task = corpus.info, task_named(corpus.info.task)
    protocol = RunProtocol(
        folds_run=run.folds,
        folds=len(corpus.positions),
        resamples=resamples,
        trained_on="train",
        tested_on=info.split,
        resampled="conversations" if corpus.conversations else task.units,
    )
    if run.limit:
        protocol["limit"] = run.limit
    if overlap := info.overlap | ({"seen_by_source": len(run.left_out)} if run.left_out else {}):
        protocol["overlap"] = overlap
    if task.record is Sentence:
        protocol["switch_rule"] = rule
        protocol["language_ids"] = {
            "input": "predicted" if run.settings.get("language") == "input" else None,
            "scoring": info.language_ids,
        }
        if info.identifier:
            protocol["language_ids"]["identifier"] = info.identifier
    return protocol


def _by_seed(run: Run, figures: Callable[[str], Figures], headline: str) -> dict[str, Any] | None:
    """The spread of the headline figure over the seeds, if there were several."""
    if run.seeds == 1:
        return None
    names = {s: seed_name(s) for s in range(run.seed, run.seed + run.seeds)} | {run.seed: MAIN}
    trees: dict[str, Any] = {str(seed): figures(name).tree for seed, name in names.items()}
    overall = {seed: tree["overall"][headline].value() or 0 for seed, tree in trees.items()}
    at_switches = {
        direction: stdev(
            tree["switch"][direction][headline].value() or 0 for tree in trees.values()
        )
        for direction in figures(MAIN).tree["switch"]
    }
    spread = {
        "mean": mean(overall.values()),
        "sd": stdev(overall.values()),
        "switch_sd": at_switches,
    }
    return {"overall": overall} | spread


def _self_training_fields(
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
    """The size of the training data at one share, averaged over the folds."""
    names = sorted({name for point in points for name in point["switches"]})
    return {
        "share": points[0]["share"],
        "sentences": round(mean(point["sentences"] for point in points)),
        "switches": {n: round(mean(p["switches"].get(n, 0) for p in points)) for n in names},
    }


def entailment_fields(
    folds: Sequence[Fold[Pair]], predictions: Callable[[str], Sequence[Verdict]], resamples: int
) -> EntailmentDetails:
    """Accuracy by fold, calibration and the probes. `predictions` gives a set by its name."""
    gold = {pair.id: pair for fold in folds for pair in fold.test}
    by_id = {verdict.id: verdict for verdict in predictions(MAIN)}

    def overall(pairs: Sequence[Pair], verdicts: Sequence[Verdict]) -> Slice:
        return summarize(NLI.scorer(pairs, Scoring())(verdicts), resamples=resamples)["overall"]

    by_fold = [NLI.score(fold.test, [by_id[pair.id] for pair in fold.test]) or 0 for fold in folds]
    fields = EntailmentDetails(
        labels=sorted({str(pair.label) for pair in gold.values()}),
        by_fold=by_fold,
        mean=mean(by_fold),
        sd=stdev(by_fold) if len(by_fold) > 1 else None,
    )
    if all(verdict.probability is not None for verdict in by_id.values()):
        fields["calibration"] = calibration([*gold.values()], [by_id[name] for name in gold])
    if swaps := predictions(SWAPPED):
        originals = [gold[str(verdict.id).removesuffix(f"-{SWAPPED}")] for verdict in swaps]
        fields["role_swap"] = {
            "swapped": overall([replace(pair, label=CONTRADICTION) for pair in originals], swaps),
            "originals": overall(originals, [by_id[pair.id] for pair in originals]),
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
    """Say why a run has failed, if it gives one label to nearly all dev pairs of a fold or of all.

    That is so if it departs from its commonest label under a tenth as often as the gold labels do.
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
        {
            "n": len(level),
            "probability": mean(p for p, _ in level),
            "accuracy": mean(r for _, r in level),
        }
        for _, level in sorted(levels.items())
    ]
    distance = sum(row["n"] * abs(row["probability"] - row["accuracy"]) for row in rows)
    return {"error": distance / len(gold), "levels": rows}
