"""Running a job on each fold: side by side where that helps, measured, and able to resume."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from joblib import Parallel, cpu_count, delayed

from cscore.corpus.records import Sentence, TagTask
from cscore.corpus.splits import Fold
from cscore.neural.oversight import Epoch, Oversight
from cscore.progress import say
from cscore.tagging.journal import Journal, Outcome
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
    models: int = 0

    def fit(self, train: Sequence[Sentence], dev: Sequence[Sentence]) -> Tagger:
        plan, started, epochs = self.plan, time.perf_counter(), list[Epoch]()
        self.models += 1
        name = f"fold{self.number}" + (f"-model{self.models}" if self.models > 1 else "")

        def on_epoch(epoch: Epoch) -> None:
            epochs.append(epoch)
            if plan.on_epoch:
                plan.on_epoch(name, epoch)

        checkpoint = plan.journal.checkpoint(self.number, train) if plan.journal else None
        oversight = Oversight(checkpoint, on_epoch)
        model = fit_tagger(
            train, dev, plan.task, plan.settings, seed=plan.seed, oversight=oversight
        )
        self.epochs += epochs
        self.words += max(len(epochs), 1) * sum(len(sentence.tokens) for sentence in train)
        self.seconds += time.perf_counter() - started + sum(e.seconds for e in epochs if e.resumed)
        return model


Job = Callable[[Trainer, Fold[Sentence]], Outcome]


def over_folds(job: Job, folds: Sequence[Fold[Sentence]], plan: Plan) -> list[Outcome]:
    """Only the first outcome keeps its model. CRFsuite uses one core, so its folds run side by
    side."""
    jobs = min(len(folds), cpu_count()) if isinstance(plan.settings, CrfSettings) else 1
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
    if plan.journal and (kept := plan.journal.finished(number)):
        say(f"fold {number} is taken from an interrupted run")
        return kept
    outcome = job(Trainer(plan, number), fold)
    outcome = outcome if number == 1 else replace(outcome, model=None)
    if plan.journal:
        plan.journal.keep(number, outcome)
    return outcome
