"""`dialogue`: logistic regression over conversation features. The fast entailment model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field

from cscore.data.records import Pair, Verdict
from cscore.models.dialogue.features import pair_features, to_learn
from cscore.models.dialogue.regression import Regression, verdict
from cscore.models.kind import Kind, Training
from cscore.models.speaker_copies import EntailmentModel, SpeakerSettings, augmented
from cscore.progress import track
from cscore.tasks.entailment import check_pairs
from cscore.text.matching import by_relevance
from cscore.text.turns import parse_turns


class DialogueSettings(SpeakerSettings):
    kind: Literal["dialogue"] = "dialogue"
    c: float = Field(default=0.02, gt=0)


@dataclass(frozen=True)
class DialogueModel(EntailmentModel[DialogueSettings]):
    regression: Regression

    def write(self, folder: Path) -> None:
        self.regression.write(folder)

    def predict(self, items: Sequence[Pair]) -> list[Verdict]:
        """Judge each pair. The evidence is the turn closest to the hypothesis."""
        check_pairs(items)
        return [
            verdict(
                pair,
                self.regression.logits(pair_features(pair.premise, pair.hypothesis)),
                by_relevance(parse_turns(pair.premise), pair.hypothesis)[:1],
            )
            for pair in track(items, "predicting")
        ]


def fitted(training: Training, settings: SpeakerSettings, c: float) -> Regression:
    examples, weights = augmented(training.train, settings, training)
    rows = [to_learn(pair_features(p.premise, p.hypothesis)) for p in track(examples, "features")]
    return Regression.fit(rows, examples, weights, c)


def fit(training: Training, settings: DialogueSettings) -> DialogueModel:
    return DialogueModel("nli", settings, fitted(training, settings, settings.c))


def load(folder: Path, task: str, settings: DialogueSettings, _device: str) -> DialogueModel:
    return DialogueModel(task, settings, Regression.read(folder))


KIND = Kind(DialogueSettings, ("nli",), fit, load)
