"""`dialogue`: logistic regression over conversation features. The fast entailment model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cscore.corpus.records import Pair, Verdict
from cscore.dialogues.matching import by_relevance
from cscore.dialogues.turns import parse_turns
from cscore.entailment.augmentation import augmented
from cscore.entailment.checks import check_pairs
from cscore.entailment.features import pair_features
from cscore.entailment.regression import Regression, verdict
from cscore.entailment.settings import DialogueSettings
from cscore.progress import track


@dataclass(frozen=True)
class DialogueModel:
    settings: DialogueSettings
    regression: Regression
    task: str = "nli"
    device: str = "cpu"

    @classmethod
    def train(cls, pairs: Sequence[Pair], settings: DialogueSettings, seed: int) -> "DialogueModel":
        examples, weights = augmented(pairs, settings, seed)
        rows = [pair_features(p.premise, p.hypothesis) for p in track(examples, "features")]
        return cls(settings, Regression.fit(rows, examples, weights, settings.c))

    def write(self, folder: Path) -> None:
        self.regression.write(folder)

    def predict(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """The evidence is the turn closest to the hypothesis."""
        check_pairs(pairs)
        return [
            verdict(
                pair,
                self.regression.logit(pair_features(pair.premise, pair.hypothesis)),
                by_relevance(parse_turns(pair.premise), pair.hypothesis)[:1],
            )
            for pair in track(pairs, "predicting")
        ]
