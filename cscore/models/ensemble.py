"""Combine a network's scores with the vote of a simpler model, and label text with them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from cscore.data.records import CLASSIFY, Sentence
from cscore.models.crf import CrfSettings, CrfTagger
from cscore.models.kind import S
from cscore.models.linear import LinearModel, LinearSettings
from cscore.models.tagger import (
    Classifier,
    LanguageIds,
    Needed,
    SentenceModel,
    Tagged,
    Tagger,
    Words,
)

# The last axis has the labels.
Logits = NDArray[np.float32]
# The least probability of a tag that is reported beside the chosen one.
_LIKELY = 0.005
# Large, but finite, so that a tag set with no B- for some type still gets a path.
_FORBIDDEN = -1e4


class Voter(Protocol):
    """A CRF, a linear classifier or an entailment regression."""

    def log_probabilities(self, inputs: Any, labels: Sequence[str]) -> Sequence[NDArray[Any]]:
        """An array for each input, with the labels on its last axis. It need not be normalised."""

    def write(self, folder: Path) -> None: ...


def trained_voter(train: Sequence[Sentence], task: Any) -> Voter:
    if task == CLASSIFY:
        return LinearModel.train(train, LinearSettings())
    return CrfTagger.train(train, task, CrfSettings())


@dataclass(frozen=True)
class Ensemble:
    """Adds a voter's weighted log-probabilities to a network's logits, if there is a voter."""

    voter: Voter | None = None
    weight: float = 0

    def scores(self, logits: list[Logits], inputs: Any, labels: Sequence[str]) -> list[Logits]:
        if self.voter is None:
            return logits
        votes = self.voter.log_probabilities(inputs, labels)
        return [
            network + (self.weight * vote).astype(network.dtype)
            for network, vote in zip(logits, votes, strict=True)
        ]

    def probabilities(self, scores: Logits) -> Any:
        """The weighted geometric mean of the two models. Their product would be overconfident."""
        return softmax(scores / (1 + self.weight), axis=-1)

    def write(self, folder: Path) -> None:
        if self.voter:
            self.voter.write(folder)


@dataclass(frozen=True)
class ScoringModel(SentenceModel[S]):
    """A model whose network scores every label at every word. A simpler model may vote too."""

    ensemble: Ensemble = field(default=Ensemble(), kw_only=True)

    @property
    @abstractmethod
    def labels(self) -> list[str]: ...

    @abstractmethod
    def logits(self, sentences: Words) -> list[Logits]:
        """The network's scores without the vote: for each sentence, shape (words, labels)."""


class ScoringClassifier(ScoringModel[S], Classifier[S]):
    """A text's logits are the mean of its words' logits."""

    def probabilities(self, sentences: Words) -> tuple[list[str], NDArray[np.float64]]:
        means = [rows.sum(axis=0) / max(len(rows), 1) for rows in self.logits(sentences)]
        scores = self.ensemble.scores(means, sentences, self.labels)
        return self.labels, self.ensemble.probabilities(np.array(scores))


class ScoringTagger(ScoringModel[S], Tagger[S]):
    @property
    def constrained(self) -> bool:
        """Whether entities must be a valid BIO sequence."""
        return True

    def word_logits(self, sentences: Words, given: LanguageIds | None) -> list[Logits]:
        """The logits that are decoded. A tagger may adjust them, or read the `given` ids."""
        return self.logits(sentences)

    def decode(
        self, sentences: Words, languages: LanguageIds | None, needed: Needed
    ) -> list[Tagged]:
        labels = self.labels
        scores = self.ensemble.scores(self.word_logits(sentences, languages), sentences, labels)
        if self.constrained and self.task == "ner":
            paths = bio_paths(scores, labels)
        else:
            paths = [np.argmax(rows, axis=1).tolist() for rows in scores]
        tags = [[labels[number] for number in path] for path in paths]
        if needed == "none":
            return [*map(Tagged, tags)]
        decoded = []
        for chosen, path, rows in zip(tags, paths, scores, strict=True):
            table = self.ensemble.probabilities(rows).tolist()
            words = [{labels[best]: row[best]} for best, row in zip(path, table, strict=True)]
            if needed != "chosen":
                least = _LIKELY if needed == "likely" else 0
                for word, row in zip(words, table, strict=True):
                    word |= {tag: p for tag, p in zip(labels, row, strict=True) if p >= least}
            decoded.append(Tagged(chosen, words))
        return decoded


def bio_paths(sentences: Sequence[Logits], labels: Sequence[str]) -> list[list[int]]:
    """For each sentence, the best tags in which every `I-` continues an entity (Viterbi)."""

    def costs_after(before: str) -> list[float]:
        return [_FORBIDDEN * (tag[0] == "I" and tag[2:] != before[2:]) for tag in labels]

    opening, moves = np.array(costs_after("O")), np.array([costs_after(tag) for tag in labels])
    paths: list[list[int]] = []
    for scores in sentences:
        if not len(scores):
            paths.append([])
            continue
        best, came_from = opening + scores[0], []
        for row in scores[1:]:
            options = best[:, None] + moves
            came_from.append(options.argmax(axis=0))
            best = options.max(axis=0) + row
        path = [int(best.argmax())]
        for previous in reversed(came_from):
            path.append(int(previous[path[-1]]))
        paths.append(path[::-1])
    return paths
