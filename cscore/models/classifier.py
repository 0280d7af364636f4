"""Models that give a whole text one label."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cscore.data.records import Sentence
from cscore.models.kind import S
from cscore.models.tagger import SentenceModel, Words


class Classifier(SentenceModel[S]):
    @abstractmethod
    def probabilities(self, sentences: Words) -> tuple[list[str], NDArray[np.float64]]:
        """The labels in sorted order, and each one's probability: (sentences, labels)."""

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        if not sentences:
            return []
        labels, table = self.probabilities([sentence.tokens for sentence in sentences])
        rows = zip(sentences, table.argmax(axis=1), table.max(axis=1).tolist(), strict=True)
        return [s.with_class(labels[best], round(chance, 4)) for s, best, chance in rows]
