"""Any encoder as a tagger: a word's tag is read from its first piece. It imports no torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import regex
from scipy.special import log_softmax, softmax

from cscore.data.records import TagTask
from cscore.data.seen import Seen
from cscore.errors import warn
from cscore.models.encoder.crfs import Crfs
from cscore.models.encoder.decoding import Scores, bio_paths
from cscore.models.encoder.settings import EncoderSettings
from cscore.models.neural.batching import even_batches
from cscore.models.neural.windows import NO_LANGUAGE, Splitter, Window, windows_of
from cscore.models.tagger import Languages, Words, check_words
from cscore.progress import track

_DEVANAGARI = regex.compile(r"\p{Devanagari}")


class Scorer(Protocol):
    """A network on torch or on ONNX Runtime. Its `languages` are numbered from 1."""

    @property
    def splitter(self) -> Splitter: ...

    @property
    def labels(self) -> list[str]: ...

    @property
    def languages(self) -> list[str]: ...

    @property
    def device(self) -> str: ...

    def logits(self, windows: Sequence[Window], languages: list[list[int]] | None) -> Scores:
        """For each tagged word of each window."""

    def write(self, folder: Path) -> None: ...


@dataclass(frozen=True)
class Text:
    """Sentences, ready to be tagged many times. `prior` is the CRF's share of the scores."""

    windows: list[Window]
    languages: list[list[int]] | None
    prior: list[Scores]


@dataclass(frozen=True)
class EncoderTagger:
    task: TagTask
    settings: EncoderSettings
    network: Scorer
    crfs: Crfs
    seen: Seen

    @property
    def device(self) -> str:
        return self.network.device

    def write(self, folder: Path) -> None:
        self.network.write(folder)
        self.crfs.write(folder)
        self.seen.write(folder)

    def tag(self, sentences: Words, languages: Languages | None = None) -> list[list[str]]:
        check_words(sentences, languages)
        return self.decoded(self.scores(self.text(sentences, languages)))

    def confidence(
        self, sentences: Words, tags: Words, languages: Languages | None = None
    ) -> list[list[float]]:
        """With a CRF, from the weighted geometric mean of the two: their product is too sure."""
        place = {label: number for number, label in enumerate(self.network.labels)}
        scores, share = self.scores(self.text(sentences, languages)), 1 + self.crfs.weight
        return [
            [float(softmax(row / share)[place[tag]]) for row, tag in zip(rows, own, strict=True)]
            for rows, own in zip(scores, tags, strict=True)
        ]

    def text(self, sentences: Words, given: Languages | None) -> Text:
        languages = self.crfs.languages(sentences, given)
        return Text(
            self.windows(sentences),
            self.numbered(languages) if languages else None,
            self.crfs.prior(sentences, self.network.labels),
        )

    def numbered(self, languages: Sequence[Sequence[str]]) -> list[list[int]]:
        number_of = {code: number for number, code in enumerate(self.network.languages, start=1)}
        return [[number_of.get(code, NO_LANGUAGE) for code in row] for row in languages]

    def windows(self, sentences: Words) -> list[Window]:
        kul, kal = self.network.splitter.pieces(["कुल", "कल"])
        if kul == kal and any(_DEVANAGARI.search(word) for words in sentences for word in words):
            warn(
                f"The tokenizer of {self.settings.source} loses Devanagari vowel signs, so the "
                "model cannot tell कुल from कल. Use a cased multilingual encoder."
            )
        return windows_of(sentences, self.network.splitter)

    def scores(self, text: Text) -> list[Scores]:
        """For each sentence, shape (words, labels)."""
        scores = [prior.copy() for prior in text.prior]
        units = 1024 if self.device == "cpu" else 16_384
        for batch in track(even_batches([len(w.units) for w in text.windows], units), "tagging"):
            chosen = [text.windows[i] for i in batch]
            rows, start = log_softmax(self.network.logits(chosen, text.languages), axis=1), 0
            for window in chosen:
                own, start = rows[start : start + len(window.words)], start + len(window.words)
                scores[window.sentence][window.words.start : window.words.stop] += own
        return scores

    def decoded(self, scores: list[Scores]) -> list[list[str]]:
        labels = self.network.labels
        if self.settings.constrained and self.task == "ner":
            paths = bio_paths(scores, labels)
        else:
            paths = [np.argmax(rows, axis=1).tolist() for rows in scores]
        return [[labels[number] for number in path] for path in paths]
