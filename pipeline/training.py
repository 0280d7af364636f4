"""What the stages that train share: the corpus, resuming, the cluster, curves and outputs."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cscore.catalogue.entries import CATALOGUE
from cscore.data.prepared import Corpus, CorpusInfo, read_corpus
from cscore.data.records import Pair
from cscore.data.seen import seen_ids, without_held_out
from cscore.experiments.cluster import connected
from cscore.experiments.cross_validation import Tested, collected
from cscore.experiments.journal import Journal
from cscore.experiments.runs import SEED, Run, RunKind, hardware, versions, write_run
from cscore.experiments.trainer import Plan
from cscore.experiments.workers import Runner
from cscore.files import DESKTOP_FILES, locked, replacing
from cscore.fingerprints import stamp
from cscore.models.card import Credit
from cscore.models.folder import save_model
from cscore.models.kind import Epoch
from cscore.models.table import kind_named
from cscore.tasks.table import TASKS
from pipeline import layout
from pipeline.grid import Cell
from pipeline.params import Params


def train_cell(
    params: Params,
    cell: Cell,
    experiment: Callable[[Corpus[Any], Plan], Tested],
    *facts: object,
    trained_on: CorpusInfo | None = None,
) -> None:
    """Run an experiment on the cell's corpus, and write its model, predictions and curves.

    `facts` must hold any other data that it reads. `trained_on` is the corpus that the model learns
    from, if that is another.
    """
    setup, whole = params.setups[cell], read_corpus(layout.identified(cell.corpus))
    task, info = TASKS[whole.info.task], trained_on or whole.info
    folds = len(whole.positions[: setup.folds])
    left_out = seen_ids(whole, folds, setup.inputs())
    corpus, started = without_held_out(whole, left_out), time.perf_counter()
    limit = setup.limit if (setup.limit or 0) < len(corpus.tested(folds)) else None
    corpus = corpus.limited(limit)
    folds = len(corpus.folds(folds)) if limit else folds
    kind: RunKind = "entailment" if task.record is Pair else "benchmark"
    own = kind_named(setup.settings.kind)
    timed = all(kind_named(model.kind).timed for model in setup.settings.needed_to_predict)
    with running(params, cell, corpus.checksum(), corpus.positions, *facts) as runner:
        if own.collect:
            wanted = [replace(fold, dev=fold.dev[:limit]) for fold in corpus.folds(folds)]
            done = collected(own.collect(task, setup.settings, whole.folds(), wanted))
        else:
            plan = Plan(
                task, setup.settings, params.seed, runner, corpus.items, limit, params.device
            )
            done = experiment(corpus, plan)
        run = Run(
            kind="selftrain" if setup.recipe else kind,
            corpus=cell.corpus,
            model=cell.model,
            folds=folds,
            settings=(done.model or setup).settings.model_dump(),
            seed=params.seed,
            seeds=1 + sum(name.startswith(SEED) for name in done.predictions),
            seconds=round(time.perf_counter() - started, 1),
            hardware=hardware(done.model.device if done.model else "unknown"),
            versions=versions(),
            training=done.training if timed else None,
            details=done.details,
            left_out=left_out,
            limit=limit,
            outside=bool(own.collect) or None,
            answers={name: dict(n) for name, n in done.answers.items() if n} or None,
        )
        _keep_model(params, cell, done.model, info)
        write_run(run, done.predictions, layout.predictions(cell.stage, cell.name))


def _keep_model(params: Params, cell: Cell, model: Any, info: CorpusInfo) -> None:
    folder = layout.model(cell.stage, cell.name)
    if model is None:
        folder.mkdir(parents=True, exist_ok=True)  # DVC wants each of a stage's outputs
        return
    pools = [params.grid.selftrain[cell.name].pool] if cell.stage == "selftrain" else []
    sources = {name: params.sources[name] for name in (info.name, *pools)}
    sources |= {name: CATALOGUE[name] for own in model.settings.trained for name in own.pools}
    corpora = [Credit(name, own.credit, own.licence) for name, own in sources.items()]
    save_model(model, folder, trained_on=info.name, sample=info.sample, corpora=corpora)


@contextmanager
def running(params: Params, cell: Cell, *facts: object) -> Iterator[Runner]:
    """Give the cell its journal, which is dropped once the block ends well, and keep its curves.
    `facts` must hold its data. A cell runs once at a time."""
    setup, home = params.setups[cell], layout.journal(cell.stage, cell.name)
    refusal = f"{cell.stage} {cell.name} is running already. Wait for it to end, or stop it."
    with locked(home, refusal):
        inputs = [*map(stamp, setup.inputs())]
        journal = Journal.open(home, setup.settings, setup, params.seed, inputs, *facts)
        curves = journal.folder / "curves"
        curves.mkdir(parents=True, exist_ok=True)
        with connected(params.ray, setup.inputs()) as cluster:
            yield Runner(journal, partial(_log, curves), cluster)
        with replacing(layout.curves(cell.stage, cell.name)) as draft:
            shutil.copytree(curves, draft, ignore=shutil.ignore_patterns(*DESKTOP_FILES))
        shutil.rmtree(home)


def _log(curves: Path, training: str, epoch: Epoch) -> None:
    """Add an epoch to the tables that `dvc plots` draws."""
    for name, value in (("loss", epoch.loss), ("dev", epoch.dev)):
        if value is not None:
            (path := curves / training / f"{name}.tsv").parent.mkdir(exist_ok=True)
            if epoch.number == 1:  # a resumed training reports its epochs again
                path.write_text(f"step\t{name}\n")
            with path.open("a") as table:
                table.write(f"{epoch.number}\t{value}\n")
