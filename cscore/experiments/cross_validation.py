"""A tagger trained and tested on each fold."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mean
from typing import Any

from cscore.data.records import Sentence
from cscore.data.splits import Fold
from cscore.experiments.journal import Outcome
from cscore.experiments.trainer import Plan, Trainer, over_folds
from cscore.experiments.workers import pooled
from cscore.models.encoder.settings import reads_languages
from cscore.models.tagger import Tagger, annotate
from cscore.results.runs import DEV, GIVEN_IDS, MAIN, of_fold, peak_memory, seed_name


@dataclass(frozen=True)
class Benchmark:
    """`model` is the first fold's. docs/stored.md describes `training`."""

    model: Tagger
    predictions: dict[str, list[Sentence]]
    training: dict[str, Any]


def benchmark(folds: Sequence[Fold[Sentence]], plan: Plan, seeds: int = 1) -> Benchmark:
    """Further seeds count up from the plan's, and add only their predictions."""

    def job(trainer: Trainer, fold: Fold[Sentence]) -> Outcome:
        trainer.plan = replace(trainer.plan, seed=plan.seed + (trainer.number - 1) // len(folds))
        return _one_fold(trainer, fold)

    every = over_folds(job, [*folds] * seeds, plan)
    outcomes, *others = (every[i : i + len(folds)] for i in range(0, len(every), len(folds)))
    further = {seed_name(plan.seed + n): pooled(own)[MAIN] for n, own in enumerate(others, start=1)}
    records = [outcome.record for outcome in outcomes]

    def total(name: str) -> float:
        return float(sum(record[name] for record in records))

    curves = [record["dev"] for record in records if record["dev"]]
    training = {
        "seconds": round(total("seconds"), 1),
        "words_per_second": round(total("words") / total("seconds")),
        "tagging_words_per_second": round(total("test_words") / total("test_seconds")),
        "peak_memory_mb": {k: max(r["memory"].get(k, 0) for r in records) for k in peak_memory()},
        "dev": mean(map(max, curves)) if curves else None,
        "dev_by_epoch": curves,
    }
    return Benchmark(outcomes[0].model, pooled(outcomes) | further, training)


def _one_fold(trainer: Trainer, fold: Fold[Sentence]) -> Outcome:
    settings = trainer.plan.settings
    model = trainer.fit(fold.train, fold.dev)
    started = time.perf_counter()
    predictions = {MAIN: annotate(model, fold.test)}
    record = {
        "test_seconds": time.perf_counter() - started,
        "test_words": sum(len(sentence.tokens) for sentence in fold.test),
        "seconds": trainer.seconds,
        "words": trainer.words,
        "dev": [epoch.dev for epoch in trainer.epochs if epoch.dev is not None],
        "memory": peak_memory(),
    }
    predictions[DEV] = of_fold(trainer.number, annotate(model, fold.dev))
    if reads_languages(settings):
        predictions[GIVEN_IDS] = annotate(model, fold.test, given_ids=True)
    return Outcome(model, predictions, record)
