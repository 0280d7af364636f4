"""A model's trainings on each fold, measured."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cscore.data.splits import Fold
from cscore.experiments.journal import Outcome, remembered
from cscore.experiments.workers import Runner, run_folds
from cscore.fingerprints import digest
from cscore.models.kind import Epoch, ModelSettings, Training
from cscore.models.table import on_one_core
from cscore.models.training import fit
from cscore.tasks.task import Task


@dataclass(frozen=True)
class Plan:
    """`corpus` is all of the items: outside text is cleared of them, once for all folds. A fold
    predicts at most `limit` dev items."""

    task: Task
    settings: ModelSettings
    seed: int
    runner: Runner = field(default_factory=Runner)
    corpus: Sequence[Any] = ()
    limit: int | None = None
    device: str = "auto"

    def training(self, train: Sequence[Any], dev: Sequence[Any]) -> Training:
        return Training(self.task, train, dev, self.corpus, self.seed, self.device, repeated=True)


@dataclass
class Trainer:
    """Trains one fold's models, and keeps their epochs, the words that they read and the time.
    Number 0 is for the final model of a given split."""

    plan: Plan
    number: int
    last_epoch: int | None = None
    epochs: list[Epoch] = field(default_factory=list)
    words: int = 0
    seconds: float = 0
    _done: dict[str, Outcome] = field(default_factory=dict)

    def once(self, key: object, work: Callable[[], Outcome]) -> Outcome:
        """The outcome of a step that `key` stands for, in this run or an interrupted one."""
        name, journal = digest(key), self.plan.runner.journal
        if name not in self._done:
            self._done[name] = remembered(
                journal.step(self.number, name) if journal else None, work
            )
        return self._done[name]

    def fit(
        self,
        train: Sequence[Any],
        dev: Sequence[Any],
        settings: ModelSettings | None = None,
        role: str = "",
    ) -> Any:
        """Train with the plan's settings, unless given others. `role` ends the curve's name."""
        plan, started, epochs = self.plan, time.perf_counter(), list[Epoch]()
        settings, last = settings or plan.settings, self.last_epoch
        name = (f"fold{self.number}" if self.number else "final") + (role and f"-{role}")
        callbacks = plan.runner.callbacks(
            self.number, name, (settings, train, last, plan.seed), epochs
        )
        training = replace(plan.training(train, dev), callbacks=callbacks, last_epoch=last)
        model = fit(training, settings)
        self.epochs += epochs
        self.words += max(len(epochs), 1) * sum(map(plan.task.words, train))
        self.seconds += time.perf_counter() - started + sum(e.seconds for e in epochs if e.resumed)
        return model


Job = Callable[[Trainer, Fold[Any]], Outcome]


def over_folds(
    job: Job, folds: Sequence[Fold[Any]], plan: Plan, *also: ModelSettings
) -> list[Outcome]:
    """Run a job on each fold: side by side, if the plan's model and those trained `also` allow."""

    def numbered(number: int, fold: Fold[Any], runner: Runner) -> Outcome:
        return job(Trainer(replace(plan, runner=runner), number), fold)

    return run_folds(numbered, folds, plan.runner, one_core=uses_one_core(plan.settings, *also))


def uses_one_core(*settings: ModelSettings) -> bool:
    return on_one_core(model for own in settings for model in own.trained)
