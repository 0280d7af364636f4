"""Tagging a stream of any length on a Ray cluster, in the order in which it came."""

import pickle
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from cscore.data.records import Sentence
from cscore.experiments.cluster import Cluster, own_errors, packed, unpacked
from cscore.models.folder import open_model
from cscore.models.table import on_one_core
from cscore.models.training import load_tagger, stored_settings

# The driver holds one wave at a time: this many chunks for each core of the cluster.
_CHUNKS_A_CORE = 4
Row = dict[str, Any]


def annotated_on(
    cluster: Cluster, folder: Path, chunks: Iterable[list[Sentence]], device: str, confidence: bool
) -> Iterator[list[Sentence]]:
    import ray
    import ray.data

    settings = stored_settings(folder, open_model(folder))
    options: Any = cluster.needs(one_core=on_one_core(settings.held))
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    tag: Any = partial(_tagged, ray.put(packed(folder)), device, confidence)
    resources, remaining = ray.cluster_resources(), iter(chunks)
    if options["num_gpus"]:
        pool = ray.data.ActorPoolStrategy(min_size=1, max_size=int(resources["GPU"]))
        tag, options = _GpuTagger, options | {"compute": pool, "fn_constructor_args": [tag]}
    size = _CHUNKS_A_CORE * int(resources["CPU"])
    while wave := [{"chunk": pickle.dumps(chunk)} for chunk in islice(remaining, size)]:
        rows = ray.data.from_items(wave, override_num_blocks=len(wave)).map(tag, **options)
        with own_errors():
            yield from (pickle.loads(row["chunk"]) for row in rows.iter_rows())


class _GpuTagger:
    """An actor keeps its GPU until its process ends. A task's worker gives the GPU back to Ray
    with the model still on it."""

    def __init__(self, tag: Any) -> None:
        self._tag = tag

    def __call__(self, row: Row) -> Any:
        return self._tag(row)


def _tagged(model: Any, device: str, confidence: bool, row: Row) -> Row:
    chunk = pickle.loads(row["chunk"])
    tagged = _loaded(model, device).annotate(chunk, given_ids=True, confidence=confidence)
    return {"chunk": pickle.dumps(tagged)}


@lru_cache(maxsize=1)
def _loaded(model: Any, device: str) -> Any:
    import ray

    with unpacked(ray.get(model)) as folder:
        return load_tagger(folder, device=device)
