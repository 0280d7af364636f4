"""Stages `benchmark`, `transfer`, `selftrain` and `entail`: train one run's models, and write its
first model, its predictions and its learning curves."""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cscore.catalogue.entries import CATALOGUE
from cscore.data.compatibility import languages_in_pool
from cscore.data.prepared import Corpus, read_corpus
from cscore.data.seen import seen_ids, without_held_out
from cscore.errors import InputError
from cscore.experiments.cluster import connected
from cscore.experiments.cross_validation import (
    cross_validate,
    fold_result,
    score_once,
    transfer_fold,
)
from cscore.experiments.folds import Experiment, FoldResult, open_journal, pooled
from cscore.experiments.runs import Run, RunKind, hardware, versions, write_run
from cscore.experiments.trial import self_training_trial
from cscore.files import DESKTOP_FILES, locked, replacing
from cscore.fingerprints import stamp
from cscore.models.card import Credit
from cscore.models.folder import save_model
from cscore.models.kind import Epoch
from cscore.models.table import kind_named
from cscore.models.training import load_model
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.run_requests import Request, SelfTrain, Transfer

_KINDS: dict[str, RunKind] = {"selftrain": "selftrain", "entail": "entailment"}
_TIMED_ITEMS = 50


def main(params: Params, section: str, name: str) -> None:
    if (key := (section, name)) not in params.runs:
        raise InputError(f"runs.{section} has no run {name}. Run stages through `dvc repro`.")
    request, asked = params.runs[key], params.experiments[key]
    corpora = {corpus: read_corpus(layout.prepared(corpus)) for corpus in request.corpora()}
    whole = corpora[request.corpus]
    folds = len(whole.positions[: asked.folds])
    left_out = seen_ids(whole, folds, asked.inputs())
    corpus, started = without_held_out(whole, left_out), time.perf_counter()
    limit = asked.limit if (asked.limit or 0) < len(corpus.tested(folds)) else None
    corpus = corpus.limited(limit)
    folds = len(corpus.folds(folds)) if limit else folds
    collect = kind_named(asked.settings.kind).collect
    checksums = [each.checksum() for each in corpora.values()]

    with running(params, key, checksums, corpus.positions) as experiment:
        experiment = replace(experiment, corpus=corpus.items, limit=limit)
        if collect:
            wanted = [replace(fold, dev=fold.dev[:limit]) for fold in corpus.folds(folds)]
            answers = collect(asked.task, asked.settings, whole.folds(), wanted)
            result = pooled([fold_result(n, fold) for n, fold in enumerate(answers, start=1)])
        elif isinstance(request, Transfer):
            result = _transfer(corpora[request.train], corpus, experiment)
        elif isinstance(request, SelfTrain):
            result = _self_train(corpus, corpora[request.pool], experiment, request, params)
        elif corpus.info.split == "folds" or asked.task.cuts_dev:
            result = cross_validate(corpus.folds(folds), experiment)
        else:
            result = score_once(corpus.folds(1)[0], experiment)
        seconds = round(time.perf_counter() - started, 1)
        _save(result.model, layout.model(*key), request, params)
        counts = {part: dict(counts) for part, counts in result.answers.items() if counts}
        run = Run(
            kind=_KINDS.get(section, "benchmark"),
            corpus=request.corpus,
            model=request.model,
            folds=folds,
            settings=(result.model or asked).settings.model_dump(),
            seed=asked.seed,
            seeds=asked.seeds,
            seconds=seconds,
            hardware=hardware(result.model.device if result.model else "unknown"),
            versions=versions(),
            training=_cost(result, experiment, layout.model(*key), corpus.tested(1)),
            details=result.details,
            left_out=left_out,
            limit=limit,
            outside=bool(collect) or None,
            answers=counts or None,
        )
        write_run(run, result.predictions, layout.predictions(*key))


def _cost(
    result: FoldResult, experiment: Experiment, folder: Path, test: Sequence[Any]
) -> dict[str, Any] | None:
    kinds = [kind_named(model.kind) for model in experiment.settings.needed_to_predict]
    if not result.cost or any(kind.remote for kind in kinds):
        return None
    if not any(kind.caches for kind in kinds):
        return result.cost
    stored, timed = load_model(folder, device=experiment.device), test[:_TIMED_ITEMS]
    stored.predict(test[-1:])  # loads any encoder
    started = time.perf_counter()
    stored.predict(timed)
    speed = sum(map(experiment.task.words, timed)) / (time.perf_counter() - started)
    return result.cost | {"tagging_words_per_second": round(speed)}


def _transfer(source: Corpus[Any], target: Corpus[Any], experiment: Experiment) -> FoldResult:
    fold = transfer_fold(source, target, experiment.folds)
    details = _identity(source) | {"cleared": len(source.items) - len(fold.train) - len(fold.dev)}
    return replace(cross_validate([fold], experiment), details=details)


def _self_train(
    corpus: Corpus[Any],
    pool: Corpus[Any],
    experiment: Experiment,
    request: SelfTrain,
    params: Params,
) -> FoldResult:
    folds, recipe = corpus.folds(experiment.folds), params.recipes[request.recipe]
    found = languages_in_pool(folds[0].train, pool.items)
    if lacking := [code for code in found if not found[code]]:
        raise InputError(
            f"The pool {request.pool} has next to none of the common {' or '.join(lacking)} "
            f"words of {request.corpus}. Name a pool that mixes {' and '.join(found)}, in the "
            "corpus's script."
        )
    result = self_training_trial(folds, pool.items, experiment, recipe, request, params.switch_rule)
    language_ids = (request.pool_part == "all" and pool.info.language_ids) or "predicted"
    details = {
        "recipe": request.recipe,
        "settings": recipe.model_dump(),
        "pool": _identity(pool) | {"part": request.pool_part, "language_ids": language_ids},
        "transductive": request.pool_part == "held_out",
        "labelled": request.labelled,
    }
    return replace(result, details=details | result.details)


def _identity(corpus: Corpus[Any]) -> dict[str, Any]:
    facts = corpus.info.model_dump(include={"name", "credit", "licence", "sample"})
    return facts | {"sha256": corpus.checksum()}


def _save(model: Any, folder: Path, request: Request, params: Params) -> None:
    if model is None:  # an outside system has none, but DVC wants each of a stage's outputs
        folder.mkdir(parents=True, exist_ok=True)
        return
    names = [request.train] if isinstance(request, Transfer) else request.corpora()
    sources = {name: params.sources[name] for name in names}
    sources |= {name: CATALOGUE[name] for part in model.settings.trained for name in part.pools}
    corpora = [Credit(name, source.credit, source.licence) for name, source in sources.items()]
    save_model(model, folder, trained_on=names[0], sample=sources[names[0]].sample, corpora=corpora)


@contextmanager
def running(params: Params, key: tuple[str, str], *data: object) -> Iterator[Experiment]:
    """Give a run's experiment a journal, curves and the cluster. `data` stands for what it reads.
    The journal is dropped once the block ends well."""
    request, experiment, home = params.runs[key], params.experiments[key], layout.journal(*key)
    with locked(home, f"{' '.join(key)} is running already. Wait for it to end, or stop it."):
        recipe = params.recipes[request.recipe] if isinstance(request, SelfTrain) else None
        asked = request, recipe, params.switch_rule, params.seed, experiment.models()
        protocol = experiment.folds, experiment.seeds, experiment.limit
        journal = open_journal(home, asked, protocol, [*map(stamp, experiment.inputs())], data)
        curves = journal / "curves"
        curves.mkdir(parents=True, exist_ok=True)
        with connected(params.ray, experiment.inputs()) as cluster:
            on_epoch = partial(_log_epoch, curves)
            yield replace(experiment, journal=journal, on_epoch=on_epoch, cluster=cluster)
        with replacing(layout.curves(*key)) as draft:
            shutil.copytree(curves, draft, ignore=shutil.ignore_patterns(*DESKTOP_FILES))
        shutil.rmtree(home)


def _log_epoch(curves: Path, training: str, epoch: Epoch) -> None:
    """Add an epoch to the tables that `dvc plots` draws."""
    for name, value in (("loss", epoch.loss), ("dev", epoch.dev)):
        if value is not None:
            (path := curves / training / f"{name}.tsv").parent.mkdir(exist_ok=True)
            if epoch.number == 1:  # a resumed training reports its epochs again
                path.write_text(f"step\t{name}\n")
            with path.open("a") as table:
                table.write(f"{epoch.number}\t{value}\n")


if __name__ == "__main__":
    stage.run(main)
