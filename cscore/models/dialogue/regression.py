"""Logistic regression over named features, and the verdict that a logit stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from cscore.data.records import CONTRADICTION, ENTAILMENT, Pair, Verdict
from cscore.files import read_json, write_json
from cscore.models.dialogue.features import WORD_FEATURE

Features = Mapping[str, float]
_WORD_SCALE = 2
_FILE = "weights.json"


@dataclass(frozen=True)
class Regression:
    """Its logit is that of entailment."""

    weights: dict[str, float]
    bias: float

    @classmethod
    def fit(
        cls, rows: Sequence[Features], pairs: Sequence[Pair], weights: Sequence[float], c: float
    ) -> "Regression":
        """Measures are fitted at unit variance; the weights are for unscaled features."""
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression
        from sklearn.preprocessing import StandardScaler

        vectorizer = DictVectorizer()
        table = vectorizer.fit_transform(rows)
        names, entailed = vectorizer.feature_names_, [pair.label == ENTAILMENT for pair in pairs]
        spread = StandardScaler(with_mean=False).fit(table).scale_
        scale = np.where([name.startswith(WORD_FEATURE) for name in names], _WORD_SCALE, 1 / spread)
        fitted = LogisticRegression(C=c, max_iter=1000)
        fitted.fit(table.multiply(scale), entailed, weights)
        slopes = (fitted.coef_[0] * scale).tolist()
        return cls(dict(zip(names, slopes, strict=True)), float(fitted.intercept_[0]))

    @classmethod
    def read(cls, folder: Path) -> "Regression":
        return cls(**read_json(folder / _FILE))

    def write(self, folder: Path) -> None:
        write_json(folder / _FILE, asdict(self))

    def logit(self, features: Features) -> float:
        return self.bias + sum(self.weights.get(name, 0) * x for name, x in features.items())

    def scaled(self, factor: float) -> "Regression":
        return Regression({n: factor * w for n, w in self.weights.items()}, factor * self.bias)


def verdict(pair: Pair, logit: float, evidence: Sequence[int] | None = None) -> Verdict:
    """`evidence` has positions of turns, from 0."""
    label = ENTAILMENT if logit >= 0 else CONTRADICTION
    turns = None if evidence is None else tuple(position + 1 for position in evidence)
    return Verdict(pair.id, label, float(1 / (1 + np.exp(-abs(logit)))), turns)
