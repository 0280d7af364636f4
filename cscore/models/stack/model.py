"""The stack: training it, and judging pairs with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from cscore.catalogue.cache import cache_folder
from cscore.data.records import VERDICTS, Pair, Verdict
from cscore.models.dialogue.features import pair_features, to_learn
from cscore.models.dialogue.regression import Features, Regression, verdict
from cscore.models.kind import Training
from cscore.models.neural.revisions import pinned
from cscore.models.speaker_copies import EntailmentModel, augmented
from cscore.models.stack.nli_scorer import NliScorer
from cscore.models.stack.settings import StackSettings
from cscore.models.wording.passages import closest_turns, passage, restated
from cscore.models.wording.rewriting import Rewriter
from cscore.tasks.entailment import check_pairs, verdicts_of
from cscore.text.turns import parse_turns

_CALIBRATION_FOLDS = 5


@dataclass(frozen=True)
class StackModel(EntailmentModel[StackSettings]):
    """Only a model in training keeps the NLI model's scores in `cache`."""

    scorer: NliScorer
    rewriter: Rewriter
    regression: Regression
    cache: Path | None = None

    @classmethod
    def train(cls, training: Training, settings: StackSettings) -> "StackModel":
        settings, pairs, device = pinned(settings), training.train, training.device
        scorer = NliScorer(settings.source, device, settings.revision, training=True)
        cache = cache_folder() / "judgements.sqlite"
        model = cls(
            "nli", settings, scorer, Rewriter.open(settings, device), Regression({}, 0), cache
        )
        examples, weights = augmented(pairs, settings, training)
        rows = [
            to_learn(row, with_conflicts=settings.conflicts) for row, _ in model._read(examples)
        ]
        sharpness = _sharpness(rows, examples, weights, len(pairs), settings.c)
        regression = Regression.fit(rows, examples, weights, settings.c)
        return replace(model, regression=regression.scaled(sharpness))

    @classmethod
    def read(cls, folder: Path, settings: StackSettings, device: str) -> "StackModel":
        rewriter = Rewriter.open(settings, device, folder=folder)
        scorer = NliScorer(settings.source, device, settings.revision)
        return cls("nli", settings, scorer, rewriter, Regression.read(folder))

    @property
    def device(self) -> str:
        return self.scorer.device

    def write(self, folder: Path) -> None:
        self.regression.write(folder)
        self.rewriter.write(folder)

    def predict(self, items: Sequence[Pair]) -> list[Verdict]:
        """Judge each pair. The evidence is the turns that the NLI model read, closest first."""
        check_pairs(items)
        rows = zip(items, self._read(items), strict=True)
        return [verdict(pair, self.regression.logits(row), turns) for pair, (row, turns) in rows]

    def _read(self, pairs: Sequence[Pair]) -> list[tuple[Features, list[int]]]:
        settings = self.settings
        # A supplied translation is of whole premises, so it comes before turns are chosen.
        sources = self.rewriter.rewritten(pairs) if settings.supplied else pairs
        closest = [closest_turns(pair, max(settings.turns)) for pair in sources]
        rows = [dict(pair_features(pair.premise, pair.hypothesis)) for pair in pairs]
        told = [*map(restated, sources)] if settings.restate else sources
        worded = told if settings.supplied else self.rewriter.rewritten(told, only=closest)
        for count in settings.turns:
            texts = [
                passage(parse_turns(pair.premise), own[:count], pair.hypothesis)
                for pair, own in zip(worded, closest, strict=True)
            ]
            for row, (yes, no) in zip(rows, self.scorer.remembered(texts, self.cache), strict=True):
                row |= {f"entailed_by_{count}": yes, f"contradicted_by_{count}": no}
                row |= {f"lead_by_{count}": float(np.exp(yes) - np.exp(no))}
        return list(zip(rows, closest, strict=True))


def _sharpness(
    rows: Sequence[Features], examples: list[Pair], weights: list[float], real: int, c: float
) -> float:
    """The factor that calibrates the logits of the first `real` examples, each held out with its
    premise. It changes no verdict."""
    premises = list(dict.fromkeys(pair.premise for pair in examples[:real]))
    part_of = {premise: n % _CALIBRATION_FOLDS for n, premise in enumerate(premises)}
    parts = [part_of.get(pair.premise) for pair in examples]  # a renamed copy is in none
    logits: dict[int, list[float]] = {}
    for part in set(part_of.values()):
        kept = [i for i, own in enumerate(parts) if own not in (part, None)]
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
