"""`stack`: the regression of `dialogue`, plus a frozen NLI model's scores of the closest turns."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import Field
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from cscore.data.records import VERDICTS, Pair
from cscore.models.entailment import COMMAS, RewritingSettings, augmented
from cscore.models.entailment.features import closest_turns, pair_features, to_learn
from cscore.models.entailment.regression import (
    FeatureReader,
    PairFeatures,
    Reading,
    Regression,
    RegressionModel,
)
from cscore.models.entailment.rewriting import Rewriter, passage, restated
from cscore.models.kind import Kind, Training
from cscore.models.neural.revisions import pinned
from cscore.models.presets import ModelSource
from cscore.tasks.entailment import verdicts_of
from cscore.text.turns import parse_turns

_CALIBRATION_FOLDS = 5


class StackSettings(RewritingSettings):
    """docs/entailment.md describes each setting."""

    kind: Literal["stack"] = "stack"
    source: ModelSource = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
    turns: Annotated[list[Annotated[int, Field(ge=1)]], COMMAS] = Field(default=[1], min_length=1)
    conflicts: bool = False
    restate: bool = True
    script: Literal["roman", "devanagari"] = "devanagari"
    c: float = Field(default=0.02, gt=0)


class StackReader(FeatureReader):
    """Adds the NLI model's scores to the conversation features. A stored model has its `folder`.
    Only a reader for training caches the NLI model's scores."""

    def __init__(self, settings: StackSettings, device: str, folder: Path | None = None) -> None:
        from cscore.models.entailment.nli_scorer import NliScorer

        self.settings = settings
        self.scorer = NliScorer(settings.source, device, settings.revision, training=not folder)
        self.rewriter = Rewriter.open(settings, device, folder=folder)
        self.device = self.scorer.device

    def write(self, folder: Path) -> None:
        self.rewriter.write(folder)

    def read(self, pairs: Sequence[Pair]) -> list[Reading]:
        """The evidence is the turns that the NLI model read, closest first."""
        settings = self.settings
        # A supplied translation is of whole premises, so it comes before turns are chosen.
        sources = self.rewriter.rewritten(pairs) if settings.supplied else pairs
        closest = [closest_turns(pair, max(settings.turns)) for pair in sources]
        rows = [dict(pair_features(pair.premise, pair.hypothesis)) for pair in pairs]
        narrated = [*map(restated, sources)] if settings.restate else sources
        worded = narrated if settings.supplied else self.rewriter.rewritten(narrated, only=closest)
        for count in settings.turns:
            texts = [
                passage(parse_turns(pair.premise), turns[:count], pair.hypothesis)
                for pair, turns in zip(worded, closest, strict=True)
            ]
            for row, (yes, no) in zip(rows, self.scorer.scores(texts), strict=True):
                row |= {f"entailed_by_{count}": yes, f"contradicted_by_{count}": no}
                row |= {f"lead_by_{count}": float(np.exp(yes) - np.exp(no))}
        return list(zip(rows, closest, strict=True))


def _calibration(
    rows: Sequence[PairFeatures], examples: list[Pair], weights: list[float], real: int, c: float
) -> float:
    """The factor that calibrates the logits of the first `real` examples, each held out with its
    premise. It changes no verdict."""
    premises = list(dict.fromkeys(pair.premise for pair in examples[:real]))
    part_of = {premise: n % _CALIBRATION_FOLDS for n, premise in enumerate(premises)}
    parts = [part_of.get(pair.premise) for pair in examples]  # a renamed copy is in none
    logits: dict[int, list[float]] = {}
    for part in set(part_of.values()):
        kept = [i for i, other in enumerate(parts) if other not in (part, None)]
        if len({examples[i].label for i in kept}) < len(verdicts_of(examples)):
            return 1
        regression = Regression.fit(
            [rows[i] for i in kept], [examples[i] for i in kept], [weights[i] for i in kept], c
        )
        logits |= {i: regression.logits(rows[i]) for i in range(real) if parts[i] == part}
    table = np.array([*logits.values()])
    gold = range(len(table)), [VERDICTS.index(str(examples[i].label)) for i in logits]
    best = minimize_scalar(lambda k: -log_softmax(k * table, axis=1)[gold].sum(), bounds=(0.05, 5))
    return float(best.x)


def fit(training: Training, settings: StackSettings) -> RegressionModel:
    settings = pinned(settings)
    reader = StackReader(settings, training.device)
    examples, weights = augmented(training.train, settings, training)
    rows = [to_learn(row, with_conflicts=settings.conflicts) for row, _ in reader.read(examples)]
    factor = _calibration(rows, examples, weights, len(training.train), settings.c)
    regression = Regression.fit(rows, examples, weights, settings.c).scaled(factor)
    return RegressionModel("nli", settings, reader, regression)


def load(folder: Path, task: str, settings: StackSettings, device: str) -> RegressionModel:
    reader = StackReader(settings, device, folder)
    return RegressionModel(task, settings, reader, Regression.read(folder))


KIND = Kind(StackSettings, ("nli",), fit, load, caches=True)
