"""Testing a model: on a corpus's folds, on its given split, or on another corpus."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean
from typing import Any

from cscore.data.duplicates import without_duplicates
from cscore.data.prepared import Corpus
from cscore.data.records import Sentence
from cscore.data.splits import Fold, make_folds
from cscore.errors import InputError, some, warn
from cscore.experiments.folds import Experiment, FoldResult, pooled, run_folds
from cscore.experiments.runs import DEV, MAIN, UNSEEN, of_fold, peak_memory, seed_name
from cscore.models.kind import Answers
from cscore.models.table import kind_named
from cscore.progress import say
from cscore.tasks.table import task_named

MAX_UNKNOWN_SHARE = 0.05


def cross_validate(folds: Sequence[Fold[Any]], experiment: Experiment) -> FoldResult:
    """Train and test on each fold. Further seeds count up, and each adds a set of predictions."""
    first_seed, count = experiment.seed, len(folds)

    def job(number: int, fold: Fold[Any], experiment: Experiment) -> FoldResult:
        seed = first_seed + (number - 1) // count
        return _train_and_test(number, fold, replace(experiment, seed=seed))

    if kind_named(experiment.settings.kind).remote:
        items = experiment.seeds * sum(len(f.test) + len(f.dev[: experiment.limit]) for f in folds)
        say(f"{items:,} dev and test items in all: a request each, unless its reply is cached")
    results = run_folds(job, [*folds] * experiment.seeds, experiment)
    whole, *repeats = (pooled(results[i : i + count]) for i in range(0, len(results), count))
    for seed, repeat in enumerate(repeats, start=first_seed + 1):
        whole.predictions[seed_name(seed)] = repeat.predictions[MAIN]
        whole.answers[seed_name(seed)] = sum(repeat.answers.values(), Counter())
    return replace(whole, cost=_total_cost(results[:count]))


def score_once(split: Fold[Any], experiment: Experiment) -> FoldResult:
    """Test on a given split with no dev part, under the rule of Chakravarthy et al.

    The final model trains on everything, up to the epoch that was most often best in folds of the
    training data. Each fold's model also predicts the test items whose group it never saw.
    """
    task, folds = experiment.task, []
    groups = task.groups(split.train)
    tested = list(zip(task.groups(split.test), split.test, strict=True))
    for fold in make_folds(groups, task.folds)[: experiment.folds]:
        unseen = {groups[i] for i in fold.test}
        train, dev = ([split.train[i] for i in part] for part in (fold.train, fold.dev))
        folds.append(Fold(train, dev, [item for group, item in tested if group in unseen]))
    inner = cross_validate(folds, replace(experiment, seeds=1))
    epoch = final_epoch(curves := inner.cost["dev_by_epoch"])
    final = _train_and_test(0, split, experiment, epoch)
    predictions = final.predictions | {UNSEEN: inner.predictions[MAIN], DEV: inner.predictions[DEV]}
    answers = final.answers | {UNSEEN: inner.answers[MAIN], DEV: inner.answers[DEV]}
    for seed in range(experiment.seed + 1, experiment.seed + experiment.seeds):
        name = seed_name(seed)
        model = replace(experiment, seed=seed).fit(f"final-{name}", split.train, [], epoch).model
        predictions[name], answers[name] = model.answer(split.test)
    details = final.details | {"final_epoch": epoch}
    cost = _total_cost([final]) | {"dev_by_epoch": curves}
    return FoldResult(final.model, predictions, answers, details, cost)


def final_epoch(curves: Sequence[Sequence[float]]) -> int | None:
    """The epoch that was most often best, and in a tie the earliest."""
    best = Counter(len(curve) - curve[::-1].index(max(curve)) for curve in curves)
    return max(sorted(best), key=best.__getitem__, default=None)


def transfer_fold(
    source: Corpus[Sentence], target: Corpus[Sentence], folds: int | None = None
) -> Fold[Sentence]:
    """Train on all of the source, cleared of near duplicates of the test items. Those are the test
    items of the target's first so many folds, so that the result pairs with its benchmark."""
    [first], test = source.folds(1), target.tested(folds)
    train = without_duplicates(first.train + first.test, of=test)
    names = source.info.name, target.info.name
    if not train:
        raise InputError(f"{names[0]} holds only sentences of {names[1]}. Name another corpus.")
    task = task_named(target.info.task)
    taught = {label for sentence in task.respelt(train, test) for label in task.labels(sentence)}
    wanted = Counter(label for sentence in task.respelt(test) for label in task.labels(sentence))
    if task.name == "ner":
        del wanted["O"]
    unknown = [label for label, _ in wanted.most_common() if label not in taught]
    share = sum(wanted[label] for label in unknown) / max(wanted.total(), 1)
    problem = f"{share:.1%} of the labels of {names[1]} are not in {names[0]}: {some(unknown)}."
    if share > MAX_UNKNOWN_SHARE:
        raise InputError(f"{problem} Transfer needs two corpora with one set of labels.")
    if unknown:
        warn(f"{problem} They count as errors.")
    return Fold(train, without_duplicates(first.dev, of=test), test)


def fold_result(number: int, answers: dict[str, Answers]) -> FoldResult:
    """A fold's result from a model's answers, or from those of an outside system."""
    predictions = {name: items for name, (items, _) in answers.items()}
    if DEV in predictions:
        predictions[DEV] = of_fold(number, predictions[DEV])
    return FoldResult(None, predictions, {name: counts for name, (_, counts) in answers.items()})


def _train_and_test(
    number: int, fold: Fold[Any], experiment: Experiment, last_epoch: int | None = None
) -> FoldResult:
    """Number 0 is the final model of a given split."""
    curve = f"fold{number}" if number else "final"
    trained = experiment.fit(curve, fold.train, fold.dev, last_epoch)
    model, started = trained.model, time.perf_counter()
    answers = {MAIN: model.answer(fold.test)}
    cost = trained.cost | {
        "test_seconds": time.perf_counter() - started,
        "test_words": sum(map(experiment.task.words, fold.test)),
        "memory": peak_memory(),
    }
    answers[DEV] = model.answer(fold.dev[: experiment.limit])
    answers |= {name: (items, Counter()) for name, items in model.probes(fold.test).items()}
    return replace(fold_result(number, answers), model=model, details=model.facts, cost=cost)


def _total_cost(results: Sequence[FoldResult]) -> dict[str, Any]:
    """docs/scoring.md describes it, under a result's `training`."""
    costs = [result.cost for result in results]

    def total(name: str) -> float:
        return float(sum(cost[name] for cost in costs))

    curves = [cost["dev_by_epoch"] for cost in costs if cost["dev_by_epoch"]]
    return {
        "seconds": round(total("seconds"), 1),
        "words_per_second": round(total("words") / total("seconds")),
        "tagging_words_per_second": round(total("test_words") / total("test_seconds")),
        "peak_memory_mb": {k: max(c["memory"].get(k, 0) for c in costs) for k in peak_memory()},
        "dev": mean(map(max, curves)) if curves else None,
        "dev_by_epoch": curves,
    }
