"""The student as it tags: a small convolutional network in NumPy.

Shapes: w places in a row of sentences, v different words, f features, h hidden units, t tags.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_array

from cscore.files import read_json, write_json
from cscore.models.crf import word_features
from cscore.models.ensemble import Logits, ScoringTagger
from cscore.models.student.settings import StudentSettings
from cscore.models.tagger import LanguageIds, Words

_WEIGHTS, _NAMES = "student.safetensors", "student.json"
_SENTENCES_TOGETHER = 256
EPSILON = 1e-5


@dataclass(frozen=True)
class Student(ScoringTagger[StudentSettings]):
    """`weights` has `embedding` (f, h), `convolutions` (layers, 3h, h) with `biases` (layers, h),
    and `output` (h, t) with `prior` (t)."""

    tags: list[str]
    features: list[str] = field(repr=False)
    weights: dict[str, NDArray[np.float32]] = field(repr=False)

    @classmethod
    def read(cls, folder: Path, task: Any, settings: StudentSettings) -> "Student":
        weights = {name: x.astype(np.float32) for name, x in load_file(folder / _WEIGHTS).items()}
        names = read_json(folder / _NAMES)
        return cls(task, settings, names["tags"], names["features"], weights)

    def write(self, folder: Path) -> None:
        save_file({n: x.astype(np.float16) for n, x in self.weights.items()}, folder / _WEIGHTS)
        write_json(folder / _NAMES, {"tags": self.tags, "features": self.features})

    @property
    def labels(self) -> list[str]:
        return self.tags

    def word_logits(self, sentences: Words, given: LanguageIds | None) -> list[Logits]:
        starts = range(0, len(sentences), _SENTENCES_TOGETHER)
        return [x for i in starts for x in self._logits(sentences[i : i + _SENTENCES_TOGETHER])]

    def _logits(self, sentences: Words) -> list[Logits]:
        words, row = in_a_row(sentences)
        weights, real = self.weights, (row >= 0)[:, None]
        vectors = feature_table(words, self._numbers) @ weights["embedding"]
        vectors -= vectors.mean(axis=1, keepdims=True)
        vectors /= np.sqrt(np.square(vectors).mean(axis=1, keepdims=True) + EPSILON)
        states = vectors[row] * real
        for matrix, bias in zip(weights["convolutions"], weights["biases"], strict=True):
            windows = np.hstack([states[:-2], states[1:-1], states[2:]])
            states[1:-1] += np.maximum(windows @ matrix + bias, 0) * real[1:-1]
        logits = states @ weights["output"] + weights["prior"]
        starts = accumulate((len(own) + 1 for own in sentences), initial=1)
        return [logits[i : i + len(own)] for own, i in zip(sentences, starts, strict=False)]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.features)}


def in_a_row(sentences: Words) -> tuple[list[str], NDArray[np.int64]]:
    """The different words, and the sentences as numbers of those, shape (w). A gap of -1 stands
    before and after each sentence. Its state is always zero, so nothing crosses it."""
    words = [*dict.fromkeys(chain.from_iterable(sentences))] or [""]
    number = {word: i for i, word in enumerate(words)}.__getitem__
    rows = chain.from_iterable((*map(number, own), -1) for own in sentences)
    return words, np.fromiter(chain([-1], rows), np.int64)


def feature_table(words: Sequence[str], numbers: Mapping[str, int]) -> Any:
    """Shape (v, f): the value of each of a word's own features of `crf`."""
    rows = [*map(word_features, words)]
    columns = np.array([numbers.get(name, -1) for row in rows for name in row])
    values = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32)
    places, known = np.repeat(np.arange(len(rows)), [*map(len, rows)]), columns >= 0
    return csr_array((values[known], (places[known], columns[known])), (len(rows), len(numbers)))
