"""Folds that keep each group (near duplicates, or one premise's pairs) on one side."""

import hashlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from cscore.errors import InputError

FOLD_SEED = 13
DEV_SHARE = 0.1
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Fold(Generic[T]):
    train: list[T]
    dev: list[T]
    test: list[T]


def part_name(fold: int, part: str) -> str:
    """The stem of a file that holds a fold's part, or predictions for it. Folds count from 1."""
    return f"fold{fold}-{part}"


def make_folds(groups: Sequence[Hashable], count: int) -> list[Fold[int]]:
    """Positions in `count` folds of about equal size, given each item's group."""
    members = _shuffled_groups(groups, salt="test")
    if len(members) <= count:
        raise InputError(f"{len(members)} distinct items cannot fill {count} folds. Add data.")
    tests: list[list[int]] = [[] for _ in range(count)]
    for group in members:
        min(tests, key=len).extend(group)
    folds = []
    for number, test in enumerate(tests):
        rest = sorted(set(range(len(groups))).difference(test))
        train, dev = cut_dev(rest, [groups[i] for i in rest], salt=f"dev{number}")
        folds.append(Fold(train, dev, sorted(test)))
    return folds


def cut_dev(
    items: Sequence[T], groups: Sequence[Hashable], *, salt: str = "dev"
) -> tuple[list[T], list[T]]:
    """Split items into train and dev. Dev gets up to a tenth, in whole groups, and may be empty."""
    dev: set[int] = set()
    for group in _shuffled_groups(groups, salt):
        if len(dev) + len(group) <= DEV_SHARE * len(items):
            dev.update(group)
    return [item for i, item in enumerate(items) if i not in dev], [items[i] for i in sorted(dev)]


def _shuffled_groups(groups: Sequence[Hashable], salt: str) -> list[list[int]]:
    members: dict[Hashable, list[int]] = {}
    for position, group in enumerate(groups):
        members.setdefault(group, []).append(position)
    # A hash gives the same order under every version of Python and NumPy.
    return sorted(
        members.values(),
        key=lambda group: hashlib.sha256(f"{FOLD_SEED}/{salt}/{group[0]}".encode()).digest(),
    )
