"""`dialogue`: logistic regression over conversation features. The fast entailment model."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cscore.corpus.records import CONTRADICTION, ENTAILMENT, Pair, Verdict
from cscore.entailment.augmentation import renamed_copies, swapped_copies
from cscore.entailment.features import WORD, pair_features
from cscore.entailment.settings import DialogueSettings
from cscore.errors import InputError, some
from cscore.files import read_json, write_json
from cscore.progress import track

MAX_PREMISE_CHARACTERS = 50_000
MAX_HYPOTHESIS_CHARACTERS = 2_000
_WORD_SCALE = 2
_FILE = "weights.json"


@dataclass(frozen=True)
class DialogueModel:
    settings: DialogueSettings
    weights: Mapping[str, float]
    bias: float
    task: str = "nli"

    @classmethod
    def train(cls, pairs: Sequence[Pair], settings: DialogueSettings, seed: int) -> "DialogueModel":
        """Augmented copies are made here, from `pairs` alone, so none can reach a test fold."""
        if {pair.label for pair in pairs} != {ENTAILMENT, CONTRADICTION}:
            raise InputError(
                f"Training needs every pair labelled, some {ENTAILMENT} and some {CONTRADICTION}."
            )
        _check(pairs)
        rng = random.Random(seed)
        copies = renamed_copies(pairs, rng) if settings.rename else []
        copies += swapped_copies(pairs, rng) if settings.swap else []
        rows = [
            pair_features(p.premise, p.hypothesis) for p in track([*pairs, *copies], "features")
        ]
        entailed = np.array([pair.label == ENTAILMENT for pair in [*pairs, *copies]])
        # Swaps add only contradictions; the weighted loss gives both labels equal mass again.
        weight = np.array([1.0] * len(pairs) + [settings.augmented_weight] * len(copies))
        for side in (entailed, ~entailed):
            weight[side] *= len(pairs) / 2 / weight[side].sum()
        return cls(settings, *_regression(rows, entailed, weight, settings.c))

    @classmethod
    def read(cls, folder: Path, settings: DialogueSettings) -> "DialogueModel":
        stored = read_json(folder / _FILE)
        return cls(settings, stored["weights"], stored["bias"])

    def write(self, folder: Path) -> None:
        write_json(folder / _FILE, {"weights": self.weights, "bias": self.bias})

    def predict(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """Each pair is judged alone, from its premise and hypothesis and nothing else."""
        _check(pairs)
        return [self._verdict(pair) for pair in track(pairs, "predicting")]

    def _verdict(self, pair: Pair) -> Verdict:
        features = pair_features(pair.premise, pair.hypothesis)
        logit = self.bias + sum(self.weights.get(name, 0) * x for name, x in features.items())
        label = ENTAILMENT if logit >= 0 else CONTRADICTION
        return Verdict(pair.id, label, 1 / (1 + math.exp(-abs(logit))))


def _regression(
    rows: list[Mapping[str, float]],
    entailed: NDArray[np.bool_],
    weight: NDArray[np.float64],
    c: float,
) -> tuple[dict[str, float], float]:
    """Weights and bias for unscaled features. Measures are fitted at unit variance."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import StandardScaler

    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(rows)
    names = vectorizer.feature_names_
    spread = StandardScaler(with_mean=False).fit(table).scale_
    scale = np.where([name.startswith(WORD) for name in names], _WORD_SCALE, 1 / spread)
    fitted = LogisticRegression(C=c, max_iter=1000).fit(table.multiply(scale), entailed, weight)
    slopes = (fitted.coef_[0] * scale).tolist()
    return dict(zip(names, slopes, strict=True)), float(fitted.intercept_[0])


def _check(pairs: Sequence[Pair]) -> None:
    if empty := [p.id for p in pairs if not (p.premise.strip() and p.hypothesis.strip())]:
        raise InputError(f"pair {some(empty)}: the premise or the hypothesis is empty. Give both.")
    for pair in pairs:
        if (
            len(pair.premise) > MAX_PREMISE_CHARACTERS
            or len(pair.hypothesis) > MAX_HYPOTHESIS_CHARACTERS
        ):
            raise InputError(
                f"pair {pair.id}: too long. Shorten it to {MAX_PREMISE_CHARACTERS:,} characters "
                f"of premise and {MAX_HYPOTHESIS_CHARACTERS:,} of hypothesis."
            )
