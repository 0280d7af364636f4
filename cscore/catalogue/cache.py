"""What is costly to derive and can always be derived again, under data/cache/."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from cscore.catalogue.download import Downloads
from cscore.files import replacing
from cscore.fingerprints import digest
from cscore.progress import track

Q = TypeVar("Q")
A = TypeVar("A")


def cache_folder() -> Path:
    return Downloads.of_workspace().cache.parent / "cache"


def cached(name: str, key: object, build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills. `key` must hold all that shapes its content."""
    folder = cache_folder() / f"{name}-{digest(key)}"
    if not folder.exists():
        with replacing(folder) as draft:
            draft.mkdir()
            build(draft)
    return folder


def answered_once(
    questions: Sequence[Q],
    answer: Callable[[list[Q]], list[A]],
    *,
    model: object,
    cache: Path | None,
    label: str,
    saved_every: int,
    dump: Callable[[A], str | bytes] = json.dumps,
    load: Callable[[Any], A] = json.loads,
) -> dict[Q, A]:
    """`answer` gets, in order, the questions that `cache` lacks for this `model`.

    The cache holds digests of the questions, and what `dump` makes of the answers.
    """
    if cache:
        cache.parent.mkdir(parents=True, exist_ok=True)
    keys = {question: digest(model, question) for question in questions}
    with closing(sqlite3.connect(cache or ":memory:", timeout=60)) as store:
        store.execute("create table if not exists scores (key primary key, value)")

        def stored(question: Q) -> list[tuple[str | bytes]]:
            return list(store.execute("select value from scores where key = ?", [keys[question]]))

        new = [question for question in keys if not stored(question)]
        for start in track(range(0, len(new), saved_every), label):
            part = new[start : start + saved_every]
            rows = zip(map(keys.get, part), map(dump, answer(part)), strict=True)
            with store:
                store.executemany("insert or replace into scores values (?, ?)", rows)
        return {question: load(stored(question)[0][0]) for question in keys}
