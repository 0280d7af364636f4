"""Near duplicates: two sentences that share 60% of the shorter one's case-folded word 5-grams."""

from collections.abc import Sequence

import numpy as np
import regex
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cscore.corpus.records import Sentence

GRAM = 5
SHARE = 0.6
_WORD = regex.compile(r"\w+")


def duplicate_groups(sentences: Sequence[Sentence]) -> list[int]:
    """A group number for each sentence. Near duplicates, and chains of them, share one."""
    grams = _gram_matrix(sentences)
    _, groups = connected_components(_matches(grams, grams), directed=False)
    return [int(group) for group in groups]


def without_duplicates(sentences: Sequence[Sentence], *, of: Sequence[Sentence]) -> list[Sentence]:
    """The sentences that are no near duplicate of any in `of`."""
    grams = _gram_matrix([*sentences, *of])
    matched = _matches(grams[: len(sentences)], grams[len(sentences) :]).sum(axis=1)
    return [sentence for sentence, count in zip(sentences, matched, strict=True) if not count]


def _grams(sentence: Sentence) -> set[tuple[str, ...]]:
    # Words are found again, because corpora differ on whether `@`, `#` and `'` are tokens.
    words = _WORD.findall(" ".join(sentence.tokens).casefold()) or sentence.tokens
    return {tuple(words[i : i + GRAM]) for i in range(max(1, len(words) - GRAM + 1))}


def _gram_matrix(sentences: Sequence[Sentence]) -> sparse.csr_array:
    numbers: dict[tuple[str, ...], int] = {}
    rows, columns = [], []
    for row, sentence in enumerate(sentences):
        for gram in _grams(sentence):
            rows.append(row)
            columns.append(numbers.setdefault(gram, len(numbers)))
    ones = np.ones(len(rows), dtype=np.int32)
    return sparse.csr_array((ones, (rows, columns)), shape=(len(sentences), len(numbers)))


def _matches(left: sparse.csr_array, right: sparse.csr_array) -> sparse.coo_array:
    shared = (left @ right.T).tocoo()
    shorter = np.minimum(left.sum(axis=1)[shared.row], right.sum(axis=1)[shared.col])
    near = shared.data / shorter >= SHARE
    return sparse.coo_array((shared.data[near], (shared.row[near], shared.col[near])), shared.shape)
