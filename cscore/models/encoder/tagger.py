"""An encoder as a tagger."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import log_softmax, softmax

from cscore.data.records import Sentence
from cscore.models.encoder.crfs import Crfs
from cscore.models.encoder.decoding import Scores, bio_paths
from cscore.models.encoder.settings import EncoderSettings
from cscore.models.encoder.word_scores import EncoderModel
from cscore.models.kind import GIVEN_IDS
from cscore.models.tagger import Languages, Tagger, Words


@dataclass(frozen=True)
class EncoderTagger(EncoderModel, Tagger[EncoderSettings]):
    crfs: Crfs

    def write(self, folder: Path) -> None:
        super().write(folder)
        self.crfs.write(folder)

    def tag(self, sentences: Words, languages: Languages | None = None) -> list[list[str]]:
        return self._decoded(self._scores(sentences, languages))

    def confidence(
        self, sentences: Words, tags: Words, languages: Languages | None = None
    ) -> list[list[float]]:
        return self._chances(self._scores(sentences, languages), tags)

    def tag_with_confidence(
        self, sentences: Words, languages: Languages | None = None
    ) -> tuple[list[list[str]], list[list[float]]]:
        tags = self._decoded(scores := self._scores(sentences, languages))
        return tags, self._chances(scores, tags)

    def probes(self, test: Sequence[Sentence]) -> dict[str, list[Sentence]]:
        return {GIVEN_IDS: self.annotate(test, given_ids=True)} if self.crfs.identifier else {}

    def _scores(self, sentences: Words, given: Languages | None) -> list[Scores]:
        """The log-probabilities of encoder and CRF together: for each sentence, (words, labels)."""
        self.check(sentences, given)
        languages = self.crfs.languages(sentences, given)
        logits = self.logits(sentences, self.numbered(languages) if languages else None)
        priors = self.crfs.prior(sentences, self.network.labels)
        return [log_softmax(own, axis=1) + p for own, p in zip(logits, priors, strict=True)]

    def _decoded(self, scores: list[Scores]) -> list[list[str]]:
        labels = self.network.labels
        if self.settings.constrained and self.task == "ner":
            paths = bio_paths(scores, labels)
        else:
            paths = [np.argmax(rows, axis=1).tolist() for rows in scores]
        return [[labels[number] for number in path] for path in paths]

    def _chances(self, scores: list[Scores], tags: Words) -> list[list[float]]:
        """With a CRF, from the weighted geometric mean of the two: their product is too sure."""
        place = {label: number for number, label in enumerate(self.network.labels)}
        return [
            softmax(rows / (1 + self.crfs.weight), axis=1)[
                range(len(own)), [*map(place.get, own)]
            ].tolist()
            for rows, own in zip(scores, tags, strict=True)
        ]
