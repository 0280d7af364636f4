"""A given split with no dev part, under the rule of Chakravarthy et al."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cscore.data.splits import Fold, make_folds
from cscore.experiments.cross_validation import Tested, cost, counted, cross_validate, one_fold
from cscore.experiments.runs import DEV, MAIN, UNSEEN, seed_name
from cscore.experiments.trainer import Plan, Trainer


def score_once(split: Fold[Any], inner: int, plan: Plan, seeds: int = 1) -> Tested:
    """Train on everything, to the epoch that was most often best in the first `inner` folds of the
    training data. Each fold's model also predicts the test items whose group it never saw."""
    train, task, folds = split.train, plan.task, []
    groups, tested = task.groups(train), list(zip(task.groups(split.test), split.test, strict=True))
    for fold in make_folds(groups, task.folds)[:inner]:
        unseen = {groups[i] for i in fold.test}
        own, dev = ([train[i] for i in positions] for positions in (fold.train, fold.dev))
        folds.append(Fold(own, dev, [item for group, item in tested if group in unseen]))
    trial = cross_validate(folds, plan)
    curves = (trial.training or {})["dev_by_epoch"]
    final = one_fold(Trainer(plan, 0, epoch := final_epoch(curves)), split)
    predictions = final.predictions | {UNSEEN: trial.predictions[MAIN], DEV: trial.predictions[DEV]}
    answers = counted([final]) | {UNSEEN: trial.answers[MAIN], DEV: trial.answers[DEV]}
    for seed in range(plan.seed + 1, plan.seed + seeds):
        again = Trainer(replace(plan, seed=seed), 0, epoch).fit(
            split.train, [], role=seed_name(seed)
        )
        predictions[seed_name(seed)], answers[seed_name(seed)] = again.answer(split.test)
    training = cost([final]) | {"dev_by_epoch": curves}
    details = final.record["facts"] | {"final_epoch": epoch}
    return Tested(final.model, predictions, details, training, answers)


def final_epoch(curves: Sequence[Sequence[float]]) -> int | None:
    """Of epochs that were best equally often, the earliest."""
    best = Counter(len(curve) - curve[::-1].index(max(curve)) for curve in curves)
    return max(sorted(best), key=best.__getitem__, default=None)
