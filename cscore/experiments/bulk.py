"""Tagging a stream of any length on several cores or a cluster, in the order in which it came."""

import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from threading import Thread
from typing import Any

from cscore.data.records import Sentence
from cscore.errors import collected_warnings, warn
from cscore.experiments.cluster import Cluster, own_errors, packed, unpacked
from cscore.models.folder import open_model
from cscore.models.table import kind_named
from cscore.models.training import load_tagger

# The driver holds one wave at a time: this many chunks for each core of the cluster.
_CHUNKS_A_CORE = 4
# A short input is done before workers would have started. More workers would wait for the one
# process that reads and writes, and each holds a copy of the model.
CHUNKS_WITHOUT_WORKERS, MOST_WORKERS = 4, 4
Annotate = Callable[[list[Sentence]], list[Sentence]]
_annotate: Annotate  # a worker's


def annotated_by_workers(
    annotate: Annotate, chunks: Iterable[list[Sentence]]
) -> Iterator[list[Sentence]]:
    """For a model that uses one core. Only a few chunks are read ahead."""
    remaining = iter(chunks)
    yield from map(annotate, islice(remaining, CHUNKS_WITHOUT_WORKERS))
    if (first := next(remaining, None)) is None:
        return
    from joblib import cpu_count

    workers, spawn = min(cpu_count(), MOST_WORKERS), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, spawn, _start_worker, (annotate,)) as pool:
        pending = deque([pool.submit(_in_worker, first)])
        while pending:
            more = islice(remaining, 2 * workers - len(pending))
            pending.extend(pool.submit(_in_worker, chunk) for chunk in more)
            tagged, messages = pending.popleft().result()
            for message in messages:
                warn(message)
            yield tagged


def _start_worker(annotate: Annotate) -> None:
    """The parent answers Ctrl-C. A worker ends with it, even if it was killed."""
    global _annotate
    _annotate = annotate
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with(parent: Any) -> None:
        parent.join()
        os._exit(1)

    Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _in_worker(chunk: list[Sentence]) -> tuple[list[Sentence], list[str]]:
    with collected_warnings() as messages:
        tagged = _annotate(chunk)
    return tagged, messages


def annotated_on(
    cluster: Cluster, folder: Path, chunks: Iterable[list[Sentence]], device: str, confidence: bool
) -> Iterator[list[Sentence]]:
    import ray
    import ray.data

    needs: Any = cluster.needs(one_core=kind_named(open_model(folder).settings["kind"]).one_core)
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    tag, remaining = partial(_tagged, ray.put(packed(folder)), device, confidence), iter(chunks)
    size = _CHUNKS_A_CORE * int(ray.cluster_resources()["CPU"])
    while wave := [{"chunk": pickle.dumps(chunk)} for chunk in islice(remaining, size)]:
        rows = ray.data.from_items(wave, override_num_blocks=len(wave)).map(tag, **needs)
        with own_errors():
            yield from (pickle.loads(row["chunk"]) for row in rows.iter_rows())


def _tagged(model: Any, device: str, confidence: bool, row: dict[str, Any]) -> dict[str, Any]:
    chunk = pickle.loads(row["chunk"])
    tagged = _loaded(model, device).annotate(chunk, given_ids=True, confidence=confidence)
    return {"chunk": pickle.dumps(tagged)}


@lru_cache(maxsize=1)
def _loaded(model: Any, device: str) -> Any:
    import ray

    with unpacked(ray.get(model)) as folder:
        return load_tagger(folder, device=device)
