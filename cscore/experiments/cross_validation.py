"""Training a model on each fold's train part, and predicting its dev and test parts."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mean
from typing import Any

from cscore.data.splits import Fold
from cscore.experiments.journal import Outcome
from cscore.experiments.runs import DEV, MAIN, of_fold, peak_memory, seed_name
from cscore.experiments.trainer import Plan, Trainer, over_folds
from cscore.experiments.workers import pooled


@dataclass(frozen=True)
class Tested:
    """The first fold's model, sets of predictions by name, and facts for the result.
    docs/stored.md describes `training`."""

    model: Any
    predictions: dict[str, list[Any]]
    details: dict[str, Any]
    training: dict[str, Any] | None = None


def cross_validate(folds: Sequence[Fold[Any]], plan: Plan, seeds: int = 1) -> Tested:
    """Test a model on each fold. Further seeds count up from the plan's, and add predictions."""

    def job(trainer: Trainer, fold: Fold[Any]) -> Outcome:
        trainer.plan = replace(trainer.plan, seed=plan.seed + (trainer.number - 1) // len(folds))
        return one_fold(trainer, fold)

    every = over_folds(job, [*folds] * seeds, plan)
    outcomes, *others = (every[i : i + len(folds)] for i in range(0, len(every), len(folds)))
    further = {seed_name(plan.seed + n): pooled(own)[MAIN] for n, own in enumerate(others, start=1)}
    first = outcomes[0]
    return Tested(first.model, pooled(outcomes) | further, first.record["facts"], cost(outcomes))


def one_fold(trainer: Trainer, fold: Fold[Any]) -> Outcome:
    model = trainer.fit(fold.train, fold.dev)
    started = time.perf_counter()
    predictions = {MAIN: model.predict(fold.test)}
    record = {
        "test_seconds": time.perf_counter() - started,
        "test_words": sum(map(trainer.plan.task.words, fold.test)),
        "seconds": trainer.seconds,
        "words": trainer.words,
        "dev": [epoch.dev for epoch in trainer.epochs if epoch.dev is not None],
        "memory": peak_memory(),
        "facts": model.facts,
    }
    predictions[DEV] = of_fold(trainer.number, model.predict(fold.dev))
    return Outcome(model, predictions | model.probes(fold.test), record)


def cost(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    records = [outcome.record for outcome in outcomes]

    def total(name: str) -> float:
        return float(sum(record[name] for record in records))

    curves = [record["dev"] for record in records if record["dev"]]
    return {
        "seconds": round(total("seconds"), 1),
        "words_per_second": round(total("words") / total("seconds")),
        "tagging_words_per_second": round(total("test_words") / total("test_seconds")),
        "peak_memory_mb": {k: max(r["memory"].get(k, 0) for r in records) for k in peak_memory()},
        "dev": mean(map(max, curves)) if curves else None,
        "dev_by_epoch": curves,
    }
