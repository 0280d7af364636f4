"""Items that stand both in training data and in the data that a model is measured on."""

from collections.abc import Sequence
from typing import Any, TypeVar
from unicodedata import normalize

from cscore.data.duplicates import has_duplicate
from cscore.data.records import Pair
from cscore.data.splits import Fold
from cscore.errors import InputError
from cscore.progress import say

T = TypeVar("T")


def repeated(items: Sequence[Any], *, among: Sequence[Any]) -> list[bool]:
    """For each sentence, whether `among` has a near duplicate; for a pair, the same two texts."""
    if not (items and among):
        return [False] * len(items)
    if not isinstance(items[0], Pair):
        return has_duplicate(items, among=among)
    known = set(map(_texts, among))
    return [_texts(pair) in known for pair in items]


def cleared(train: Sequence[T], *, of: Sequence[T]) -> list[T]:
    """The training items that repeat none of the held-out ones."""
    kept = [item for item, flag in zip(train, repeated(train, among=of), strict=True) if not flag]
    if train and not kept:
        raise InputError(
            "every training item also stands in the held-out data, so none is left to learn "
            "from. Hold out other text."
        )
    return kept


def apart_from_dev(train: Sequence[T], dev: Sequence[T]) -> list[T]:
    """As `cleared`, and say how much it took out."""
    kept = cleared(train, of=dev)
    if len(kept) < len(train):
        say(
            f"{sum(repeated(dev, among=train)):,} of {len(dev):,} dev items also stand in the "
            f"training data, which is cleared of {len(train) - len(kept):,} such items."
        )
    return kept


def cleared_fold(fold: Fold[int], items: Sequence[Any]) -> tuple[Fold[int], dict[str, int]]:
    """Take what repeats a test item out of dev, and what repeats either out of train.

    Also count the test items that were repeated, and the items taken out.
    """
    train, dev, test = ([items[i] for i in part] for part in (fold.train, fold.dev, fold.test))
    kept = set(map(id, cleared(train, of=dev + test)))
    own = Fold(
        [i for i in fold.train if id(items[i]) in kept],
        [i for i, flag in zip(fold.dev, repeated(dev, among=test), strict=True) if not flag],
        fold.test,
    )
    return own, {
        "test_items_repeated": sum(repeated(test, among=train + dev)),
        "cleared_from_train": len(train) - len(own.train),
        "cleared_from_dev": len(dev) - len(own.dev),
    }


def _texts(pair: Pair) -> tuple[str, ...]:
    texts = (normalize("NFKC", text).replace("##", " ") for text in (pair.premise, pair.hypothesis))
    return tuple(" ".join(text.casefold().split()) for text in texts)
