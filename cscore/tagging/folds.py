"""Running a job on each fold: side by side where that helps, measured, and able to resume."""

import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from joblib import Parallel, cpu_count, delayed

from cscore.corpus.records import Sentence, TagTask
from cscore.corpus.splits import Fold
from cscore.neural.oversight import Epoch, Oversight
from cscore.progress import say
from cscore.tagging.journal import Journal, Outcome, digest, remembered
from cscore.tagging.models import fit_tagger
from cscore.tagging.settings import CrfSettings, TaggerSettings
from cscore.tagging.tagger import Tagger


@dataclass(frozen=True)
class Plan:
    """`on_epoch` gets the name of a training, such as `fold1`, and each of its epochs."""

    task: TagTask
    settings: TaggerSettings
    seed: int
    journal: Journal | None = None
    on_epoch: Callable[[str, Epoch], None] | None = None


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
        name, journal = digest(key), self.plan.journal
        if name not in self._done:
            self._done[name] = remembered(journal and journal.step(self.number, name), work)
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

        def on_epoch(epoch: Epoch) -> None:
            epochs.append(epoch)
            if plan.on_epoch:
                plan.on_epoch(name, epoch)

        checkpoint = plan.journal and plan.journal.checkpoint(self.number, (settings, train))
        oversight = Oversight(checkpoint, on_epoch)
        model = fit_tagger(train, dev, plan.task, settings, seed=plan.seed, oversight=oversight)
        self.epochs += epochs
        self.words += max(len(epochs), 1) * sum(len(sentence.tokens) for sentence in train)
        self.seconds += time.perf_counter() - started + sum(e.seconds for e in epochs if e.resumed)
        return model


Job = Callable[[Trainer, Fold[Sentence]], Outcome]


def over_folds(
    job: Job, folds: Sequence[Fold[Sentence]], plan: Plan, *, also: TaggerSettings | None = None
) -> list[Outcome]:
    """Only the first outcome keeps its model. CRFsuite uses one core, so folds run side by side
    unless the plan's model, or the one that the job trains `also`, is an encoder."""
    one_core = all(isinstance(s, CrfSettings) for s in (plan.settings, also or plan.settings))
    jobs = min(len(folds), cpu_count()) if one_core else 1
    say(f"{len(folds)} fold(s) to run")
    outcomes, run = [], delayed(partial(_run, job, plan))
    work = (run(number, fold) for number, fold in enumerate(folds, start=1))
    for outcome in Parallel(jobs, return_as="generator")(work):
        outcomes.append(outcome)
        say(f"fold {len(outcomes)}/{len(folds)} done")
    return outcomes


def pooled(outcomes: Sequence[Outcome]) -> tuple[Tagger, dict[str, list[Sentence]]]:
    """The first fold's model, and each set of predictions over all folds in order."""
    model, names = outcomes[0].model, outcomes[0].predictions
    assert model
    return model, {name: [s for o in outcomes for s in o.predictions[name]] for name in names}


def _run(job: Job, plan: Plan, number: int, fold: Fold[Sentence]) -> Outcome:
    def work() -> Outcome:
        outcome = job(Trainer(plan, number), fold)
        return outcome if number == 1 else replace(outcome, model=None)

    if not plan.journal:
        return work()
    if plan.journal.fold(number).exists():
        say(f"fold {number} is taken from an interrupted run")
    outcome = remembered(plan.journal.fold(number), work)
    shutil.rmtree(plan.journal.steps(number), ignore_errors=True)
    return outcome
