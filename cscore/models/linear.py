"""`linear`: a logistic regression on word and character TF-IDF. The fast classifier."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from safetensors.numpy import load_file, save_file
from scipy import sparse
from scipy.special import log_softmax, softmax

from cscore.data.duplicates import duplicate_groups
from cscore.data.records import CLASSIFY, Sentence
from cscore.data.splits import cut_dev
from cscore.files import read_json, write_json
from cscore.models.kind import Kind, ModelSettings
from cscore.models.tagger import Classifier, Words

_WEIGHTS, _NAMES = "linear.safetensors", "linear.json"
# Stored models hold weights by feature, so a change here needs a new model format.
_FEATURES = {
    "words": {"ngram_range": (1, 2), "token_pattern": r"\S+"},
    "characters": {"ngram_range": (2, 5), "analyzer": "char_wb"},
}
# L-BFGS holds about 25 numbers for each weight, so these take 2 GB.
MAX_WEIGHTS = 10_000_000
_C_CHOICES = (1.0, 8.0, 64.0)


class LinearSettings(ModelSettings):
    """Without a `c`, training chooses one."""

    kind: Literal["linear"] = "linear"
    c: float | None = Field(default=None, gt=0)
    balance: bool = False
    max_features: int = Field(default=200_000, ge=1)


@dataclass(frozen=True)
class LinearModel(Classifier[LinearSettings]):
    """A linear text classifier. `weights` has the shape (features, labels)."""

    labels: list[str]
    vectorizers: dict[str, Any] = field(repr=False)
    weights: NDArray[np.float32] = field(repr=False)
    bias: NDArray[np.float32] = field(repr=False)

    @classmethod
    def train(cls, train: Sequence[Sentence], settings: LinearSettings) -> "LinearModel":
        """The model's settings have the `c` that it was trained with."""
        labels = np.array([sentence.label for sentence in train])
        most = min(settings.max_features, MAX_WEIGHTS // len(_FEATURES) // len(set(labels)))
        vectorizers = {name: _vectorizer(name, max_features=most) for name in _FEATURES}
        texts = [" ".join(sentence.tokens) for sentence in train]
        table = sparse.hstack([v.fit_transform(texts) for v in vectorizers.values()], "csr")
        c = settings.c or _chosen_c(table, labels, duplicate_groups(train), settings.balance)
        names, weights, bias = _regression(table, labels, c, settings.balance)
        settings = settings.model_copy(update={"c": c})
        return cls(CLASSIFY, settings, names, vectorizers, weights, bias)

    @classmethod
    def read(cls, folder: Path, settings: LinearSettings) -> "LinearModel":
        names, arrays = read_json(folder / _NAMES), load_file(folder / _WEIGHTS)
        vectorizers = {name: _vectorizer(name, vocabulary=names[name]) for name in _FEATURES}
        for name, vectorizer in vectorizers.items():
            vectorizer.idf_ = arrays[name]
        return cls(
            CLASSIFY, settings, names["labels"], vectorizers, arrays["weights"], arrays["bias"]
        )

    def write(self, folder: Path) -> None:
        parts = self.vectorizers.items()
        features = {name: vectorizer.get_feature_names_out().tolist() for name, vectorizer in parts}
        write_json(folder / _NAMES, {"labels": self.labels, **features})
        arrays = {"weights": self.weights, "bias": self.bias}
        save_file(arrays | {name: vectorizer.idf_ for name, vectorizer in parts}, folder / _WEIGHTS)

    def probabilities(self, sentences: Words) -> tuple[list[str], NDArray[np.float64]]:
        texts = [" ".join(words) for words in sentences]
        table = sparse.hstack([v.transform(texts) for v in self.vectorizers.values()], "csr")
        return self.labels, softmax(table @ self.weights + self.bias, axis=1)

    def log_probabilities(self, inputs: Words, labels: Sequence[str]) -> list[NDArray[np.float64]]:
        """An encoder that learnt from the same data has the same `labels`, in the same order."""
        return list(np.log(self.probabilities(inputs)[1]))


def _regression(
    table: Any, labels: NDArray[np.str_], c: float, balance: bool
) -> tuple[list[str], NDArray[np.float32], NDArray[np.float32]]:
    """The labels in sorted order, the weights and the bias."""
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(C=c, class_weight="balanced" if balance else None, max_iter=1000)
    scale = _specificity(table, labels)
    fitted.fit(table.multiply(scale).tocsr(), labels)
    weights, bias = fitted.coef_ * scale, fitted.intercept_
    if len(bias) == 1:  # of two labels, scikit-learn scores only the second
        weights, bias = np.concatenate([0 * weights, weights]), np.append(0, bias)
    names = fitted.classes_.tolist()
    return names, np.ascontiguousarray(weights.T, np.float32), bias.astype(np.float32)


def _chosen_c(
    table: Any, labels: NDArray[np.str_], groups: Sequence[Hashable], balance: bool
) -> float:
    """Raise `c` while that lowers the log loss on a tenth of the texts, learning from the rest."""
    positions = range(len(labels))
    train, dev = cut_dev(positions, groups)
    if not dev:  # texts from a template are all near duplicates of each other
        train, dev = cut_dev(positions, positions)
    taught = set(labels[train])
    dev = [position for position in dev if labels[position] in taught]
    best, lowest = _C_CHOICES[0], np.inf
    if not dev or len(taught) < 2:
        return best
    for c in _C_CHOICES:
        names, weights, bias = _regression(table[train], labels[train], c, balance)
        scores = log_softmax(table[dev] @ weights + bias, axis=1)
        loss = -scores[labels[dev][:, None] == np.array(names)].mean()
        if loss >= lowest:
            break
        best, lowest = c, loss
    return best


def _specificity(table: Any, labels: NDArray[np.str_]) -> NDArray[np.float64]:
    """How much each feature's naive Bayes log-probability differs between labels. Scaling by it
    regularises telling features less, after Wang and Manning (2012)."""
    counts = np.array([1 + table[labels == name].getnnz(axis=0) for name in np.unique(labels)])
    spread = np.sqrt(np.ptp(np.log(counts / counts.sum(axis=1, keepdims=True)), axis=0))
    return np.asarray(spread / (spread.mean() or 1))


def _vectorizer(name: str, **options: Any) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(sublinear_tf=True, **_FEATURES[name], **options)


KIND = Kind(
    LinearSettings,
    (CLASSIFY,),
    lambda training, settings: LinearModel.train(training.train, settings),
    lambda folder, _task, settings, _device: LinearModel.read(folder, settings),
    one_core=True,
)
