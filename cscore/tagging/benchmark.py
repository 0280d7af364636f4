"""A tagger trained and tested on each fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed

from cscore.corpus.records import Sentence, TagTask
from cscore.corpus.splits import Fold
from cscore.progress import say
from cscore.tagging.models import fit_tagger, uses_dev
from cscore.tagging.settings import CrfSettings, TaggerSettings
from cscore.tagging.tagger import Tagger, annotate

T = TypeVar("T")


@dataclass(frozen=True)
class Benchmark:
    """`model` is the first fold's; `predictions` are all folds' test sentences, in order."""

    model: Tagger
    predictions: list[Sentence]


def benchmark(
    folds: Sequence[Fold[Sentence]], task: TagTask, settings: TaggerSettings, *, seed: int
) -> Benchmark:
    models, parts = zip(
        *over_folds(partial(_one_fold, task, settings, seed), folds, settings), strict=True
    )
    return Benchmark(models[0], [sentence for part in parts for sentence in part])


def over_folds(
    job: Callable[[int, Fold[Sentence]], T],
    folds: Sequence[Fold[Sentence]],
    settings: TaggerSettings,
) -> list[T]:
    """Run a job on each numbered fold. CRFsuite uses one core, so its folds run side by side."""
    jobs = min(len(folds), cpu_count()) if isinstance(settings, CrfSettings) else 1
    say(f"{len(folds)} fold(s) to run")
    outcomes = []
    work = (delayed(job)(number, fold) for number, fold in enumerate(folds))
    for outcome in Parallel(jobs, return_as="generator")(work):
        outcomes.append(outcome)
        say(f"fold {len(outcomes)}/{len(folds)} done")
    return outcomes


def _one_fold(
    task: TagTask, settings: TaggerSettings, seed: int, number: int, fold: Fold[Sentence]
) -> tuple[Tagger | None, list[Sentence]]:
    train, dev = (fold.train, fold.dev) if uses_dev(settings) else (fold.train + fold.dev, [])
    model = fit_tagger(train, dev, task, settings, seed=seed)
    return model if number == 0 else None, annotate(model, fold.test)
