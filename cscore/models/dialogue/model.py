"""`dialogue`: logistic regression over conversation features. The fast entailment model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cscore.data.pair_checks import check_pairs
from cscore.data.records import Pair, Verdict
from cscore.models.dialogue.features import pair_features
from cscore.models.dialogue.regression import Regression, verdict
from cscore.models.pair.settings import DialogueSettings
from cscore.models.speaker_copies import augmented
from cscore.progress import track
from cscore.text.matching import by_relevance
from cscore.text.turns import parse_turns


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
