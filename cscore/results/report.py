"""From a run's predictions to its result, and to the short summary that DVC compares."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from cscore.data.duplicates import without_duplicates
from cscore.data.prepared import SAMPLE_NOTICE, Corpus
from cscore.data.records import Sentence
from cscore.evaluation.alignment import matched
from cscore.evaluation.counts import Figures
from cscore.evaluation.intervals import summarize
from cscore.evaluation.scores import Estimate, Scores, slices_of
from cscore.evaluation.slices import vocabulary
from cscore.experiments.runs import DEV, MAIN, Run, seed_name, stored_predictions
from cscore.models.kind import GIVEN_IDS, GIVEN_SOURCES
from cscore.results.entailment import collapse, entailment_fields
from cscore.results.pairing import unit_counts
from cscore.results.schema import Protocol, Result
from cscore.results.self_training import self_training_fields
from cscore.tasks.table import task_named
from cscore.tasks.task import Scoring
from cscore.text.switch_points import SwitchRule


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
        fields |= self_training_fields(run.details, figures, resamples)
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
        own = {where: Estimate.of(part, result.headline).value for where, part in parts.items()}
        return {result.headline: {where: x and round(x, 4) for where, x in own.items()}}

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
    """Pooled over the folds' dev parts. An item that is dev in several is resampled as one."""
    if not predicted:
        return None
    position_of = {item.id: i for i, item in enumerate(corpus.items)}
    positions = [position_of[own.id.partition("/")[2]] for own in predicted]
    groups = [corpus.conversations[i] for i in positions] if corpus.conversations else positions
    gold = [corpus.items[i] for i in positions]
    scorer = task_named(corpus.info.task).scorer(gold, Scoring(rule, groups))
    return summarize(scorer(predicted), minus=scorer(minus) if minus else None, resamples=resamples)


def _protocol(run: Run, corpus: Corpus[Any], rule: SwitchRule, resamples: int) -> Protocol:
    info, task = corpus.info, task_named(corpus.info.task)
    protocol = Protocol(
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
    if run.seeds == 1:
        return None
    names = {s: seed_name(s) for s in range(run.seed, run.seed + run.seeds)} | {run.seed: MAIN}
    trees: dict[str, Any] = {str(seed): figures(name).tree for seed, name in names.items()}
    own = {seed: tree["overall"][headline].value() or 0 for seed, tree in trees.items()}
    at_switches = {
        direction: stdev(
            tree["switch"][direction][headline].value() or 0 for tree in trees.values()
        )
        for direction in figures(MAIN).tree["switch"]
    }
    spread = {"mean": mean(own.values()), "sd": stdev(own.values()), "switch_sd": at_switches}
    return {"overall": own} | spread
