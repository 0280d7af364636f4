"""Self-training against its controls, on the same folds and with the same budget."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any, cast

from cscore.data.records import Sentence
from cscore.data.splits import Fold
from cscore.errors import warn
from cscore.experiments.cross_validation import Tested
from cscore.experiments.journal import Outcome
from cscore.experiments.runs import (
    ANNOTATOR,
    BIASED,
    DEV,
    GROWTH,
    MAIN,
    NONE,
    PLAIN,
    RANDOM,
    of_fold,
    round_name,
)
from cscore.experiments.self_training.algorithm import Round, Selector, SelfTraining, kept_round
from cscore.experiments.self_training.directions import switches_of
from cscore.experiments.self_training.fold_models import FoldModels
from cscore.experiments.self_training.pools import labelled_and_pool, some_of
from cscore.experiments.self_training.recipes import Design, Recipe
from cscore.experiments.trainer import Plan, Trainer, over_folds, uses_one_core
from cscore.experiments.workers import Runner, pooled, spread
from cscore.models.kind import ModelSettings
from cscore.progress import say
from cscore.tasks.tagging import Tagging
from cscore.text.switch_points import SwitchRule


def self_training_trial(
    folds: Sequence[Fold[Sentence]],
    pool: Sequence[Sentence],
    plan: Plan,
    recipe: Recipe,
    design: Design,
    *,
    rule: SwitchRule,
    annotator: ModelSettings | None = None,
) -> Tested:
    """Run the biased arm and its controls. Without an `annotator`, the plan's model annotates."""
    annotator = annotator or plan.settings
    job = partial(_one_fold, pool, recipe, annotator, design, rule)
    outcomes = over_folds(job, folds, plan, annotator)
    records = [outcome.record for outcome in outcomes]
    for message in dict.fromkeys(m for record in records for m in _shortfalls(record, recipe)):
        warn(message)
    return Tested(
        outcomes[0].model, pooled(outcomes), {"annotator": annotator.model_dump(), "folds": records}
    )


def _one_fold(
    outside: Sequence[Sentence],
    recipe: Recipe,
    annotator: ModelSettings,
    design: Design,
    rule: SwitchRule,
    trainer: Trainer,
    fold: Fold[Sentence],
) -> Outcome:
    plan = trainer.plan
    labelled, pool, dropped = labelled_and_pool(fold, outside, design, plan.seed)
    training = SelfTraining(
        labelled, fold.dev, pool, cast(Tagging, plan.task), recipe, rule, plan.seed, plan.limit
    )
    models = FoldModels(trainer, fold, labelled, annotator)
    record: dict[str, Any] = {"labelled": len(labelled), "pool": len(pool)}
    record |= {"pool_duplicates": dropped, "pool_switches": dict(switches_of(pool, rule))}
    biased, rounds = _arm(training, models, BIASED, training.biased())

    def control(arm: str, runner: Runner) -> Outcome:
        models.trainer.plan = replace(plan, runner=runner)
        return _arm(training, models, arm, training.blind(rounds, all_labelled=arm == PLAIN))[0]

    works = {arm: partial(control, arm) for arm in (RANDOM, PLAIN)}
    one_core = uses_one_core(plan.settings, models.annotator)
    predictions: dict[str, list[Sentence]] = {}
    for arm in [biased, *spread(works, plan.runner, one_core=one_core)]:
        predictions, record = predictions | arm.predictions, record | arm.record
    predictions[NONE] = models.predict_test(labelled)
    if recipe.annotator:
        predictions[ANNOTATOR] = models.annotate(labelled, fold.test)
    models.arm, models.keep_models, record[GROWTH] = GROWTH, False, []
    for number, share in enumerate([*sorted(design.growth), 1] if design.growth else []):
        part = some_of(labelled, max(1, round(share * len(labelled))), plan.seed)
        predictions[round_name(GROWTH, number)] = models.predict_test(part)
        switches = dict(switches_of(part, rule))
        record[GROWTH].append({"share": share, "sentences": len(part), "switches": switches})
    return Outcome(biased.model, predictions, record)


def _arm(
    training: SelfTraining, models: FoldModels, arm: str, select: Selector
) -> tuple[Outcome, list[Round]]:
    """Run one arm. Rounds past the kept one still run, so that the result shows them all."""
    fold = models.trainer.number
    models.arm, models.keep_models = arm, arm == BIASED and fold == 1
    models.answers.clear()
    rounds, data, predictions = [], [], {}
    for number, (step, train) in enumerate(training.run(models, select)):
        rounds.append(step)
        data.append(train)
        predictions[round_name(arm, number)] = models.predict_test(train)
        figures = f"+{len(step.lengths)} sentences, dev {100 * (step.dev or 0):.1f}"
        say(f"fold {fold}, {arm}, round {number}: {figures}")
    kept = kept_round([step.dev for step in rounds])
    predictions[MAIN if arm == BIASED else arm] = predictions[round_name(arm, kept)]
    if arm == BIASED:
        predictions[DEV] = of_fold(fold, models.predict_dev(data[kept]))
    model = models.model(data[kept]) if models.keep_models else None
    record = {"kept": kept, "rounds": [*map(_stored, rounds)]}
    answers = {"answers": dict(models.answers)} if models.answers else {}
    return Outcome(model, predictions, {arm: record | answers}), rounds


def _stored(step: Round) -> dict[str, Any]:
    """Result files have the annotator's labelled sentences under `seeds`."""
    facts = asdict(step)
    lengths, labelled = facts.pop("lengths"), facts.pop("labelled")
    return facts | {"seeds": labelled, "added": len(lengths), "words": sum(lengths)}


def _shortfalls(record: dict[str, Any], recipe: Recipe) -> Iterator[str]:
    for step in record[BIASED]["rounds"][1:]:
        direction = step["direction"]
        if not record["pool_switches"].get(direction):
            yield f"The pool has no {direction} switch, so nothing was added. Use mixed text."
        elif not step["seeds"]:
            yield (
                f"No labelled sentence leans {direction}, so nothing was added. "
                "Set the recipe's annotator_data to all."
            )
        elif step["added"] < recipe.sentences:
            yield (
                f"The pool ran out of {direction} sentences, so a round added fewer than "
                f"{recipe.sentences}. Use a larger pool or lower the recipe's sentences."
            )
