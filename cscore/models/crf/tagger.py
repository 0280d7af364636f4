"""A linear-chain CRF on word and character features: the fast tagger."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pycrfsuite
from numpy.typing import NDArray
from pydantic import Field

from cscore.data.records import LAYER_OF, Sentence, TagTask
from cscore.errors import InputError, some
from cscore.models.crf.features import sentence_features
from cscore.models.kind import ModelSettings
from cscore.models.tagger import Languages, Tagger, Words
from cscore.progress import bar, track

_FILE = "model.crfsuite"
# A CRF's work grows with the square of its labels. Fine tag sets have up to about 100.
MAX_CRF_LABELS = 150
Features = list[dict[str, float]]


class _Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
    """Turns CRFsuite's log into a progress bar."""

    bar: Any

    def message(self, message: str) -> None:
        if message.startswith(("***** Iteration", "***** Epoch")):
            self.bar.update()


class CrfSettings(ModelSettings):
    kind: Literal["crf"] = "crf"
    c1: float = Field(default=0.05, ge=0)
    c2: float = Field(default=0.1, ge=0)
    iterations: int = Field(default=50, ge=1, le=100_000)

    def optimiser(self) -> tuple[str, dict[str, float]]:
        """L-BFGS draws no random numbers, so there is no seed."""
        return "lbfgs", {"c1": self.c1, "c2": self.c2}


@dataclass(frozen=True)
class CrfTagger(Tagger[CrfSettings]):
    weights: bytes = field(repr=False)

    @classmethod
    def train(cls, train: Sequence[Sentence], task: Any, settings: CrfSettings) -> "CrfTagger":
        rows = (sentence_features(sentence.tokens) for sentence in train)
        return cls(task, settings, trained_weights(train, rows, task, settings))

    @classmethod
    def read(cls, folder: Path, task: TagTask, settings: CrfSettings) -> "CrfTagger":
        return cls(task, settings, (folder / _FILE).read_bytes())

    def write(self, folder: Path) -> None:
        (folder / _FILE).write_bytes(self.weights)

    def features(self, sentences: Words) -> Iterator[Features]:
        return map(sentence_features, track(sentences, "tagging"))

    def tag(self, sentences: Words, languages: Languages | None = None) -> list[list[str]]:
        self.check(sentences, languages)
        # A CRFsuite tagger keeps state between calls, so threads cannot share one.
        decoder = pycrfsuite.Tagger()
        with decoder.open_inmemory(self.weights):
            return [decoder.tag(rows) for rows in self.features(sentences)]

    def tag_with_confidence(
        self, sentences: Words, languages: Languages | None = None
    ) -> tuple[list[list[str]], list[list[float]]]:
        self.check(sentences, languages)
        decoder, tags, chances = pycrfsuite.Tagger(), [], []
        with decoder.open_inmemory(self.weights):
            for rows in self.features(sentences):
                tags.append(decoder.tag(rows))
                chances.append([*map(decoder.marginal, tags[-1], range(len(rows)))])
        return tags, chances

    def confidence(
        self, sentences: Words, tags: Words, languages: Languages | None = None
    ) -> list[list[float]]:
        labels = sorted({tag for row in tags for tag in row})
        tables = zip(self.marginals(sentences, labels), tags, strict=True)
        return [[float(t[i, labels.index(tag)]) for i, tag in enumerate(own)] for t, own in tables]

    def marginals(self, sentences: Words, labels: Sequence[str]) -> list[NDArray[np.float64]]:
        """For each sentence, the probability of each label at each word: (words, labels)."""
        decoder, tables = pycrfsuite.Tagger(), []
        with decoder.open_inmemory(self.weights):
            known = set(decoder.labels())
            for rows in self.features(sentences):
                decoder.set(rows)
                places = product(range(len(rows)), labels)
                cells = [decoder.marginal(tag, i) if tag in known else 0.0 for i, tag in places]
                tables.append(np.reshape(cells, (len(rows), len(labels))))
        return tables


def trained_weights(
    train: Sequence[Sentence], rows: Iterable[Features], task: Any, settings: CrfSettings
) -> bytes:
    """Train a CRF on each sentence's features."""
    labels = {label for sentence in train for label in sentence.labels(task)}
    if len(labels) > MAX_CRF_LABELS:
        raise InputError(
            f"The data has {len(labels):,} different {LAYER_OF[task]} labels, such as "
            f"{some(sorted(labels))}; a CRF's limit is {MAX_CRF_LABELS}. Check the order of "
            "the columns, or train an encoder that holds no CRF, such as xlmr."
        )
    algorithm, params = settings.optimiser()
    trainer = _Trainer(algorithm)
    trainer.set_params(
        params | {"max_iterations": settings.iterations, "feature.possible_transitions": True}
    )
    for sentence, features in zip(train, rows, strict=True):
        for part in _stretches(sentence.loss_weights):
            trainer.append(features[part], sentence.labels(task)[part])
    with bar("crf", settings.iterations) as trainer.bar:
        return _train_through_a_file(trainer)


def _train_through_a_file(trainer: _Trainer) -> bytes:
    """CRFsuite gives its model only as a file, and reports no failure to open or write that."""
    parent = tempfile.gettempdir()
    if not parent.isascii():
        # On Windows, CRFsuite's fopen reads a UTF-8 path in the ANSI code page, and the temporary
        # folder has the user's name in it. Any user may make a folder in C:\ProgramData.
        parent = os.environ.get("PROGRAMDATA", parent)
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        path = Path(folder) / _FILE
        trainer.train(os.fsencode(path))
        if not path.exists():
            raise InputError(
                f"{parent}: CRFsuite cannot make a file here. Set TMPDIR to a folder with a "
                "short ASCII path."
            )
        weights = path.read_bytes()
    # The header states the size that the file should have.
    if not weights or int.from_bytes(weights[4:8], "little") != len(weights):
        raise InputError(f"{parent}: has no room for the model. Free some space.")
    return weights


def _stretches(weights: Sequence[int] | None) -> Iterator[slice]:
    """CRFsuite weighs no token, so it gets each stretch of a sentence as often as that counts.
    A repeat starts a word earlier, if that word counts at all, so the transition is learnt too."""
    if weights is None:
        yield slice(None)
        return
    for level in range(max(weights, default=0)):
        start = 0
        for counted, run in groupby(weight > level for weight in weights):
            end = start + len([*run])
            if counted:
                yield slice(start - bool(start and weights[start - 1]), end)
            start = end
