"""An entailment model on each fold or on a fixed split, with its probe."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cscore.data.prepared import ENTAILMENT_FOLDS
from cscore.data.records import Pair, Verdict
from cscore.data.splits import FOLD_SEED, Fold, make_folds
from cscore.experiments.journal import Outcome
from cscore.experiments.workers import Runner, pooled, run_folds
from cscore.models.callbacks import Epoch
from cscore.models.entailment import EntailmentModel, fit_entailment, load_entailment
from cscore.models.pair.settings import EntailmentSettings, RewritingSettings
from cscore.models.speaker_copies import swapped_copies
from cscore.results.runs import DEV, MAIN, SWAPPED, UNSEEN, of_fold


@dataclass(frozen=True)
class Trial:
    """`everything` is the whole corpus: masked-LM text is cleared of it, once for all folds."""

    settings: EntailmentSettings
    seed: int
    everything: Sequence[Pair]
    watch: Runner


@dataclass(frozen=True)
class Tested:
    """The model to keep, sets of test predictions by name, and facts for the result."""

    model: EntailmentModel
    predictions: dict[str, list[Verdict]]
    details: dict[str, Any]


def cross_validate(folds: Sequence[Fold[Pair]], trial: Trial) -> Tested:
    outcomes = _over_folds(_tested, folds, trial)
    curves = [outcome.record["dev"] for outcome in outcomes if outcome.record["dev"]]
    details = outcomes[0].record["facts"] | {"dev_by_epoch": curves}
    return Tested(outcomes[0].model, pooled(outcomes), details)


def score_once(split: Fold[Pair], inner: int, trial: Trial) -> Tested:
    """The paper's rule: train on everything, to the epoch that was most often best in the first
    `inner` folds of the training data. Each fold's model judges the premises that it never saw."""
    train = split.train
    folds = []
    for fold in make_folds([pair.premise for pair in train], ENTAILMENT_FOLDS)[:inner]:
        unseen = {train[i].premise for i in fold.test}
        own, dev = ([train[i] for i in positions] for positions in (fold.train, fold.dev))
        folds.append(Fold(own, dev, [pair for pair in split.test if pair.premise in unseen]))

    def job(trial: Trial, number: int, fold: Fold[Pair]) -> Outcome:
        model, record = _trained(trial, number, fold)
        dev = of_fold(number, model.predict(fold.dev))
        return Outcome(None, {UNSEEN: model.predict(fold.test), DEV: dev}, record)

    outcomes = _over_folds(job, folds, trial)
    curves = [outcome.record["dev"] for outcome in outcomes if outcome.record["dev"]]
    epoch = final_epoch(curves)
    final = _tested(trial, 0, replace(split, dev=[]), epoch)
    details = final.record["facts"] | {"dev_by_epoch": curves, "final_epoch": epoch}
    return Tested(final.model, final.predictions | pooled(outcomes), details)


def final_epoch(curves: Sequence[Sequence[float]]) -> int | None:
    """Of epochs that were best equally often, the earliest."""
    best = Counter(len(curve) - curve[::-1].index(max(curve)) for curve in curves)
    return max(sorted(best), key=best.__getitem__, default=None)


def _over_folds(
    job: Callable[[Trial, int, Fold[Pair]], Outcome], folds: Sequence[Fold[Pair]], trial: Trial
) -> list[Outcome]:
    def numbered(number: int, fold: Fold[Pair], watch: Runner) -> Outcome:
        return job(replace(trial, watch=watch), number, fold)

    return run_folds(numbered, folds, trial.watch, load_entailment, one_core=False)


def _tested(trial: Trial, number: int, fold: Fold[Pair], last_epoch: int | None = None) -> Outcome:
    model, record = _trained(trial, number, fold, last_epoch)
    test, settings = fold.test, trial.settings
    predictions = {MAIN: model.predict(test), DEV: of_fold(number, model.predict(fold.dev))}
    if not (
        isinstance(settings, RewritingSettings) and settings.supplied
    ):  # it has no swapped texts
        predictions[SWAPPED] = model.predict(swapped_copies(test, random.Random(FOLD_SEED)))
    return Outcome(model, predictions, record)


def _trained(
    trial: Trial, number: int, fold: Fold[Pair], last_epoch: int | None = None
) -> tuple[EntailmentModel, dict[str, Any]]:
    train, dev = fold.train, fold.dev
    epochs: list[Epoch] = []
    name = f"fold{number}" if number else "final"
    model = fit_entailment(
        train,
        dev,
        trial.settings,
        held=trial.everything,
        seed=trial.seed,
        callbacks=trial.watch.callbacks(number, name, (train, last_epoch), epochs),
        last_epoch=last_epoch,
    )
    curve = [epoch.dev for epoch in epochs if epoch.dev is not None]
    return model, {"dev": curve, "facts": getattr(model, "facts", {})}
