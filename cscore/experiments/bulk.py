"""Tagging a stream of any length with Ray Data, in the order in which it came."""

import pickle
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from cscore.data.records import Sentence
from cscore.experiments.cluster import Cluster, own_errors, packed, unpacked
from cscore.models.folder import open_model
from cscore.models.table import kind_named
from cscore.models.training import load_tagger

# The driver holds one wave at a time: this many chunks for each core of the cluster.
_CHUNKS_A_CORE = 4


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
