"""From a run's predictions to its result, and to the short summary that DVC compares."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from cscore.data.duplicates import without_duplicates
from cscore.data.prepared import SAMPLE_NOTICE, Corpus
from cscore.data.reading import read_sentences
from cscore.data.records import Sentence, Verdict
from cscore.evaluation.counts import Figures
from cscore.evaluation.headline import headline_name
from cscore.evaluation.intervals import Scores, summarize
from cscore.evaluation.slices import Slices, slices_for, vocabulary
from cscore.evaluation.tags import TagCounts
from cscore.results.dev import dev_scores
from cscore.results.entailment import entailment_fields
from cscore.results.runs import GIVEN_IDS, MAIN, Run, predictions_path, seed_name
from cscore.results.schema import Result, slices_of
from cscore.results.self_training import self_training_fields
from cscore.tasks.scoring import all_scores, tally_tags
from cscore.text.switch_points import SwitchRule

MAX_UNITS_KEPT = 5000


def report(
    run: Run,
    folder: Path,
    corpus: Corpus[Any],
    *,
    rule: SwitchRule,
    resamples: int,
    controls: Mapping[str, list[Verdict]],
    source: Corpus[Sentence] | None = None,
) -> Result:
    """Score the predictions in `folder`, pooled over the test parts of the folds that were run.

    `controls` holds the verdicts of entailment's controls. `source` is the corpus that a
    transfer run took its train and dev parts from.
    """
    info, gold = corpus.info, corpus.tested(run.folds)
    protocol: dict[str, Any] = {
        "folds_run": run.folds,
        "folds": len(corpus.positions),
        "resamples": resamples,
        "trained_on": "train",
    }
    overlap = info.overlap | ({"seen_by_source": len(run.left_out)} if run.left_out else {})
    protocol |= {"overlap": overlap} if overlap else {}
    fields: dict[str, Any] = run.model_dump(
        exclude={"format", "folds", "seeds", "details", "left_out"}
    ) | {
        "dev": dev_scores(folder, source or corpus, rule, resamples),
        "task": info.task,
        "sample": info.sample,
        "data": {"sha256": corpus.checksum(), "credit": info.credit, "licence": info.licence}
        | ({"addresses": info.addresses} if info.addresses else {}),
    }
    if run.kind == "entailment":
        own, pairs = entailment_fields(
            corpus.folds(run.folds), folder, controls, run.model, run.details, resamples
        )
        protocol = protocol | {"tested_on": info.split, "resampled": "premises"}
        split = info.grouping if info.split == "folds" else "official"
        return Result(**fields, **own, counts=_unit_counts(pairs), protocol=protocol, split=split)
    trained_on = (
        without_duplicates(source.folds(1)[0].train + source.tested(1), of=gold) if source else None
    )
    places = _places(corpus, run.folds, rule, trained_on)

    @cache
    def tally(name: str) -> TagCounts:
        return tally_tags(
            gold, read_sentences(predictions_path(folder, name)), info.tag_task, places
        )

    identifier = {"identifier": info.identifier} if info.identifier else {}
    fed = "predicted" if run.settings.get("language") == "input" else None
    fields["protocol"] = protocol | {
        "tested_on": info.split,
        "resampled": "conversations" if corpus.conversations else "sentences",
        "switch_rule": rule,
        "language_ids": {"input": fed, "scoring": info.language_ids, **identifier},
    }
    fields["scores"] = all_scores(tally(MAIN), resamples=resamples)
    fields["counts"] = _unit_counts(tally(MAIN).brief())
    if fed and run.kind == "benchmark":
        fields["scores_with_given_ids"] = summarize(tally(GIVEN_IDS).brief(), resamples=resamples)
    if run.seeds > 1:
        others = range(run.seed + 1, run.seed + run.seeds)
        names = {run.seed: MAIN} | {seed: seed_name(seed) for seed in others}
        overall = {s: summarize(tally(n).brief(), resamples=0)["overall"] for s, n in names.items()}
        figures = {str(seed): own[headline_name(info.task)] or 0 for seed, own in overall.items()}
        spread = {"mean": mean(figures.values()), "sd": stdev(figures.values())}
        fields["by_seed"] = {"overall": figures, **spread}
    if run.kind == "selftrain":
        fields |= self_training_fields(run.details, tally, resamples)
    if trained_on is not None:
        fields |= {"transfer": run.details, "sample": info.sample or run.details["sample"]}
    return Result(**fields)


def summary(result: Result) -> dict[str, Any]:
    """The headline figure of each slice, on dev and then on test, for `dvc exp show`."""

    def figures(scores: Scores | None) -> dict[str, Any]:
        parts = slices_of(scores, most=2) if scores else {"overall": {result.headline: None}}
        own = {where: part[result.headline] for where, part in parts.items()}
        return {result.headline: {where: x and round(x, 4) for where, x in own.items()}}

    notice = {"data": SAMPLE_NOTICE} if result.sample else {}
    return {"dev": figures(result.dev), "test": figures(result.scores)} | notice


def _places(
    corpus: Corpus[Sentence], folds: int, rule: SwitchRule, trained_on: Sequence[Sentence] | None
) -> Slices:
    vocabularies = []
    for fold in corpus.folds(folds):
        known = vocabulary(fold.train if trained_on is None else trained_on)
        vocabularies += [known] * len(fold.test)
    positions = [position for fold in corpus.positions[:folds] for position in fold.test]
    groups = [corpus.conversations[i] for i in positions] if corpus.conversations else None
    return slices_for(corpus.tested(folds), rule, groups=groups, vocabularies=vocabularies)


def _unit_counts(tally: Figures) -> dict[str, Any] | None:
    """Enough to pair two runs' headline figures without their predictions."""
    if tally.units > MAX_UNITS_KEPT:
        return None
    kept: dict[str, dict[str, str]] = {}
    for where, part in slices_of(tally.tree, most=2).items():
        total, _, correct = part["accuracy"].per_unit()
        rows = {"n": total, "correct": correct}
        if "entities" in part:
            names = ("gold_entities", "predicted_entities", "correct_entities")
            rows |= dict(zip(names, part["f1"].per_unit(), strict=True))
        kept[where] = {name: " ".join(map(str, row)) for name, row in rows.items()}
    return kept
