"""What the stages share: how one starts, and how a training stage leaves its outputs."""

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cscore.data.prepared import Corpus, CorpusInfo
from cscore.data.records import Sentence, Verdict
from cscore.data.seen import seen_ids, without_held_out
from cscore.errors import plain_messages
from cscore.models.folder import Storable, save_model
from cscore.results.runs import Kind, Run, hardware, versions, write_run
from pipeline import layout
from pipeline.grid import Cell
from pipeline.params import Params, load_params


def run(stage: Callable[..., None]) -> None:
    """Call a stage with the validated params and its command-line arguments."""
    with plain_messages():
        stage(load_params(), *sys.argv[1:])


def unseen(corpus: Corpus[Any], folds: int, *settings: object) -> tuple[Corpus[Any], list[str]]:
    """The corpus without the held-out items that these models' sources saw, and their ids."""
    sources = [source for own in settings if (source := getattr(own, "source", None))]
    ids = seen_ids(corpus, folds, sources)
    return without_held_out(corpus, ids), ids


def write_outputs(
    params: Params,
    cell: Cell,
    kind: Kind,
    trained_on: CorpusInfo,
    model: Storable,
    predictions: Mapping[str, Sequence[Sentence | Verdict]],
    *,
    folds: int,
    started: float,
    seeds: int = 1,
    device: str = "cpu",
    training: dict[str, Any] | None = None,
    details: dict[str, Any] | None = None,
    left_out: Sequence[str] = (),
) -> None:
    record = Run(
        kind=kind,
        corpus=cell.corpus,
        model=cell.model,
        folds=folds,
        settings=model.settings.model_dump(),
        seed=params.seed,
        seeds=seeds,
        seconds=round(time.perf_counter() - started, 1),
        hardware=hardware(device),
        versions=versions(),
        training=training,
        details=details or {},
        left_out=list(left_out),
    )
    folder = layout.model(cell.stage, cell.name)
    save_model(model, folder, trained_on=trained_on.name, sample=trained_on.sample)
    write_run(record, predictions, layout.predictions(cell.stage, cell.name))
