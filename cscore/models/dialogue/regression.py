"""Logistic regression over named features, and the verdict that its logits stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import softmax

from cscore.data.records import VERDICTS, Pair, Verdict
from cscore.files import read_json, write_json
from cscore.models.dialogue.features import WORD_FEATURE

Features = Mapping[str, float]
_WORD_SCALE = 2
_FILE = "weights.json"


@dataclass(frozen=True)
class Regression:
    """`weights` and `bias` set entailment against contradiction. For three-way data, `neutral`
    sets that label against contradiction."""

    weights: dict[str, float]
    bias: float
    neutral: "Regression | None" = None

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
        names = vectorizer.feature_names_
        spread = StandardScaler(with_mean=False).fit(table).scale_
        scale = np.where([name.startswith(WORD_FEATURE) for name in names], _WORD_SCALE, 1 / spread)
        fitted = LogisticRegression(C=c, max_iter=1000)
        fitted.fit(table.multiply(scale), [pair.label for pair in pairs], weights)
        # The classes are sorted, so contradiction comes first. Two of them share one row.
        table = np.column_stack([fitted.coef_ * scale, fitted.intercept_])
        lines = table if len(table) == 1 else table[1:] - table[0]
        own, *rest = ((dict(zip(names, x, strict=True)), bias) for *x, bias in lines.tolist())
        return cls(*own, cls(*rest[0]) if rest else None)

    @classmethod
    def read(cls, folder: Path) -> "Regression":
        stored = read_json(folder / _FILE)
        neutral = stored.get("neutral")
        return cls(stored["weights"], stored["bias"], neutral and cls(**neutral))

    def write(self, folder: Path) -> None:
        write_json(folder / _FILE, vars(self) | {"neutral": self.neutral and vars(self.neutral)})

    def logits(self, features: Features) -> list[float]:
        """In the order of `VERDICTS`."""
        own = self.bias + sum(self.weights.get(name, 0) * x for name, x in features.items())
        return [own, 0, *(self.neutral.logits(features)[:1] if self.neutral else ())]

    def scaled(self, factor: float) -> "Regression":
        weights = {name: factor * weight for name, weight in self.weights.items()}
        return Regression(weights, factor * self.bias, self.neutral and self.neutral.scaled(factor))


def verdict(pair: Pair, logits: Sequence[float], evidence: Sequence[int] | None = None) -> Verdict:
    """`logits` are in the order of `VERDICTS`. `evidence` has positions of turns, from 0."""
    turns = None if evidence is None else tuple(position + 1 for position in evidence)
    return Verdict(pair.id, VERDICTS[np.argmax(logits)], float(softmax(logits).max()), turns)
