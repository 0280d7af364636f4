"""Self-training against its controls, on the same folds and with the same budget."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from cscore.corpus.records import Sentence
from cscore.corpus.splits import Fold
from cscore.errors import warn
from cscore.progress import say
from cscore.results.runs import ANNOTATOR, BIASED, GROWTH, MAIN, NONE, PLAIN, RANDOM, round_name
from cscore.running.folds import pooled
from cscore.running.journal import Outcome
from cscore.switching.switch_points import SwitchRule
from cscore.tagging.directions import switches_of
from cscore.tagging.folds import Plan, Trainer, over_folds
from cscore.tagging.pools import labelled_and_pool, some_of
from cscore.tagging.recipes import Design, Recipe
from cscore.tagging.school import FoldSchool
from cscore.tagging.self_training import Choice, Round, SelfTraining, kept_round
from cscore.tagging.tagger import Tagger


@dataclass(frozen=True)
class Trial:
    """The first fold's kept model, test predictions by name, and a record of each fold."""

    model: Tagger
    predictions: dict[str, list[Sentence]]
    folds: list[dict[str, Any]]


def self_training_trial(
    folds: Sequence[Fold[Sentence]],
    pool: Sequence[Sentence],
    plan: Plan,
    recipe: Recipe,
    design: Design,
    *,
    rule: SwitchRule,
) -> Trial:
    job = partial(_one_fold, pool, recipe, design, rule)
    outcomes = over_folds(job, folds, plan, also=recipe.annotator_or(plan.settings))
    records = [outcome.record for outcome in outcomes]
    for message in dict.fromkeys(m for record in records for m in _shortfalls(record, recipe)):
        warn(message)
    return Trial(outcomes[0].model, pooled(outcomes), records)


def _one_fold(
    outside: Sequence[Sentence],
    recipe: Recipe,
    design: Design,
    rule: SwitchRule,
    trainer: Trainer,
    fold: Fold[Sentence],
) -> Outcome:
    plan = trainer.plan
    labelled, pool, dropped = labelled_and_pool(fold, outside, design, plan.seed)
    training = SelfTraining(labelled, fold.dev, pool, plan.task, recipe, rule, plan.seed)
    school = FoldSchool(trainer, fold, labelled, recipe.annotator_or(plan.settings))
    record: dict[str, Any] = {"labelled": len(labelled), "pool": len(pool)}
    record |= {"pool_duplicates": dropped, "pool_switches": dict(switches_of(pool, rule))}
    predictions: dict[str, list[Sentence]] = {}

    def follow(arm: str, choose: Choice) -> tuple[list[Round], list[Sentence]]:
        """Rounds past the kept one still run, so that the result shows the whole curve."""
        school.arm, school.keep_models = arm, arm == BIASED and trainer.number == 1
        rounds, data = [], []
        for number, (step, train) in enumerate(training.run(school, choose)):
            rounds.append(step)
            data.append(train)
            predictions[round_name(arm, number)] = school.test_predictions(train)
            figures = f"+{step.added} sentences, dev {100 * (step.dev or 0):.1f}"
            say(f"fold {trainer.number}, {arm}, round {number}: {figures}")
        kept = kept_round([step.dev for step in rounds])
        record[arm] = {"kept": kept, "rounds": [*map(asdict, rounds)]}
        predictions[MAIN if arm == BIASED else arm] = predictions[round_name(arm, kept)]
        return rounds, data[kept]

    rounds, kept_data = follow(BIASED, training.biased())
    follow(RANDOM, training.blind(rounds, all_seeds=False))
    follow(PLAIN, training.blind(rounds, all_seeds=True))
    predictions[NONE] = school.test_predictions(labelled)
    if recipe.annotator:
        predictions[ANNOTATOR] = school.label(labelled, fold.test)
    school.arm, record[GROWTH] = GROWTH, []
    for number, share in enumerate([*sorted(design.growth), 1] if design.growth else []):
        part = some_of(labelled, max(1, round(share * len(labelled))), plan.seed)
        predictions[round_name(GROWTH, number)] = school.test_predictions(part)
        switches = dict(switches_of(part, rule))
        record[GROWTH].append({"share": share, "sentences": len(part), "switches": switches})
    return Outcome(school.model(kept_data), predictions, record)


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
