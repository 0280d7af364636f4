"""`ready`: the students that come with cscore, and a user's corrections to them.

One network gives language ids, parts of speech and entities. It knows words and their spelling
features only by a hash, so its files hold no text.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_array, hstack

from cscore.data.records import LAYER_OF, Sentence
from cscore.errors import InputError
from cscore.files import read_json, write_json
from cscore.models.crf import word_features
from cscore.models.ensemble import Logits
from cscore.models.folder import open_model
from cscore.models.kind import Kind, ModelSettings, Training
from cscore.models.presets import PAIRS, SHIPPED
from cscore.models.ready.layers import Probabilities, fix_by_form, with_layers
from cscore.models.student.tagger import (
    SENTENCES_TOGETHER,
    Weights,
    by_sentence,
    hidden_states,
    in_a_row,
)
from cscore.models.tagger import LanguageIds, Needed, Tagged, Tagger, Words

FACT_BITS = 32
_WEIGHTS, _TAGS = "student.safetensors", "tags.json"
Hashes = NDArray[np.uint32]


class ReadySettings(ModelSettings):
    """`start` is a pair, or the folder of a ready model that was corrected before."""

    kind: Literal["ready"] = "ready"
    start: str = PAIRS[0]

    @property
    def folder(self) -> Path:
        return SHIPPED / self.start if self.start in PAIRS else Path(self.start)

    @property
    def inputs(self) -> list[str]:
        return [str(self.folder)]


@dataclass(frozen=True)
class Vocabulary:
    """`features` has the sorted hashes of spelling features, and `words` those of lower-case
    words. Each bit of a word's `facts` says something that a list knows: how common the word is
    in a language, which endings its stem takes, or that it may be a name."""

    features: Hashes
    words: Hashes
    facts: NDArray[np.uint32]

    def table(self, words: Sequence[str]) -> Any:
        """A sparse row for each word: its spelling features, and then its facts."""
        rows = [*map(word_features, words)]
        columns, known = find(self.features, (name for row in rows for name in row))
        values = np.array([value for row in rows for value in row.values()], np.float32)
        places = np.repeat(np.arange(len(rows)), [*map(len, rows)])
        cells = values[known], (places[known], columns[known])
        spelling = csr_array(cells, (len(rows), len(self.features)))
        entries, listed = find(self.words, map(str.lower, words))
        bits = (self.facts[entries] * listed)[:, None] >> np.arange(FACT_BITS) & 1
        return hstack([spelling, csr_array(2 * bits.astype(np.float32))], format="csr")


@dataclass(frozen=True)
class ReadyTagger(Tagger[ReadySettings]):
    """`annotate` gives all three layers, and the other methods that of `task`. The columns of
    the network's output are `tags`, layer after layer. A user's corrections add a row of
    `weights["corrections"]` to the output at each of the `corrected` words."""

    tags: dict[str, list[str]]
    vocabulary: Vocabulary = field(repr=False)
    weights: Weights = field(repr=False)
    corrected: Hashes = field(repr=False)

    @classmethod
    def read(cls, folder: Path, task: Any, settings: ReadySettings) -> "ReadyTagger":
        stored = load_file(folder / _WEIGHTS)
        vocabulary = Vocabulary(*map(stored.pop, ("features", "words", "facts")))
        corrected = stored.pop("corrected")
        weights = {name: values.astype(np.float32) for name, values in stored.items()}
        weights["embedding"] *= weights.pop("embedding_steps")
        return cls(task, settings, read_json(folder / _TAGS), vocabulary, weights, corrected)

    def write(self, folder: Path) -> None:
        """The embedding is stored in 8 bits, with a step size for each row."""
        embedding = self.weights["embedding"]
        steps = (np.abs(embedding).max(axis=1, keepdims=True) / 127).clip(min=1e-4)
        steps = steps.astype(np.float16)
        stored: dict[str, Any] = {n: w.astype(np.float16) for n, w in self.weights.items()}
        stored |= {"embedding": (embedding / steps).round().astype(np.int8)}
        stored |= {"embedding_steps": steps, "corrected": self.corrected}
        save_file(stored | vars(self.vocabulary), folder / _WEIGHTS)
        write_json(folder / _TAGS, self.tags)

    def states_and_logits(self, sentences: Words) -> tuple[Logits, Logits]:
        """The network's last layer and its output, with a row for each word."""
        words, row = in_a_row(sentences)
        composed = [unicodedata.normalize("NFC", word) for word in words]
        states = hidden_states(self.vocabulary.table(composed), row, self.weights)
        logits = states @ self.weights["output"] + self.weights["prior"]
        if len(self.corrected):
            entries, known = find(self.corrected, map(str.lower, words))
            logits += (self.weights["corrections"][entries] * known[:, None])[row[row >= 0]]
        return states, logits

    def columns(self, task: str) -> slice:
        before = list(self.tags)[: list(self.tags).index(task)]
        start = sum(len(self.tags[earlier]) for earlier in before)
        return slice(start, start + len(self.tags[task]))

    def is_corrected(self, task: str, word: str) -> bool:
        if not len(self.corrected):
            return False
        [entry], [known] = find(self.corrected, [word.lower()])
        return bool(known and self.weights["corrections"][entry, self.columns(task)].any())

    def probabilities(self, sentences: Words) -> Probabilities:
        starts = range(0, len(sentences) or 1, SENTENCES_TOGETHER)
        parts = (sentences[start : start + SENTENCES_TOGETHER] for start in starts)
        logits = np.concatenate([self.states_and_logits(part)[1] for part in parts])
        probabilities = {}
        for task in self.tags:
            scores = logits[:, self.columns(task)]
            scores = np.exp(scores - scores.max(axis=1, keepdims=True))
            probabilities[task] = scores / scores.sum(axis=1, keepdims=True)
        fix_by_form(sentences, self.tags, probabilities)
        return probabilities

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        words = [sentence.tokens for sentence in sentences]
        self._check(words, None)
        return with_layers(
            sentences, self.tags, self.probabilities(words), confidence, self.is_corrected
        )

    def predict(self, items: Sequence[Sentence]) -> list[Sentence]:
        return super().annotate(items)

    def decode(
        self, sentences: Words, languages: LanguageIds | None, needed: Needed
    ) -> list[Tagged]:
        probabilities, tags = self.probabilities(sentences), self.tags[self.task]
        blank = [Sentence("", tuple(words)) for words in sentences]
        tagged = with_layers(
            blank, self.tags, probabilities, confidence=False, is_corrected=self.is_corrected
        )
        tables = by_sentence(probabilities[self.task].tolist(), sentences)
        return [
            Tagged([*sentence.labels(self.task)], [dict(zip(tags, p, strict=True)) for p in table])
            for sentence, table in zip(tagged, tables, strict=True)
        ]


def hashed(texts: Iterable[str]) -> Hashes:
    return np.array([crc32(text.encode(errors="replace")) for text in texts], np.uint32)


def find(known: Hashes, texts: Iterable[str]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Each text's place among the sorted hashes, and whether it is really there."""
    wanted = hashed(texts)
    places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
    return places, known[places] == wanted


def fit(training: Training, settings: ReadySettings) -> ReadyTagger:
    from cscore.models.ready.corrections import corrected

    manifest = open_model(settings.folder)
    if manifest.settings.get("kind") != "ready":
        raise InputError(
            f"{settings.start}: is no ready model. Set start to {' or '.join(PAIRS)}, or to a "
            "folder that was trained from one of them."
        )
    model = ReadyTagger.read(settings.folder, training.task.name, settings)
    return corrected(replace(model, scripts=frozenset(manifest.scripts or ())), training.train)


KIND: Kind[Any] = Kind(
    ReadySettings,
    tuple(LAYER_OF),
    fit,
    lambda folder, task, settings, _device: ReadyTagger.read(folder, task, settings),
    one_core=True,
)
