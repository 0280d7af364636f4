"""A tagger's trainings on each fold, measured."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from cscore.data.records import Sentence, TagTask
from cscore.data.splits import Fold
from cscore.experiments.journal import Outcome, remembered
from cscore.experiments.workers import Runner, run_folds
from cscore.fingerprints import digest
from cscore.models.callbacks import Epoch
from cscore.models.encoder.settings import CrfSettings, TaggerSettings
from cscore.models.tagger import Tagger
from cscore.models.training import fit_tagger, load_tagger


@dataclass(frozen=True)
class Plan:
    task: TagTask
    settings: TaggerSettings
    seed: int
    watch: Runner = field(default_factory=Runner)


@dataclass
class Trainer:
    """Trains one fold's models, and keeps their epochs, the words that they read and the time."""

    plan: Plan
    number: int
    epochs: list[Epoch] = field(default_factory=list)
    words: int = 0
    seconds: float = 0
    _done: dict[str, Outcome] = field(default_factory=dict)

    def once(self, key: object, work: Callable[[], Outcome]) -> Outcome:
        """The outcome of a step that `key` stands for, in this run or an interrupted one."""
        name, journal = digest(key), self.plan.watch.journal
        if name not in self._done:
            folder = journal.step(self.number, name) if journal else None
            self._done[name] = remembered(folder, work, load_tagger)
        return self._done[name]

    def fit(
        self,
        train: Sequence[Sentence],
        dev: Sequence[Sentence],
        settings: TaggerSettings | None = None,
        role: str = "",
    ) -> Tagger:
        """A model of the plan's settings, unless given others. `role` ends its curve's name."""
        plan, started, epochs = self.plan, time.perf_counter(), list[Epoch]()
        settings, name = settings or plan.settings, f"fold{self.number}" + (role and f"-{role}")
        callbacks = plan.watch.callbacks(self.number, name, (settings, train), epochs)
        model = fit_tagger(train, dev, plan.task, settings, seed=plan.seed, callbacks=callbacks)
        self.epochs += epochs
        self.words += max(len(epochs), 1) * sum(len(sentence.tokens) for sentence in train)
        self.seconds += time.perf_counter() - started + sum(e.seconds for e in epochs if e.resumed)
        return model


Job = Callable[[Trainer, Fold[Sentence]], Outcome]


def over_folds(
    job: Job, folds: Sequence[Fold[Sentence]], plan: Plan, *, also: TaggerSettings | None = None
) -> list[Outcome]:
    """Folds run side by side, unless the plan's model or the one trained `also` is an encoder."""

    def numbered(number: int, fold: Fold[Sentence], watch: Runner) -> Outcome:
        return job(Trainer(replace(plan, watch=watch), number), fold)

    one_core = uses_one_core(plan.settings, also or plan.settings)
    return run_folds(numbered, folds, plan.watch, load_tagger, one_core=one_core)


def uses_one_core(*settings: TaggerSettings) -> bool:
    return all(isinstance(own, CrfSettings) for own in settings)
