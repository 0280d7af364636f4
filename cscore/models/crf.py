"""`crf`: a linear-chain CRF on word and character features. It is the fast tagger.

Stored models hold weights by feature name, so a change to what a name means needs a new
model format.
"""

import os
import re
import string
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pycrfsuite
from numpy.typing import NDArray
from pydantic import Field

from cscore.data.records import LAYER_OF, Sentence, TagTask
from cscore.errors import InputError, some
from cscore.models.kind import Kind, ModelSettings
from cscore.models.tagger import LanguageIds, Needed, Tagged, Tagger, Words
from cscore.progress import bar, track

_FILE = "model.crfsuite"
# A CRF's work grows with the square of its labels. Fine tag sets have up to about 100.
MAX_CRF_LABELS = 150
SentenceFeatures = list[dict[str, float]]
_REPEATS = re.compile(r"(.)\1+")
_VOWELS = re.compile(r"(?<=.)[aeiouyh]")
_LONGEST_WORD = 40
# In an ensemble, a CRF may make a tag unlikely, but never rule it out.
_LEAST_PROBABILITY = 1e-6
_EDGE = "<edge>"
# One of these as a sentence's first word names its source: see `by_source`. Every encoder has a
# piece for each sign, and `Seen` counts none as a word.
SOURCE_MARKS = [f"\N{INVISIBLE SEPARATOR}{sign}" for sign in string.punctuation]
# A larger value makes a feature cheaper to use under the regularisation that all share.
_STRONG, _PLAIN, _WEAK = 2.0, 1.0, 0.5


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

    def features(self, sentences: Words) -> Iterator[SentenceFeatures]:
        return map(sentence_features, track(sentences, "tagging"))

    def decode(
        self, sentences: Words, languages: LanguageIds | None, needed: Needed
    ) -> list[Tagged]:
        # A CRFsuite tagger keeps state between calls, so threads cannot share one.
        decoder, decoded = pycrfsuite.Tagger(), []
        with decoder.open_inmemory(self.weights):
            marginal = decoder.marginal
            labels = decoder.labels() if needed == "all" else []
            for rows in self.features(sentences):
                tags, probabilities = decoder.tag(rows), []
                if needed in ("chosen", "likely"):
                    probabilities = [{tag: marginal(tag, i)} for i, tag in enumerate(tags)]
                elif needed == "all":
                    probabilities = [{t: marginal(t, i) for t in labels} for i in range(len(tags))]
                decoded.append(Tagged(tags, probabilities))
        return decoded

    def marginals(self, sentences: Words, labels: Sequence[str]) -> list[NDArray[np.float64]]:
        """For each sentence, the probability of each label at each word: (words, labels)."""
        return [
            np.reshape([word.get(tag, 0.0) for word in words for tag in labels], (-1, len(labels)))
            for _, words in self.decode(sentences, None, "all")
        ]

    def log_probabilities(self, inputs: Words, labels: Sequence[str]) -> list[NDArray[np.float64]]:
        return [np.log(table + _LEAST_PROBABILITY) for table in self.marginals(inputs, labels)]


def trained_weights(
    train: Sequence[Sentence], rows: Iterable[SentenceFeatures], task: Any, settings: CrfSettings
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
    """CRFsuite cannot weigh tokens, so each stretch of a sentence is repeated as often as it
    counts. A repeat starts a word earlier, if that word counts, so the transition is learnt too."""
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


def split_source(sentence: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The mark of a sentence's source, which is empty if it has none, and its words."""
    if sentence and sentence[0] in SOURCE_MARKS:
        return sentence[0], sentence[1:]
    return "", sentence


def with_source_copies(features: dict[str, float], mark: str) -> dict[str, float]:
    """A source's copy of each feature learns what is peculiar to that source (Daumé III, 2007)."""
    if not mark:
        return features
    return features | {mark + name: value for name, value in features.items()}


def sentence_features(sentence: Sequence[str]) -> SentenceFeatures:
    mark, words = split_source(sentence)
    forms = [_EDGE, _EDGE, *map(_form, words), _EDGE, _EDGE]
    shapes = [_EDGE, *map(_shape, words), _EDGE]
    rows = [{mark: _STRONG}] if mark else []
    for i, word in enumerate(words):
        far_left, left, form, right, far_right = forms[i : i + 5]
        context = {
            f"-1={left}": _PLAIN,
            f"+1={right}": _PLAIN,
            f"-1shape={shapes[i]}": _PLAIN,
            f"+1shape={shapes[i + 2]}": _PLAIN,
            f"-2={far_left}": _WEAK,
            f"+2={far_right}": _WEAK,
            f"-1,0={left} {form}": _WEAK,
            f"0,+1={form} {right}": _WEAK,
        }
        rows.append(with_source_copies(word_features(word) | context, mark))
    return rows


@lru_cache(maxsize=20_000)
def word_features(word: str) -> dict[str, float]:
    """The features of a word's spelling, whatever its neighbours are."""
    form = _form(word)
    # Romanised Hindi has no fixed spelling: nahi, nahii and nhi share a skeleton.
    squeezed = _REPEATS.sub(r"\1", form)
    marked = f"^{form}$"
    return {
        f"word={form}": _STRONG,
        f"squeezed={squeezed}": _STRONG,
        f"skeleton={_VOWELS.sub('', squeezed)}": _STRONG,
        f"shape={_shape(word)}": _STRONG,
        "bias": _PLAIN,
        f"cased={word[:_LONGEST_WORD]}": _PLAIN,
        f"length={min(len(word), 10)}": _PLAIN,
        **{f"prefix={form[:n]}": _PLAIN for n in (1, 3, 4) if len(form) > n},
        **{f"suffix={form[-n:]}": _PLAIN for n in (1, 3, 4) if len(form) > n},
        **{
            f"gram={marked[i : i + n]}": _WEAK
            for n in (2, 3, 4)
            for i in range(len(marked) - n + 1)
        },
    }


@lru_cache(maxsize=100_000)
def _form(word: str) -> str:
    form = word[:_LONGEST_WORD].lower()
    return "http" if form.startswith(("http:", "https:", "www.", "pic.twitter")) else form


@lru_cache(maxsize=100_000)
def _shape(word: str) -> str:
    return _REPEATS.sub(r"\1", "".join(map(_kind_of, word[:_LONGEST_WORD])))[:5]


def _kind_of(character: str) -> str:
    if character.isdigit():
        return "9"
    if character.isalpha():
        return "A" if character.isupper() else "a" if character.islower() else "x"
    return character if character.isascii() else "x" if character < "\u2000" else "*"


KIND = Kind(
    CrfSettings,
    ("pos", "ner", "lid"),
    lambda training, settings: CrfTagger.train(training.train, training.task.name, settings),
    lambda folder, task, settings, _device: CrfTagger.read(folder, task, settings),
    one_core=True,
)
