"""An encoder as a classifier: a text's logits are the mean of its words'."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax, softmax

from cscore.models.classifier import Classifier
from cscore.models.encoder.settings import EncoderSettings
from cscore.models.encoder.word_scores import EncoderModel
from cscore.models.linear import LinearModel
from cscore.models.tagger import Words


@dataclass(frozen=True)
class EncoderClassifier(EncoderModel, Classifier[EncoderSettings]):
    """With `lexical`, a linear model's log-probabilities are averaged in."""

    linear: LinearModel | None

    def write(self, folder: Path) -> None:
        super().write(folder)
        if self.linear:
            self.linear.write(folder)

    def probabilities(self, sentences: Words) -> tuple[list[str], NDArray[np.float64]]:
        means = [rows.sum(axis=0) / max(len(rows), 1) for rows in self.logits(sentences)]
        scores, weight = log_softmax(means, axis=1), self.settings.lexical
        if self.linear:
            scores = scores + weight * np.log(self.linear.probabilities(sentences)[1])
        return self.network.labels, softmax(scores / (1 + weight), axis=1)
