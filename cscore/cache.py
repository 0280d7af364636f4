"""Costly results that are kept under data/cache/: a cached folder, and a cached map.

Both follow one rule. A cache is called `NAME-DIGEST`, where the digest is that of its key, and the
key holds all that shapes the content: the data, the settings, the `model_key` of any pretrained
model, and the `module_digest` of the code. A cache is never updated: a change gives another name.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

from cscore.files import replacing, workspace_root
from cscore.fingerprints import digest, stamp
from cscore.progress import track

Input = TypeVar("Input")
Output = TypeVar("Output")


def cache_folder() -> Path:
    return workspace_root() / "data" / "cache"


def model_key(source: str, revision: str | None) -> object:
    """A value that changes whenever a pretrained model does, on the Hub or in a folder."""
    return source, stamp(source), revision


def cached_folder(name: str, key: object, build: Callable[[Path], None]) -> Path:
    """The folder for this key. If it does not exist yet, `build` fills it."""
    folder = _path(name, key)
    if not folder.exists():
        with replacing(folder) as draft:
            draft.mkdir()
            build(draft)
    return folder


class MapCache(Generic[Output]):
    """An SQLite file of outputs, as `dump` writes them. Of the inputs it holds only digests, so
    no text. Threads and processes may share it."""

    def __init__(
        self,
        name: str,
        key: object,
        dump: Callable[[Output], str | bytes] = json.dumps,
        load: Callable[[Any], Output] = json.loads,
    ) -> None:
        self.path = _path(name, key).with_suffix(".sqlite")
        self._dump, self._load = dump, load

    def get(self, inputs: Iterable[object]) -> list[Output | None]:
        """Each input's output, or None if it has none yet."""
        if not self.path.exists():
            return [None for _ in inputs]
        query = "select output from outputs where input = ?"
        with self._opened() as database:
            rows = (database.execute(query, [digest(item)]).fetchone() for item in inputs)
            return [self._load(row[0]) if row else None for row in rows]

    def put(self, inputs: Iterable[object], outputs: Iterable[Output]) -> None:
        rows = zip(map(digest, inputs), map(self._dump, outputs), strict=True)
        with self._opened() as database:
            database.executemany("insert or replace into outputs values (?, ?)", rows)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
            database.execute("create table if not exists outputs (input primary key, output)")
            yield database


def cached_map(
    inputs: Sequence[Input],
    function: Callable[[list[Input]], list[Output]],
    cache: MapCache[Output] | None,
    *,
    label: str,
    batch_size: int,
) -> dict[Input, Output]:
    """Each distinct input's output. `function` gets those that the cache lacks, in order and in
    batches. Each batch is saved at once, so a stopped run loses little."""
    distinct = list(dict.fromkeys(inputs))
    found = zip(distinct, cache.get(distinct), strict=True) if cache else ()
    outputs = {item: output for item, output in found if output is not None}
    missing = [item for item in distinct if item not in outputs]
    for start in track(range(0, len(missing), batch_size), label):
        batch = missing[start : start + batch_size]
        computed = function(batch)
        outputs.update(zip(batch, computed, strict=True))
        if cache:
            cache.put(batch, computed)
    return outputs


def _path(name: str, key: object) -> Path:
    return cache_folder() / f"{name}-{digest(key)}"
