"""`dialogue`: a logistic regression on conversation features. It is the fast entailment model.

With an NLI model's scores as further features, the same regression is `stack`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import Field
from scipy.special import softmax

from cscore.data.records import VERDICTS, Pair, Verdict
from cscore.files import read_json, write_json
from cscore.models.entailment import EntailmentModel, SpeakerSettings, augmented
from cscore.models.entailment.features import WORD_FEATURE, closest_turns, pair_features, to_learn
from cscore.models.kind import Kind, Training
from cscore.progress import track
from cscore.tasks.entailment import check_pairs

PairFeatures = Mapping[str, float]
# A pair's features, and the positions of the turns that are its evidence.
Reading = tuple[PairFeatures, list[int]]
_WORD_SCALE = 2
_FILE = "weights.json"


@dataclass(frozen=True)
class Regression:
    """A logistic regression. `weights` and `bias` set entailment against contradiction. For
    three-way data, `neutral` sets that label against contradiction."""

    weights: dict[str, float]
    bias: float
    neutral: "Regression | None" = None

    @classmethod
    def fit(
        cls, rows: Sequence[PairFeatures], pairs: Sequence[Pair], weights: Sequence[float], c: float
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
        first, *rest = (cls(dict(zip(names, x, strict=True)), bias) for *x, bias in lines.tolist())
        return replace(first, neutral=rest[0]) if rest else first

    @classmethod
    def read(cls, folder: Path) -> "Regression":
        stored = read_json(folder / _FILE)
        neutral = stored.get("neutral")
        return cls(stored["weights"], stored["bias"], neutral and cls(**neutral))

    def write(self, folder: Path) -> None:
        write_json(folder / _FILE, vars(self) | {"neutral": self.neutral and vars(self.neutral)})

    def logits(self, features: PairFeatures) -> list[float]:
        """A logit for each label, in the order of `VERDICTS`."""
        logit = self.bias + sum(self.weights.get(name, 0) * x for name, x in features.items())
        return [logit, 0, *(self.neutral.logits(features)[:1] if self.neutral else ())]

    def log_probabilities(self, inputs: Sequence[Pair], labels: Sequence[str]) -> list[Any]:
        """Its vote in an ensemble, whose `labels` are in the order of `VERDICTS` too."""
        return [np.array(self.logits(pair_features(p.premise, p.hypothesis))) for p in inputs]

    def scaled(self, factor: float) -> "Regression":
        weights = {name: factor * weight for name, weight in self.weights.items()}
        return Regression(weights, factor * self.bias, self.neutral and self.neutral.scaled(factor))


def verdict(pair: Pair, logits: Sequence[float], evidence: Sequence[int] | None = None) -> Verdict:
    """`logits` are in the order of `VERDICTS`. `evidence` has positions of turns, from 0."""
    turns = None if evidence is None else tuple(position + 1 for position in evidence)
    return Verdict(pair.id, VERDICTS[np.argmax(logits)], float(softmax(logits).max()), turns)


class DialogueSettings(SpeakerSettings):
    kind: Literal["dialogue"] = "dialogue"
    c: float = Field(default=0.02, gt=0)


class FeatureReader:
    """Computes the conversation features. The reader of `stack` adds an NLI model's scores."""

    device = "cpu"

    def read(self, pairs: Sequence[Pair]) -> list[Reading]:
        """The evidence is the turn that is closest to the hypothesis."""
        return [
            (pair_features(pair.premise, pair.hypothesis), closest_turns(pair, 1))
            for pair in track(pairs, "features")
        ]

    def write(self, folder: Path) -> None:
        """Conversation features need no file."""


@dataclass(frozen=True)
class RegressionModel(EntailmentModel[Any]):
    reader: FeatureReader
    regression: Regression

    @property
    def device(self) -> str:
        return self.reader.device

    def write(self, folder: Path) -> None:
        self.regression.write(folder)
        self.reader.write(folder)

    def predict(self, items: Sequence[Pair]) -> list[Verdict]:
        check_pairs(items)
        rows = zip(items, self.reader.read(items), strict=True)
        return [verdict(pair, self.regression.logits(row), turns) for pair, (row, turns) in rows]


def fit_regression(training: Training, settings: SpeakerSettings, c: float) -> Regression:
    """A regression on the conversation features alone."""
    examples, weights = augmented(training.train, settings, training)
    rows = [to_learn(pair_features(p.premise, p.hypothesis)) for p in track(examples, "features")]
    return Regression.fit(rows, examples, weights, c)


def fit(training: Training, settings: DialogueSettings) -> RegressionModel:
    regression = fit_regression(training, settings, settings.c)
    return RegressionModel("nli", settings, FeatureReader(), regression)


def load(folder: Path, task: str, settings: DialogueSettings, _device: str) -> RegressionModel:
    return RegressionModel(task, settings, FeatureReader(), Regression.read(folder))


KIND = Kind(DialogueSettings, ("nli",), fit, load)
