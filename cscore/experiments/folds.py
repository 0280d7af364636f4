"""Running an experiment's folds: side by side or on a cluster where that helps, and never twice."""

import shutil
import time
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from cscore.data.splits import Fold
from cscore.data.stored import record_of, row_of
from cscore.experiments.cluster import Cluster, Files, packed, unpacked
from cscore.experiments.processes import parallel_map
from cscore.experiments.runs import versions
from cscore.files import read_json, replacing, write_json
from cscore.fingerprints import code_digest, digest
from cscore.models.folder import save_model
from cscore.models.kind import Callbacks, Epoch, ModelSettings, Training
from cscore.models.table import on_one_core
from cscore.models.training import fit, load_model
from cscore.models.user_code import USER_KINDS
from cscore.progress import say
from cscore.settings import DEFAULT_SEED
from cscore.tasks.task import Task


@dataclass(frozen=True)
class FoldResult:
    """What a fold gives, or a step of one, or all folds pooled."""

    model: Any = None
    predictions: dict[str, list[Any]] = field(default_factory=dict)  # by the name of the set
    answers: dict[str, Counter[str]] = field(default_factory=dict)  # such as failed replies, by set
    details: dict[str, Any] = field(default_factory=dict)
    cost: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Experiment:
    """What was asked for, and where it runs."""

    task: Task
    settings: ModelSettings
    seed: int = DEFAULT_SEED
    seeds: int = 1
    folds: int | None = None  # only the first so many are run
    limit: int | None = None  # only the first so many dev and test items are predicted
    annotator: ModelSettings | None = None  # in self-training; by default, the model itself
    device: str = "auto"
    corpus: Sequence[Any] = ()  # all of its items, of which any outside text is cleared
    journal: Path | None = None  # keeps finished work, from which a killed run goes on
    on_epoch: Callable[[str, Epoch], None] | None = None  # gets a name such as fold1
    cluster: Cluster | None = None

    def models(self) -> list[ModelSettings]:
        return self.settings.trained + (self.annotator.trained if self.annotator else [])

    def inputs(self) -> list[str]:
        """Each Hub id, folder and file that the models read."""
        return [name for model in self.models() for name in model.inputs]

    def training(self, train: Sequence[Any], dev: Sequence[Any]) -> Training:
        return Training(self.task, train, dev, self.corpus, self.seed, self.device, repeated=True)

    def fit(
        self, name: str, train: Sequence[Any], dev: Sequence[Any], last_epoch: int | None = None
    ) -> FoldResult:
        """Train a model, and measure the cost. `name` is that of its learning curve."""
        started, epochs = time.perf_counter(), list[Epoch]()

        def on_epoch(epoch: Epoch) -> None:
            epochs.append(epoch)
            if self.on_epoch:
                self.on_epoch(name, epoch)

        key = digest(self.settings, train, last_epoch, self.seed)
        callbacks = Callbacks(self.journal and self.journal / f"{key}.pt", on_epoch)
        training = replace(self.training(train, dev), callbacks=callbacks, last_epoch=last_epoch)
        model = fit(training, self.settings)
        cost = {
            "seconds": time.perf_counter() - started + sum(e.seconds for e in epochs if e.resumed),
            "words": max(len(epochs), 1) * sum(map(self.task.words, train)),
            "dev_by_epoch": [epoch.dev for epoch in epochs if epoch.dev is not None],
        }
        return FoldResult(model, cost=cost)

    def journalled(self, name: str, work: Callable[[], FoldResult]) -> FoldResult:
        """What an earlier process kept under this name, or else the result of `work`."""
        if not self.journal:
            return work()
        if (folder := self.journal / name).exists():
            return _read_result(folder)
        result = work()
        _write_result(result, folder)
        return result


Job = Callable[[int, Fold[Any], Experiment], FoldResult]
Work = Callable[[Experiment], FoldResult]


def open_journal(home: Path, *facts: object) -> Path:
    """The journal of a run with these facts and this code. Any other in `home` is removed."""
    journal = home / digest(facts, code_digest(), USER_KINDS, versions())
    for other in set(home.glob("*")) - {journal}:
        if other.is_dir():
            shutil.rmtree(other)
    return journal


def run_folds(job: Job, folds: Sequence[Fold[Any]], experiment: Experiment) -> list[FoldResult]:
    """Run a job on each fold, with its number from 1. Only the first result keeps its model."""
    journal, numbers = experiment.journal, range(1, len(folds) + 1)
    unfinished = [n for n in numbers if not (journal and (journal / f"fold{n}").exists())]
    resumed = len(folds) - len(unfinished)
    note = f", and {resumed} from an interrupted run" if resumed else ""
    say(f"{len(unfinished)} fold(s) to run{note}")
    works = [partial(_run_fold, job, number, folds[number - 1]) for number in unfinished]
    results = []
    with closing(run_parallel(works, experiment, side_by_side=True)) as new_results:
        for number in numbers:
            results.append(experiment.journalled(f"fold{number}", new_results.__next__))
            if journal:
                shutil.rmtree(journal / f"fold{number}-steps", ignore_errors=True)
            say(f"fold {number}/{len(folds)} done")
    return results


def run_parallel(
    works: Sequence[Work], experiment: Experiment, *, side_by_side: bool = False
) -> Generator[FoldResult, None, None]:
    """The results in order: from the cluster if there is one, and else from this machine."""
    one_core = on_one_core(experiment.models())
    if cluster := experiment.cluster:
        # Work that holds a GPU while it waits for other work could wait for ever.
        inner = None if cluster.needs(one_core=one_core)["num_gpus"] else cluster
        remote = replace(experiment, journal=None, on_epoch=None, cluster=inner)
        calls = [partial(_on_a_worker, work, remote) for work in works]
        for result, files, epochs in cluster.results(calls, one_core=one_core):
            if experiment.on_epoch:
                for name, epoch in epochs:
                    experiment.on_epoch(name, epoch)
            with unpacked(files) as folder:
                model = load_model(folder) if files else None
            yield replace(result, model=model)
    elif side_by_side and one_core and len(works) > 1:
        with parallel_map(lambda work: work(experiment), works, len(works)) as results:
            yield from results
    else:
        yield from (work(experiment) for work in works)


def pooled(results: Sequence[FoldResult]) -> FoldResult:
    """The first fold's model and details, with the predictions and counts of all folds."""
    first = results[0]
    predictions = {
        name: [item for result in results for item in result.predictions[name]]
        for name in first.predictions
    }
    answers = {
        name: sum((result.answers[name] for result in results), Counter[str]())
        for name in first.answers
    }
    return FoldResult(first.model, predictions, answers, first.details)


def _run_fold(job: Job, number: int, fold: Fold[Any], experiment: Experiment) -> FoldResult:
    steps = experiment.journal and experiment.journal / f"fold{number}-steps"
    result = job(number, fold, replace(experiment, journal=steps))
    return result if number == 1 else replace(result, model=None)


def _on_a_worker(
    work: Work, experiment: Experiment
) -> tuple[FoldResult, Files, list[tuple[str, Epoch]]]:
    """The model travels as its folder, since the driver may have other hardware."""
    epochs: list[tuple[str, Epoch]] = []
    result = work(replace(experiment, on_epoch=lambda name, epoch: epochs.append((name, epoch))))
    if not result.model:
        return result, {}, epochs
    with unpacked({}) as folder:
        save_model(result.model, folder / "model")
        return replace(result, model=None), packed(folder / "model"), epochs


def _write_result(result: FoldResult, folder: Path) -> None:
    rows = {name: [*map(row_of, items)] for name, items in result.predictions.items()}
    with replacing(folder) as draft:
        write_json(draft / "result.json", vars(result) | {"model": None, "predictions": rows})
        if result.model:
            save_model(result.model, draft / "model")


def _read_result(folder: Path) -> FoldResult:
    saved = read_json(folder / "result.json")
    return FoldResult(
        load_model(folder / "model") if (folder / "model").exists() else None,
        {name: [*map(record_of, rows)] for name, rows in saved["predictions"].items()},
        {name: Counter(counts) for name, counts in saved["answers"].items()},
        saved["details"],
        saved["cost"],
    )
