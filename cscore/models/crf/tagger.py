"""A linear-chain CRF on word and character features: the fast tagger."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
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
from cscore.models.tagger import Languages, Tagger, Words, check_words
from cscore.progress import bar, track

_FILE = "model.crfsuite"
# A CRF's work grows with the square of its labels. Fine tag sets have up to about 100.
MAX_CRF_LABELS = 150


class _Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
    """Turns CRFsuite's log into a progress bar."""

    bar: Any

    def message(self, message: str) -> None:
        if message.startswith("***** Iteration"):
            self.bar.update()


class CrfSettings(ModelSettings):
    kind: Literal["crf"] = "crf"
    c1: float = Field(default=0.05, ge=0)
    c2: float = Field(default=0.1, ge=0)
    iterations: int = Field(default=50, ge=1, le=100_000)


@dataclass(frozen=True)
class CrfTagger(Tagger[CrfSettings]):
    weights: bytes = field(repr=False)

    @classmethod
    def train(cls, train: Sequence[Sentence], task: Any, settings: CrfSettings) -> "CrfTagger":
        """Train a CRF. L-BFGS draws no random numbers, so there is no seed."""
        labels = {label for sentence in train for label in sentence.labels(task)}
        if len(labels) > MAX_CRF_LABELS:
            raise InputError(
                f"The data has {len(labels):,} different {LAYER_OF[task]} labels, such as "
                f"{some(sorted(labels))}; a CRF's limit is {MAX_CRF_LABELS}. Check the order of "
                "the columns, or train an encoder that holds no CRF, such as xlmr."
            )
        trainer = _Trainer("lbfgs")
        trainer.set_params(
            {
                "c1": settings.c1,
                "c2": settings.c2,
                "max_iterations": settings.iterations,
                "feature.possible_transitions": True,
            }
        )
        for sentence in train:
            trainer.append(sentence_features(sentence.tokens), sentence.labels(task))
        with (
            tempfile.TemporaryDirectory() as folder,
            bar("crf", settings.iterations) as trainer.bar,
        ):
            path = Path(folder) / _FILE
            trainer.train(str(path))
            weights = path.read_bytes() if path.exists() else b""
        # CRFsuite ignores a failed write. Its header states the size that the file should have.
        if not weights or int.from_bytes(weights[4:8], "little") != len(weights):
            raise InputError(f"{Path(folder).parent}: has no room for the model. Free some space.")
        return cls(task, settings, weights)

    @classmethod
    def read(cls, folder: Path, task: TagTask, settings: CrfSettings) -> "CrfTagger":
        return cls(task, settings, (folder / _FILE).read_bytes())

    def write(self, folder: Path) -> None:
        (folder / _FILE).write_bytes(self.weights)

    def tag(self, sentences: Words, languages: Languages | None = None) -> list[list[str]]:
        check_words(sentences, languages)
        # A CRFsuite tagger keeps state between calls, so threads cannot share one.
        decoder = pycrfsuite.Tagger()
        with decoder.open_inmemory(self.weights):
            return [decoder.tag(sentence_features(w)) for w in track(sentences, "tagging")]

    def tag_with_confidence(
        self, sentences: Words, languages: Languages | None = None
    ) -> tuple[list[list[str]], list[list[float]]]:
        check_words(sentences, languages)
        decoder, tags, chances = pycrfsuite.Tagger(), [], []
        with decoder.open_inmemory(self.weights):
            for words in track(sentences, "tagging"):
                tags.append(decoder.tag(sentence_features(words)))
                chances.append([*map(decoder.marginal, tags[-1], range(len(words)))])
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
            for words in sentences:
                decoder.set(sentence_features(words))
                cells = [decoder.marginal(tag, i) for i in range(len(words)) for tag in labels]
                tables.append(np.reshape(cells, (len(words), len(labels))))
        return tables
