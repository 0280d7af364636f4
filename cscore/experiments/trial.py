"""Self-training against its controls, on the same folds and with the same budget."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Annotated, Any, Literal, cast

from pydantic import Field

from cscore.data.duplicates import without_duplicates
from cscore.data.records import Sentence, languages_of
from cscore.data.splits import Fold
from cscore.errors import InputError, warn
from cscore.experiments import runs
from cscore.experiments.folds import Experiment, FoldResult, pooled, run_folds, run_parallel
from cscore.experiments.identify import language_identifier
from cscore.experiments.runs import BIASED, DEV, GROWTH, MAIN, NONE, PLAIN, RANDOM, round_name
from cscore.experiments.self_training import (
    Recipe,
    Round,
    Selector,
    SelfTraining,
    kept_round,
    switches_of,
)
from cscore.fingerprints import digest
from cscore.models.kind import ModelSettings
from cscore.models.tagger import with_languages
from cscore.models.teaching import teacher_labels
from cscore.progress import say
from cscore.settings import Settings
from cscore.tasks.tagging import Tagging
from cscore.text.switch_points import SwitchRule


class Design(Settings):
    """A trial's data, and the shares of it at which the model's learning curve is measured."""

    labelled: int | None = Field(default=None, ge=1)
    pool_part: Literal["all", "hidden", "held_out"] = "all"
    growth: list[Annotated[float, Field(gt=0, lt=1)]] = Field(default=[], max_length=20)


def self_training_trial(
    folds: Sequence[Fold[Sentence]],
    pool: Sequence[Sentence],
    experiment: Experiment,
    recipe: Recipe,
    design: Design,
    rule: SwitchRule,
) -> FoldResult:
    """Run the biased arm and its controls on each fold."""
    results = run_folds(partial(_one_fold, pool, recipe, design, rule), folds, experiment)
    records = [result.details for result in results]
    for message in dict.fromkeys(m for record in records for m in _shortfalls(record, recipe)):
        warn(message)
    annotator = experiment.annotator or experiment.settings
    return replace(pooled(results), details={"annotator": annotator.model_dump(), "folds": records})


def labelled_and_pool(
    fold: Fold[Sentence], outside: Sequence[Sentence], design: Design, seed: int
) -> tuple[list[Sentence], list[Sentence], int]:
    """A fold's labelled sentences, its pool, and how many near duplicates of dev or test left the
    pool. A pool from the corpus itself loses its language ids too, and gets predicted ones."""
    labelled = _random_part(fold.train, design.labelled or len(fold.train), seed)
    if design.pool_part == "all":
        offered = [Sentence(s.id, s.tokens, s.lang) for s in outside]
    else:
        known = set(labelled)
        hidden = [sentence for sentence in fold.train if sentence not in known]
        part = hidden if design.pool_part == "hidden" else fold.dev + fold.test
        offered = [Sentence(s.id, s.tokens) for s in part]
    transductive = design.pool_part == "held_out"
    pool = offered if transductive else without_duplicates(offered, of=fold.dev + fold.test)
    if not pool:
        raise InputError(
            "The pool holds only near duplicates of dev and test sentences. Use other text."
            if offered
            else f"The pool is empty. Give it text or, with pool_part: hidden, set labelled below "
            f"{len(fold.train):,}."
        )
    if len(languages_of(pool)) < len(pool):
        pool = with_languages(language_identifier(labelled), pool)
    return labelled, pool, len(offered) - len(pool)


@dataclass
class _FoldModels:
    """The trainings of one fold. None is done twice, even after a kill.

    An encoder is large, so few models stay in memory: those trained on all of `labelled`, the
    latest, and those of the first fold's biased arm, one of which the run will save.
    """

    experiment: Experiment
    number: int
    fold: Fold[Sentence]
    labelled: list[Sentence]
    arm: str = BIASED
    answers: Counter[str] = field(default_factory=Counter)
    _steps: dict[str, FoldResult] = field(default_factory=dict)
    _latest: tuple[object, Any] | None = None

    def tested(self, train: list[Sentence]) -> FoldResult:
        """The dev and test predictions of an end-task model that learns from these sentences."""

        def work() -> FoldResult:
            model = self._fit(self.experiment.settings, train, "model")
            tagged = {DEV: model.predict(self.fold.dev), MAIN: model.predict(self.fold.test)}
            return FoldResult(model if (self.arm, self.number) == (BIASED, 1) else None, tagged)

        return self._once(("learn", train), work)

    def predict_dev(self, train: list[Sentence]) -> list[Sentence]:
        return self.tested(train).predictions[DEV]

    def annotate(self, train: list[Sentence], batch: list[Sentence]) -> list[Sentence]:
        def work() -> FoldResult:
            settings = self.experiment.annotator or self.experiment.settings
            teacher = partial(self._fit, settings, train, "annotator")
            training = self.experiment.training(train, self.fold.dev)
            labelled, counts = teacher_labels(teacher, settings, training, batch)
            return FoldResult(None, {MAIN: labelled}, {MAIN: counts})

        result = self._once(("label", train, batch), work)
        self.answers.update(result.answers[MAIN])
        return result.predictions[MAIN]

    def _fit(self, settings: ModelSettings, train: list[Sentence], role: str) -> Any:
        key, dev = (settings, train), self.fold.dev if settings.uses_dev else []
        if not self._latest or self._latest[0] != key:
            curve = f"fold{self.number}-{self.arm}-{role}-{len(train)}"
            work = partial(replace(self.experiment, settings=settings).fit, curve, train, dev)
            result = self._once(key, work) if train == self.labelled else work()
            self._latest = key, result.model
        return self._latest[1]

    def _once(self, key: object, work: Callable[[], FoldResult]) -> FoldResult:
        if (name := digest(key)) not in self._steps:
            self._steps[name] = self.experiment.journalled(name, work)
        return self._steps[name]


def _one_fold(
    outside: Sequence[Sentence],
    recipe: Recipe,
    design: Design,
    rule: SwitchRule,
    number: int,
    fold: Fold[Sentence],
    experiment: Experiment,
) -> FoldResult:
    task, seed = cast(Tagging, experiment.task), experiment.seed
    labelled, pool, dropped = labelled_and_pool(fold, outside, design, seed)
    training = SelfTraining(labelled, fold.dev, pool, task, recipe, rule, seed, experiment.limit)
    models = _FoldModels(experiment, number, fold, labelled)
    record: dict[str, Any] = {"labelled": len(labelled), "pool": len(pool)}
    record |= {"pool_duplicates": dropped, "pool_switches": dict(switches_of(pool, rule))}
    biased, rounds = _run_arm(training, models, BIASED, training.biased())

    def control(arm: str, experiment: Experiment) -> FoldResult:
        models.experiment = experiment  # a cluster's worker has no journal
        select = training.blind(rounds, all_labelled=arm == PLAIN)
        return replace(_run_arm(training, models, arm, select)[0], model=None)

    predictions: dict[str, list[Sentence]] = {}
    for arm in [
        biased,
        *run_parallel([partial(control, RANDOM), partial(control, PLAIN)], experiment),
    ]:
        predictions |= arm.predictions
        record |= arm.details
    predictions[NONE] = models.tested(labelled).predictions[MAIN]
    predictions[runs.dev_name(NONE)] = runs.of_fold(number, models.predict_dev(labelled))
    if recipe.annotator:
        predictions[runs.ANNOTATOR] = models.annotate(labelled, fold.test)
    models.arm, record[GROWTH] = GROWTH, []
    for point, share in enumerate([*sorted(design.growth), 1] if design.growth else []):
        part = _random_part(labelled, max(1, round(share * len(labelled))), seed)
        predictions[round_name(GROWTH, point)] = models.tested(part).predictions[MAIN]
        switches = dict(switches_of(part, rule))
        record[GROWTH].append({"share": share, "sentences": len(part), "switches": switches})
    return FoldResult(biased.model, predictions, details=record)


def _run_arm(
    training: SelfTraining, models: _FoldModels, arm: str, select: Selector
) -> tuple[FoldResult, list[Round]]:
    """Rounds past the kept one still run, so that the result shows them all."""
    models.arm = arm
    models.answers.clear()
    rounds, results = [], []
    for number, (step, train) in enumerate(training.run(models, select)):
        rounds.append(step)
        results.append(models.tested(train))
        figures = f"+{len(step.lengths)} sentences, dev {100 * (step.dev or 0):.1f}"
        say(f"fold {models.number}, {arm}, round {number}: {figures}")
    kept = kept_round([step.dev for step in rounds])
    predictions = {round_name(arm, n): result.predictions[MAIN] for n, result in enumerate(results)}
    test_name, dev_name = (MAIN, DEV) if arm == BIASED else (arm, runs.dev_name(arm))
    predictions[test_name] = results[kept].predictions[MAIN]
    predictions[dev_name] = runs.of_fold(models.number, results[kept].predictions[DEV])
    record = {"kept": kept, "rounds": [*map(_stored, rounds)]}
    answers = {"answers": dict(models.answers)} if models.answers else {}
    return FoldResult(results[kept].model, predictions, details={arm: record | answers}), rounds


def _random_part(sentences: Sequence[Sentence], count: int, seed: int) -> list[Sentence]:
    """It keeps the sentences' order. Under one seed, a smaller part lies within a larger."""
    order = random.Random(seed).sample(range(len(sentences)), len(sentences))
    return [sentences[i] for i in sorted(order[:count])]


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
