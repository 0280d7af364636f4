"""Tagging a stream of any length on several cores, in the order in which it came."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from threading import Thread
from typing import Any

from cscore.data.records import Sentence
from cscore.errors import collected_warnings, warn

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
