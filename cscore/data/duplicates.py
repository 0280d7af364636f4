"""Finding near duplicates, and keeping those of held-out items out of training data.

Two sentences are near duplicates if they share 60% of the shorter one's case-folded word 5-grams.
A stock phrase, such as a footer, stands in many longer sentences and is a duplicate of none.

A sentence's duplicates must hold one of its rarest 40% of grams, so only those are looked up.
Where many sentences share even such a gram, each is compared with the first few alone. That keeps
the work linear, and can miss a pair only if both its sentences come later than those.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar
from unicodedata import normalize

import numpy as np
import regex
import scipy  # it loads its parts when they are used, which keeps commands quick to start
from numpy.typing import NDArray

from cscore.data.records import Pair, Sentence
from cscore.data.splits import Fold
from cscore.errors import InputError
from cscore.progress import say

GRAM = 5
SHARE = 0.6
# A stock phrase stands in more longer sentences than this, and in more than this share of all.
STOCK_COUNT, STOCK_SHARE = 10, 0.01
_COMPARED_PER_GRAM = 20
_ROWS_AT_ONCE = 5000
_GRAMS_AT_ONCE = 4_000_000
_WORD = regex.compile(r"\w+")
T = TypeVar("T")


def duplicate_groups(sentences: Sequence[Sentence]) -> list[int]:
    """A group number for each sentence. Near duplicates, and chains of them, share one."""
    grams, row_of = _gram_matrix(sentences)
    groups = np.arange(grams.shape[0])
    for left, right in _matches(_rarest(grams), grams, grams):
        edges = (np.ones(len(left)), (groups[left], groups[right]))
        links = scipy.sparse.coo_array(edges, shape=(len(groups), len(groups)))
        groups = scipy.sparse.csgraph.connected_components(links, directed=False)[1][groups]
    return [int(group) for group in groups[row_of]]


def _has_duplicate(sentences: Sequence[Sentence], *, among: Sequence[Sentence]) -> list[bool]:
    grams, row_of = _gram_matrix([*sentences, *among])
    rare = _rarest(grams)
    rows, position = np.unique(row_of[: len(sentences)], return_inverse=True)
    other_rows = np.unique(row_of[len(sentences) :])
    found = np.isin(rows, other_rows)
    for matching, _ in _matches(rare[rows], grams[rows], grams[other_rows]):
        found[matching] = True
    for _, matching in _matches(rare[other_rows], grams[other_rows], grams[rows]):
        found[matching] = True
    return [bool(flag) for flag in found[position]]


def without_duplicates(items: Sequence[T], *, of: Sequence[T]) -> list[T]:
    """The items that repeat none in `of`."""
    return [item for item, flag in zip(items, repeated(items, among=of), strict=True) if not flag]


def _gram_matrix(sentences: Sequence[Sentence]) -> tuple[scipy.sparse.csr_array, NDArray[np.int64]]:
    """A sparse matrix of 5-grams with a row for each distinct sentence, and each sentence's row."""
    rows: dict[int, int] = {}
    numbers: dict[int, int] = {}
    row_of, columns, ends = [], list[int](), [0]
    for sentence in sentences:
        # Words are found again, because corpora differ on whether `@`, `#` and `'` are tokens.
        words = tuple(_WORD.findall(" ".join(sentence.tokens).casefold()) or sentence.tokens)
        row_of.append(rows.setdefault(hash(words), len(rows)))
        if len(rows) == len(ends):
            grams = [*zip(*(words[i:] for i in range(GRAM)), strict=False)] or [words]
            columns += {numbers.setdefault(hash(gram), len(numbers)) for gram in grams}
            ends.append(len(columns))
    ones = np.ones(len(columns), dtype=np.int32)
    matrix = scipy.sparse.csr_array((ones, columns, ends), shape=(len(rows), len(numbers)))
    return matrix, np.array(row_of, dtype=np.int64)


def _rarest(grams: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
    cells, sizes = grams.tocoo(), np.diff(grams.indptr)
    order = np.lexsort((cells.col, np.bincount(cells.col)[cells.col], cells.row))
    rank = np.arange(grams.nnz) - grams.indptr[cells.row]
    return _subset(cells, order[rank <= ((1 - SHARE) * sizes + 1e-9)[cells.row]])


def _first_rows(grams: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
    by_gram = grams.tocsc()
    cells = by_gram.tocoo()
    return _subset(cells, np.arange(cells.nnz) - by_gram.indptr[cells.col] < _COMPARED_PER_GRAM)


def _subset(cells: scipy.sparse.coo_array, kept: NDArray[np.generic]) -> scipy.sparse.csr_array:
    return scipy.sparse.csr_array(
        (cells.data[kept], (cells.row[kept], cells.col[kept])), cells.shape
    )


def _matches(
    keys: scipy.sparse.csr_array, left: scipy.sparse.csr_array, right: scipy.sparse.csr_array
) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64]]]:
    """Pairs of near-duplicate rows. Only rows of `right` that hold one of `keys` are compared."""
    first_keys, first_right = _first_rows(keys), _first_rows(right).T.tocsr()
    all_right = right.T.tocsr()
    left_size, right_size = np.diff(left.indptr), np.diff(right.indptr)
    many = max(STOCK_COUNT, STOCK_SHARE * right.shape[0])
    for start in range(0, left.shape[0], _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        pairs = (keys[rows] @ first_right + first_keys[rows] @ all_right).tocoo()
        left_rows, right_rows = pairs.row + start, pairs.col
        work = int((left_size[left_rows] + right_size[right_rows]).sum(dtype=np.int64))
        parts = np.array_split(np.arange(pairs.nnz), work // _GRAMS_AT_ONCE + 1)
        shared = np.concatenate(
            [left[left_rows[part]].multiply(right[right_rows[part]]).sum(axis=1) for part in parts]
        )
        repeated, fills = (
            shared / size >= SHARE for size in (left_size[left_rows], right_size[right_rows])
        )
        inside = repeated & ~fills
        stock = np.bincount(pairs.row, inside)[pairs.row] > many
        near = repeated & fills | inside & ~stock
        yield left_rows[near], right_rows[near]


def repeated(items: Sequence[Any], *, among: Sequence[Any]) -> list[bool]:
    """For each sentence, whether `among` has a near duplicate; for a pair, the same two texts."""
    if not (items and among):
        return [False] * len(items)
    if not isinstance(items[0], Pair):
        return _has_duplicate(items, among=among)
    known = set(map(_texts, among))
    return [_texts(pair) in known for pair in items]


def cleared(train: Sequence[T], *, of: Sequence[T]) -> list[T]:
    """Like `without_duplicates`, but refuse to leave no training data."""
    kept = without_duplicates(train, of=of)
    if train and not kept:
        raise InputError(
            "every training item is also in the held-out data, so none is left to learn "
            "from. Hold out other text."
        )
    return kept


def apart_from_dev(train: Sequence[T], dev: Sequence[T]) -> list[T]:
    """Like `cleared`, and report how many items were removed."""
    kept = cleared(train, of=dev)
    if len(kept) < len(train):
        say(
            f"{sum(repeated(dev, among=train)):,} of {len(dev):,} dev items also stand in the "
            f"training data, which is cleared of {len(train) - len(kept):,} such items."
        )
    return kept


def cleared_fold(fold: Fold[int], items: Sequence[Any]) -> tuple[Fold[int], dict[str, int]]:
    """Remove repeats of test items from dev, and repeats of either from train. Also count them."""
    train, dev, test = ([items[i] for i in part] for part in (fold.train, fold.dev, fold.test))
    kept = set(map(id, cleared(train, of=dev + test)))
    clean = Fold(
        [i for i in fold.train if id(items[i]) in kept],
        [i for i, flag in zip(fold.dev, repeated(dev, among=test), strict=True) if not flag],
        fold.test,
    )
    return clean, {
        "test_items_repeated": sum(repeated(test, among=train + dev)),
        "cleared_from_train": len(train) - len(clean.train),
        "cleared_from_dev": len(dev) - len(clean.dev),
    }


def _texts(pair: Pair) -> tuple[str, ...]:
    texts = (normalize("NFKC", text).replace("##", " ") for text in (pair.premise, pair.hypothesis))
    return tuple(" ".join(text.casefold().split()) for text in texts)
