"""The trainings of one fold of self-training. None is done twice, even after a kill."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cscore.data.records import Sentence
from cscore.data.splits import Fold
from cscore.experiments.journal import Outcome
from cscore.experiments.trainer import Trainer
from cscore.models.kind import ModelSettings
from cscore.models.teaching import teacher_labels

_DEV, _TEST, _BATCH = "dev", "test", "batch"


@dataclass
class FoldModels:
    """`arm` names the curves. An encoder is large, so the only models held are those trained on
    all of `labelled`, the latest, and new end-task models while `keep_models` is set."""

    trainer: Trainer
    fold: Fold[Sentence]
    labelled: list[Sentence]
    annotator: ModelSettings
    arm: str = ""
    keep_models: bool = False
    answers: Counter[str] = field(default_factory=Counter)
    _latest: tuple[object, Any] | None = field(default=None, init=False)

    def predict_test(self, train: list[Sentence]) -> list[Sentence]:
        return self._learnt(train).predictions[_TEST]

    def predict_dev(self, train: list[Sentence]) -> list[Sentence]:
        return self._learnt(train).predictions[_DEV]

    def model(self, train: list[Sentence]) -> Any:
        return self._learnt(train).model

    def annotate(self, train: list[Sentence], batch: list[Sentence]) -> list[Sentence]:
        def work() -> Outcome:
            teacher = partial(self._fit, self.annotator, train, "annotator")
            training = self.trainer.plan.training(train, self.fold.dev)
            labelled, counts = teacher_labels(teacher, self.annotator, training, batch)
            return Outcome(None, {_BATCH: labelled}, counts)

        outcome = self.trainer.once(("label", train, batch), work)
        self.answers.update(outcome.record)
        return outcome.predictions[_BATCH]

    def _learnt(self, train: list[Sentence]) -> Outcome:
        def work() -> Outcome:
            model = self._fit(self.trainer.plan.settings, train, "model")
            tagged = {_DEV: model.predict(self.fold.dev), _TEST: model.predict(self.fold.test)}
            return Outcome(model if self.keep_models else None, tagged, {})

        return self.trainer.once(("learn", train), work)

    def _fit(self, settings: ModelSettings, train: list[Sentence], role: str) -> Any:
        def work() -> Outcome:
            dev, name = self.fold.dev if settings.uses_dev else [], f"{self.arm}-{role}"
            return Outcome(self.trainer.fit(train, dev, settings, f"{name}-{len(train)}"), {}, {})

        key = settings, train
        if self._latest and self._latest[0] == key:
            return self._latest[1]
        model = (self.trainer.once(key, work) if train == self.labelled else work()).model
        self._latest = key, model
        return model
