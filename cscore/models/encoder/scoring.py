"""A tagger whose network scores each word, and on whose tags a CRF may vote."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.special import softmax

from cscore.models.encoder.crfs import Crfs
from cscore.models.encoder.decoding import Scores, bio_paths
from cscore.models.kind import S
from cscore.models.tagger import Chances, Languages, Tagger, Words

_LIKELY = 0.005


@dataclass(frozen=True)
class ScoringTagger(Tagger[S]):
    crfs: Crfs = field(default=Crfs(0, None, None), kw_only=True)

    @property
    @abstractmethod
    def labels(self) -> list[str]: ...

    @property
    def constrained(self) -> bool:
        """Whether entities must be a valid BIO sequence."""
        return True

    @abstractmethod
    def word_logits(self, sentences: Words, given: Languages | None) -> list[Scores]:
        """For each sentence, shape (words, labels)."""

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

    def tag_with_chances(self, sentences: Words) -> tuple[list[list[str]], list[Chances]]:
        tags, labels = self._decoded(scores := self._scores(sentences, None)), self.labels

        def likely(tag: str, row: list[float]) -> dict[str, float]:
            return {
                own: p for own, p in zip(labels, row, strict=True) if p >= _LIKELY or own == tag
            }

        tables = zip(tags, map(self._probabilities, scores), strict=True)
        return tags, [[*map(likely, own, table.tolist())] for own, table in tables]

    def _scores(self, sentences: Words, given: Languages | None) -> list[Scores]:
        """The log-probabilities of network and CRF together, but for a constant at each word."""
        self.check(sentences, given)
        logits, priors = self.word_logits(sentences, given), self.crfs.prior(sentences, self.labels)
        return [own + p for own, p in zip(logits, priors, strict=True)]

    def _decoded(self, scores: list[Scores]) -> list[list[str]]:
        labels = self.labels
        if self.constrained and self.task == "ner":
            paths = bio_paths(scores, labels)
        else:
            paths = [np.argmax(rows, axis=1).tolist() for rows in scores]
        return [[labels[number] for number in path] for path in paths]

    def _chances(self, scores: list[Scores], tags: Words) -> list[list[float]]:
        place = {label: number for number, label in enumerate(self.labels)}
        return [
            self._probabilities(rows)[range(len(own)), [*map(place.get, own)]].tolist()
            for rows, own in zip(scores, tags, strict=True)
        ]

    def _probabilities(self, scores: Scores) -> Any:
        """With a CRF, the weighted geometric mean of the two: their product is too sure."""
        return softmax(scores / (1 + self.crfs.weight), axis=1)
