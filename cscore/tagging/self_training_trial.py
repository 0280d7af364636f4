"""Self-training against its controls, on the same folds and with the same budget."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from cscore.corpus.duplicates import without_duplicates
from cscore.corpus.records import Sentence
from cscore.corpus.splits import Fold
from cscore.errors import warn
from cscore.progress import say
from cscore.results.runs import BIASED, MAIN, NONE, RANDOM, round_name
from cscore.switching.switch_points import SwitchRule
from cscore.tagging.folds import Plan, Trainer, over_folds, pooled
from cscore.tagging.identify import language_identifier
from cscore.tagging.journal import Outcome
from cscore.tagging.models import uses_dev
from cscore.tagging.self_training import Round, SelfTraining, kept_round
from cscore.tagging.settings import Recipe
from cscore.tagging.tagger import Tagger, annotate, with_languages


@dataclass(frozen=True)
class Trial:
    """The first fold's kept model, test predictions by name, and a record of each fold."""

    model: Tagger
    predictions: dict[str, list[Sentence]]
    folds: list[dict[str, Any]]


@dataclass(frozen=True)
class _Arm:
    rounds: list[Round]
    predictions: list[list[Sentence]]
    model: Tagger

    def record(self) -> dict[str, Any]:
        return {"kept": kept_round(self.rounds), "rounds": [asdict(step) for step in self.rounds]}


def self_training_trial(
    folds: Sequence[Fold[Sentence]],
    pool: Sequence[Sentence],
    plan: Plan,
    recipe: Recipe,
    *,
    rule: SwitchRule,
) -> Trial:
    outcomes = over_folds(partial(_one_fold, pool, recipe, rule), folds, plan)
    records = [outcome.record for outcome in outcomes]
    steps = [step for record in records for step in record[BIASED]["rounds"][1:]]
    if short := sum(step["added"] < recipe.sentences for step in steps):
        warn(
            f"{short} of {len(steps)} rounds added fewer than {recipe.sentences} sentences, as too "
            "few lean in the weak direction. Use a larger pool or lower the recipe's sentences."
        )
    return Trial(*pooled(outcomes), records)


def _one_fold(
    pool: Sequence[Sentence],
    recipe: Recipe,
    rule: SwitchRule,
    trainer: Trainer,
    fold: Fold[Sentence],
) -> Outcome:
    plan, name = trainer.plan, f"fold {trainer.number}"
    cleared = without_duplicates(pool, of=fold.dev + fold.test)
    usable = with_languages(language_identifier(fold.train), cleared)
    fit = partial(trainer.fit, dev=fold.dev if uses_dev(plan.settings) else [])
    training = SelfTraining(fit, fold.train, fold.dev, usable, plan.task, recipe, rule, plan.seed)
    start = fit(fold.train)
    biased = _follow(training.run(start, training.biased()), fold, f"{name}, {BIASED}")
    blind = training.run(start, training.at_random(biased.rounds))
    control = _follow(blind, fold, f"{name}, {RANDOM}")
    predictions = {
        MAIN: biased.predictions[kept_round(biased.rounds)],
        NONE: biased.predictions[0],
        RANDOM: control.predictions[kept_round(control.rounds)],
    }
    record: dict[str, Any] = {"pool": len(usable), "pool_duplicates": len(pool) - len(usable)}
    for name, arm in ((BIASED, biased), (RANDOM, control)):
        record[name] = arm.record()
        predictions |= {round_name(name, n): tagged for n, tagged in enumerate(arm.predictions)}
    return Outcome(biased.model, predictions, record)


def _follow(steps: Iterable[tuple[Round, Tagger]], fold: Fold[Sentence], name: str) -> _Arm:
    """Rounds past the kept one still run, so that the result shows the whole curve."""
    rounds, predictions = [], []
    for number, (step, model) in enumerate(steps):
        rounds.append(step)
        predictions.append(annotate(model, fold.test))
        if kept_round(rounds) == number:
            kept = model
        say(f"{name}, round {number}: +{step.added} sentences, dev {100 * (step.dev or 0):.1f}")
    return _Arm(rounds, predictions, kept)
