"""Training a model on each fold's train part, and predicting its dev and test parts."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import mean
from typing import Any

from cscore.data.splits import Fold
from cscore.experiments.journal import Outcome
from cscore.experiments.runs import DEV, MAIN, of_fold, peak_memory, seed_name
from cscore.experiments.trainer import Plan, Trainer, over_folds
from cscore.experiments.workers import pooled
from cscore.models.kind import Answers
from cscore.models.table import kind_named
from cscore.progress import say


@dataclass(frozen=True)
class Tested:
    """The first fold's model, sets of predictions by name, and facts for the result.
    docs/stored.md describes `training` and `answers`. An outside system has no model."""

    model: Any
    predictions: dict[str, list[Any]]
    details: dict[str, Any]
    training: dict[str, Any] | None = None
    answers: dict[str, Counter[str]] = field(default_factory=dict)


def cross_validate(folds: Sequence[Fold[Any]], plan: Plan, seeds: int = 1) -> Tested:
    """Test a model on each fold. Further seeds count up from the plan's, and add predictions."""

    def job(trainer: Trainer, fold: Fold[Any]) -> Outcome:
        trainer.plan = replace(trainer.plan, seed=plan.seed + (trainer.number - 1) // len(folds))
        return one_fold(trainer, fold)

    if kind_named(plan.settings.kind).remote:
        items = seeds * sum(len(fold.test) + len(fold.dev[: plan.limit]) for fold in folds)
        say(f"{items:,} dev and test items in all: a request each, unless its reply is cached")
    every = over_folds(job, [*folds] * seeds, plan)
    outcomes, *others = (every[i : i + len(folds)] for i in range(0, len(every), len(folds)))
    predictions, answers = pooled(outcomes), counted(outcomes)
    for seed, own in enumerate(others, start=plan.seed + 1):
        predictions[seed_name(seed)] = pooled(own)[MAIN]
        answers[seed_name(seed)] = sum(counted(own).values(), Counter())
    first = outcomes[0]
    return Tested(first.model, predictions, first.record["facts"], cost(outcomes), answers)


def collected(folds: Sequence[dict[str, Answers]]) -> Tested:
    """An outside system's answers for each fold, pooled."""
    outcomes = [_outcome(None, number, own, {}) for number, own in enumerate(folds, start=1)]
    return Tested(None, pooled(outcomes), {}, None, counted(outcomes))


def one_fold(trainer: Trainer, fold: Fold[Any]) -> Outcome:
    model = trainer.fit(fold.train, fold.dev)
    started = time.perf_counter()
    answers = {MAIN: model.answer(fold.test)}
    record = {
        "test_seconds": time.perf_counter() - started,
        "test_words": sum(map(trainer.plan.task.words, fold.test)),
        "seconds": trainer.seconds,
        "words": trainer.words,
        "dev": [epoch.dev for epoch in trainer.epochs if epoch.dev is not None],
        "memory": peak_memory(),
        "facts": model.facts,
    }
    answers[DEV] = model.answer(fold.dev[: trainer.plan.limit])
    answers |= {name: (own, Counter()) for name, own in model.probes(fold.test).items()}
    return _outcome(model, trainer.number, answers, record)


def _outcome(model: Any, fold: int, answers: dict[str, Answers], record: dict[str, Any]) -> Outcome:
    sets = {name: of_fold(fold, own) if name == DEV else own for name, (own, _) in answers.items()}
    return Outcome(model, sets, record | {"answers": {n: own for n, (_, own) in answers.items()}})


def counted(outcomes: Sequence[Outcome]) -> dict[str, Counter[str]]:
    """The counts of each set of predictions, over all folds."""
    counts = [outcome.record["answers"] for outcome in outcomes]
    return {name: sum((Counter(own[name]) for own in counts), Counter()) for name in counts[0]}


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
