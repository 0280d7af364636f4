"""Running a job on each fold: side by side or on a cluster where that helps, and never twice."""

import shutil
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from cscore.experiments.cluster import Cluster, Files, packed, unpacked
from cscore.experiments.journal import Journal, Outcome, remembered
from cscore.experiments.processes import parallel_map
from cscore.models.folder import save_model
from cscore.models.kind import Callbacks, Epoch
from cscore.models.training import load_model
from cscore.progress import say

F = TypeVar("F")


@dataclass(frozen=True)
class Runner:
    """Where folds run and are kept. `on_epoch` gets a training's name, such as `fold1`, and each
    of its epochs."""

    journal: Journal | None = None
    on_epoch: Callable[[str, Epoch], None] | None = None
    cluster: Cluster | None = None

    def callbacks(self, fold: int, name: str, key: object, epochs: list[Epoch]) -> Callbacks:
        """The callbacks of the training that `key` stands for. Its epochs are added to `epochs`."""

        def on_epoch(epoch: Epoch) -> None:
            epochs.append(epoch)
            if self.on_epoch:
                self.on_epoch(name, epoch)

        return Callbacks(self.journal.checkpoint(fold, key) if self.journal else None, on_epoch)


Work = Callable[[Runner], Outcome]


def run_folds(
    job: Callable[[int, F, Runner], Outcome],
    folds: Sequence[F],
    runner: Runner,
    *,
    one_core: bool,
) -> list[Outcome]:
    """Run `job` with each fold's number, from 1. Only the first outcome keeps its model."""
    journal = runner.journal
    works = {n: partial(_first_model_only, job, n, fold) for n, fold in enumerate(folds, start=1)}
    new = {n: work for n, work in works.items() if not (journal and journal.fold(n).exists())}
    taken = f", and {len(works) - len(new)} from an interrupted run" * (len(new) < len(works))
    say(f"{len(new)} fold(s) to run{taken}")
    outcomes = []
    with closing(spread(new, runner, one_core=one_core, side_by_side=one_core)) as done:
        for number in works:
            outcomes.append(remembered(journal.fold(number) if journal else None, done.__next__))
            if journal:
                shutil.rmtree(journal.steps(number), ignore_errors=True)
            say(f"fold {number}/{len(works)} done")
    return outcomes


def spread(
    works: Mapping[Any, Work],
    runner: Runner,
    *,
    one_core: bool,
    side_by_side: bool = False,
) -> Generator[Outcome, None, None]:
    """The outcomes in order: from the cluster if there is one, else from this machine."""
    if not (cluster := runner.cluster):
        if side_by_side and len(works) > 1:
            with parallel_map(lambda work: work(runner), works.values(), len(works)) as outcomes:
                yield from outcomes
        else:
            yield from (work(runner) for work in works.values())
        return
    # Work that holds a GPU while it waits for other work could wait for ever.
    inner = None if cluster.needs(one_core=one_core)["num_gpus"] else cluster
    remote = [partial(_on_a_worker, work, inner) for work in works.values()]
    for outcome, files, epochs in cluster.results(remote, one_core=one_core):
        for name, epoch in epochs:
            if runner.on_epoch:
                runner.on_epoch(name, epoch)
        with unpacked(files) as folder:
            model = load_model(folder) if files else None
        yield replace(outcome, model=model)


def pooled(outcomes: Sequence[Outcome]) -> dict[str, list[Any]]:
    """Each set of predictions, over all folds in order."""
    names = outcomes[0].predictions
    return {name: [item for o in outcomes for item in o.predictions[name]] for name in names}


def _first_model_only(
    job: Callable[[int, F, Runner], Outcome], number: int, fold: F, runner: Runner
) -> Outcome:
    outcome = job(number, fold, runner)
    return outcome if number == 1 else replace(outcome, model=None)


def _on_a_worker(
    work: Work, cluster: Cluster | None
) -> tuple[Outcome, Files, list[tuple[str, Epoch]]]:
    """The model travels as its folder, since the driver may have other hardware."""
    epochs: list[tuple[str, Epoch]] = []
    outcome = work(Runner(None, lambda name, epoch: epochs.append((name, epoch)), cluster))
    if not outcome.model:
        return outcome, {}, epochs
    with unpacked({}) as folder:
        save_model(outcome.model, folder / "model")
        return replace(outcome, model=None), packed(folder / "model"), epochs
