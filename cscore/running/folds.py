"""Running a job on each fold: side by side where that helps, and never twice."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed

from cscore.neural.oversight import Epoch, Oversight
from cscore.progress import say
from cscore.running.journal import Journal, Loader, Outcome, remembered

F = TypeVar("F")


@dataclass(frozen=True)
class Watch:
    """`on_epoch` gets the name of a training, such as `fold1`, and each of its epochs."""

    journal: Journal | None = None
    on_epoch: Callable[[str, Epoch], None] | None = None

    def oversight(self, fold: int, name: str, key: object, epochs: list[Epoch]) -> Oversight:
        """For the training that `key` stands for. Its epochs are added to `epochs`."""

        def on_epoch(epoch: Epoch) -> None:
            epochs.append(epoch)
            if self.on_epoch:
                self.on_epoch(name, epoch)

        return Oversight(self.journal.checkpoint(fold, key) if self.journal else None, on_epoch)


def run_folds(
    job: Callable[[int, F], Outcome],
    folds: Sequence[F],
    journal: Journal | None,
    load: Loader,
    *,
    one_core: bool,
) -> list[Outcome]:
    """`job` gets each fold's number, from 1. Only the first outcome keeps its model."""
    say(f"{len(folds)} fold(s) to run")
    outcomes, run = [], delayed(partial(_run, job, journal, load))
    work = (run(number, fold) for number, fold in enumerate(folds, start=1))
    jobs = min(len(folds), cpu_count()) if one_core else 1
    for outcome in Parallel(jobs, return_as="generator")(work):
        outcomes.append(outcome)
        say(f"fold {len(outcomes)}/{len(folds)} done")
    return outcomes


def pooled(outcomes: Sequence[Outcome]) -> dict[str, list[Any]]:
    """Each set of predictions, over all folds in order."""
    names = outcomes[0].predictions
    return {name: [item for o in outcomes for item in o.predictions[name]] for name in names}


def _run(
    job: Callable[[int, F], Outcome], journal: Journal | None, load: Loader, number: int, fold: F
) -> Outcome:
    def work() -> Outcome:
        outcome = job(number, fold)
        return outcome if number == 1 else replace(outcome, model=None)

    if not journal:
        return work()
    if journal.fold(number).exists():
        say(f"fold {number} is taken from an interrupted run")
    outcome = remembered(journal.fold(number), work, load)
    shutil.rmtree(journal.steps(number), ignore_errors=True)
    return outcome
