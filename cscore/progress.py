"""Progress on standard error: a live bar on a terminal, an occasional line in a log."""

import sys
from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from tqdm import tqdm

from cscore.errors import visible

T = TypeVar("T")


def bar(description: str, total: int | None, unit: str = "it") -> Any:
    """A bar to `update`. Worker processes, and work that ends within two seconds, show none."""
    return tqdm(
        desc=visible(description),
        total=total,
        unit=unit,
        delay=2,
        leave=False,
        mininterval=0.2 if sys.stderr.isatty() else 10,
    )


def track(items: Collection[T], description: str) -> Iterator[T]:
    with bar(description, len(items)) as progress:
        for item in items:
            yield item
            progress.update()


def say(message: str) -> None:
    print(visible(message), file=sys.stderr, flush=True)
