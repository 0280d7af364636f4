"""Tagging a stream of any length on several cores, in the order in which it came."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from cscore.data.records import Sentence

# A short input is done before workers would have started. More workers would wait for the one
# process that reads and writes, and each holds a copy of the model.
CHUNKS_WITHOUT_WORKERS, MOST_WORKERS = 4, 4


def annotated_by_workers(
    annotate: Callable[[list[Sentence]], list[Sentence]], chunks: Iterable[list[Sentence]]
) -> Iterator[list[Sentence]]:
    """For a model that uses one core. Only a few chunks are read ahead."""
    remaining = iter(chunks)
    yield from map(annotate, islice(remaining, CHUNKS_WITHOUT_WORKERS))
    if (first := next(remaining, None)) is None:
        return
    from cscore.experiments.processes import parallel_map

    with parallel_map(annotate, chain([first], remaining), MOST_WORKERS) as tagged:
        yield from tagged
