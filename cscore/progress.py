"""Progress on standard error: a live bar on a terminal, an occasional line in a log."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def track(items: Iterable[T], description: str, *, total: int | None = None) -> Iterable[T]:
    """Yield the items. Work that ends within two seconds shows nothing."""
    interval = 0.2 if sys.stderr.isatty() else 10
    bar: Iterable[T] = tqdm(items, description, total=total, delay=2, mininterval=interval)
    return bar


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
