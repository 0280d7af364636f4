"""Tagging a stream of any length in its order, on several cores or on a Ray cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cscore.data.records import Sentence
from cscore.experiments.cluster import RETRIES, Cluster, Files, packed, plain_errors, unpacked
from cscore.models.folder import open_model
from cscore.models.table import on_one_core
from cscore.models.training import load_tagger, stored_settings
from cscore.models.user_code import with_user_code

# A short input is done before workers would have started. More workers would wait for the one
# process that reads and writes, and each holds a copy of the model.
CHUNKS_WITHOUT_WORKERS, MOST_WORKERS = 4, 4
# The driver reads this many chunks ahead for each core of the cluster.
_CHUNKS_A_CORE = 2
Chunk = list[Sentence]


def annotated_by_workers(
    annotate: Callable[[Chunk], Chunk], chunks: Iterable[Chunk]
) -> Iterator[Chunk]:
    """Tag the chunks in worker processes, with a model that uses one core. Only a few chunks are
    read ahead."""
    remaining = iter(chunks)
    yield from map(annotate, islice(remaining, CHUNKS_WITHOUT_WORKERS))
    if (first := next(remaining, None)) is None:
        return
    from cscore.experiments.processes import parallel_map

    with parallel_map(annotate, chain([first], remaining), MOST_WORKERS) as tagged:
        yield from tagged


def annotated_on(
    cluster: Cluster, folder: Path, chunks: Iterable[Chunk], device: str, confidence: bool
) -> Iterator[Chunk]:
    import ray

    settings = stored_settings(folder, open_model(folder))
    needs: Any = cluster.needs(one_core=on_one_core(settings.needed_to_predict))
    loader = ray.put(with_user_code(partial(_load_packed, packed(folder), device)))

    def tag_chunk(chunk: Chunk) -> Any:
        return _loaded(loader).annotate(chunk, given_ids=True, confidence=confidence)

    if needs["num_gpus"]:
        references = _sent_to_gpus(tag_chunk, chunks, needs)
    else:
        task: Any = ray.remote(max_retries=RETRIES, **needs)(tag_chunk)
        references = map(task.remote, chunks)
    with plain_errors():
        pending = deque(islice(references, _CHUNKS_A_CORE * int(ray.cluster_resources()["CPU"])))
        while pending:
            yield ray.get(pending.popleft())
            pending.extend(islice(references, 1))


def _sent_to_gpus(
    tag: Callable[[Chunk], Chunk], chunks: Iterable[Chunk], needs: Any
) -> Iterator[Any]:
    """Each chunk goes to an actor that is free, so none waits for a GPU that another job has."""
    import ray

    tagger: Any = ray.remote(max_restarts=-1, max_task_retries=RETRIES, **needs)(_GpuTagger)
    actors = [tagger.remote(tag) for _ in range(int(ray.cluster_resources()["GPU"]))]
    last_calls = {actor.ready.remote(): actor for actor in actors}
    for chunk in chunks:
        [finished], _ = ray.wait(list(last_calls))
        actor = last_calls.pop(finished)
        reference = actor.tag.remote(chunk)
        last_calls[reference] = actor
        yield reference


class _GpuTagger:
    """An actor keeps its GPU until its process ends. A task's worker gives the GPU back to Ray
    with the model still on it."""

    def __init__(self, tag: Callable[[Chunk], Chunk]) -> None:
        self._tag = tag

    def ready(self) -> None:
        """Returns once the actor has its GPU."""

    def tag(self, chunk: Chunk) -> Chunk:
        return self._tag(chunk)


@lru_cache(maxsize=1)
def _loaded(loader: Any) -> Any:
    import ray

    return ray.get(loader)()


def _load_packed(files: Files, device: str) -> Any:
    with unpacked(files) as folder:
        return load_tagger(folder, device=device)
