"""Self-training against its controls, on the same folds and with the same budget."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from cscore.corpus.duplicates import without_duplicates
from cscore.corpus.records import Sentence, TagTask
from cscore.corpus.splits import Fold
from cscore.errors import warn
from cscore.progress import say
from cscore.results.runs import BIASED, MAIN, NONE, RANDOM, round_name
from cscore.switching.switch_points import SwitchRule
from cscore.tagging.benchmark import over_folds
from cscore.tagging.identify import language_identifier
from cscore.tagging.models import fit_tagger, uses_dev
from cscore.tagging.self_training import Round, SelfTraining, kept_round
from cscore.tagging.settings import Recipe, TaggerSettings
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
    task: TagTask,
    settings: TaggerSettings,
    recipe: Recipe,
    *,
    rule: SwitchRule,
    seed: int,
) -> Trial:
    job = partial(_one_fold, pool, task, settings, recipe, rule, seed)
    models, predictions, records = zip(*over_folds(job, folds, settings), strict=True)
    steps = [step for record in records for step in record[BIASED]["rounds"][1:]]
    if short := sum(step["added"] < recipe.sentences for step in steps):
        warn(
            f"{short} of {len(steps)} rounds added fewer than {recipe.sentences} sentences, as too "
            "few lean in the weak direction. Use a larger pool or lower the recipe's sentences."
        )
    pooled = {name: [s for part in predictions for s in part[name]] for name in predictions[0]}
    return Trial(models[0], pooled, list(records))


def _one_fold(
    pool: Sequence[Sentence],
    task: TagTask,
    settings: TaggerSettings,
    recipe: Recipe,
    rule: SwitchRule,
    seed: int,
    number: int,
    fold: Fold[Sentence],
) -> tuple[Tagger | None, dict[str, list[Sentence]], dict[str, Any]]:
    cleared = without_duplicates(pool, of=fold.dev + fold.test)
    usable = with_languages(language_identifier(fold.train), cleared)
    dev = fold.dev if uses_dev(settings) else []
    fit = partial(fit_tagger, dev=dev, task=task, settings=settings, seed=seed)
    training = SelfTraining(fit, fold.train, fold.dev, usable, task, recipe, rule, seed)
    start = fit(fold.train)
    biased = _follow(training.run(start, training.biased()), fold, f"fold {number + 1}, {BIASED}")
    blind = training.run(start, training.at_random(biased.rounds))
    control = _follow(blind, fold, f"fold {number + 1}, {RANDOM}")
    predictions = {
        MAIN: biased.predictions[kept_round(biased.rounds)],
        NONE: biased.predictions[0],
        RANDOM: control.predictions[kept_round(control.rounds)],
    }
    record: dict[str, Any] = {"pool": len(usable), "pool_duplicates": len(pool) - len(usable)}
    for name, arm in ((BIASED, biased), (RANDOM, control)):
        record[name] = arm.record()
        predictions |= {round_name(name, n): tagged for n, tagged in enumerate(arm.predictions)}
    return biased.model if number == 0 else None, predictions, record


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
