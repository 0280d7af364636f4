"""`student`'s tagger: a small convolutional network in NumPy.

Shapes: w places in a row of sentences, v different words, f features, h hidden units, t tags.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field, SerializeAsAny
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_array

from cscore.catalogue.entries import CATALOGUE
from cscore.files import read_json, write_json
from cscore.models.crf import word_features
from cscore.models.ensemble import Logits, ScoringTagger
from cscore.models.kind import ModelSettings
from cscore.models.presets import NestingSettings
from cscore.models.tagger import Words

_WEIGHTS, _NAMES = "student.safetensors", "student.json"
SENTENCES_TOGETHER = 256
EPSILON = 1e-5
Weights = dict[str, NDArray[np.float32]]
_Names = Annotated[
    list[Annotated[str, Field(min_length=1)]],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]


class StudentSettings(NestingSettings):
    """docs/models.md describes each setting."""

    nests, by_default = "teacher", "best"

    kind: Literal["student"] = "student"
    teacher: SerializeAsAny[ModelSettings]
    pool: _Names = Field(min_length=1)
    pool_columns: str | None = None
    sentences: int | None = Field(default=None, ge=1)
    confidence: float = Field(default=0, ge=0, lt=1)
    epochs: int | None = Field(default=None, ge=1)

    @property
    def needed_to_predict(self) -> list[ModelSettings]:
        return [self]

    @property
    def pools(self) -> list[str]:
        return [name for name in self.pool if name in CATALOGUE]

    @property
    def user_files(self) -> dict[str, str]:
        return {f"pool.{i}": name for i, name in enumerate(self.pool) if name not in CATALOGUE}


@dataclass(frozen=True)
class Student(ScoringTagger[StudentSettings]):
    """`weights` has `embedding` (f, h), `convolutions` (layers, 3h, h) with `biases` (layers, h),
    and `output` (h, t) with `prior` (t)."""

    tags: list[str]
    features: list[str] = field(repr=False)
    weights: Weights = field(repr=False)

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

    def logits(self, sentences: Words) -> list[Logits]:
        starts = range(0, len(sentences), SENTENCES_TOGETHER)
        return [x for i in starts for x in self._of_batch(sentences[i : i + SENTENCES_TOGETHER])]

    def _of_batch(self, sentences: Words) -> list[Logits]:
        words, row = in_a_row(sentences)
        states = hidden_states(feature_table(words, self._numbers), row, self.weights)
        return by_sentence(states @ self.weights["output"] + self.weights["prior"], sentences)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.features)}


def in_a_row(sentences: Words) -> tuple[list[str], NDArray[np.int64]]:
    """The different words, and the sentences as numbers of those, shape (w). A gap of -1 stands
    before and after each sentence. Its state is always zero, so nothing crosses it."""
    words = [*dict.fromkeys(chain.from_iterable(sentences))] or [""]
    number = {word: i for i, word in enumerate(words)}.__getitem__
    rows = chain.from_iterable((*map(number, sentence), -1) for sentence in sentences)
    return words, np.fromiter(chain([-1], rows), np.int64)


def hidden_states(table: Any, row: NDArray[np.int64], weights: Weights) -> Logits:
    """Each word of `row` in its context, without the gaps. `table` has the words' features."""
    real = (row >= 0)[:, None]
    vectors = table @ weights["embedding"]
    vectors -= vectors.mean(axis=1, keepdims=True)
    vectors /= np.sqrt(np.square(vectors).mean(axis=1, keepdims=True) + EPSILON)
    states: Logits = vectors[row] * real
    for matrix, bias in zip(weights["convolutions"], weights["biases"], strict=True):
        windows = np.hstack([states[:-2], states[1:-1], states[2:]])
        states[1:-1] += np.maximum(windows @ matrix + bias, 0) * real[1:-1]
    return states[row >= 0]


def by_sentence(values: Any, sentences: Words) -> list[Any]:
    """Cut a list or an array that has a value for each word of all the sentences."""
    edges = accumulate(map(len, sentences), initial=0)
    return [values[start:end] for start, end in pairwise(edges)]


def feature_table(words: Sequence[str], numbers: Mapping[str, int]) -> Any:
    """Shape (v, f): the value of each of a word's spelling features."""
    rows = [*map(word_features, words)]
    columns = np.array([numbers.get(name, -1) for row in rows for name in row])
    values = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32)
    places, known = np.repeat(np.arange(len(rows)), [*map(len, rows)]), columns >= 0
    return csr_array((values[known], (places[known], columns[known])), (len(rows), len(numbers)))
