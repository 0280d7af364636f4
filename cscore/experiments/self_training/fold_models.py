"""The trainings of one fold of self-training. None is done twice, even after a kill."""

from dataclasses import dataclass, field

from cscore.data.records import Sentence
from cscore.data.splits import Fold
from cscore.experiments.journal import Outcome
from cscore.experiments.trainer import Trainer
from cscore.models.encoder.settings import TaggerSettings
from cscore.models.tagger import Tagger, annotate
from cscore.models.training import uses_dev

_DEV, _TEST, _BATCH = "dev", "test", "batch"


@dataclass
class FoldModels:
    """`arm` names the curves. An encoder is large, so the only models held are those trained on
    all of `labelled`, the latest, and new end-task models while `keep_models` is set."""

    trainer: Trainer
    fold: Fold[Sentence]
    labelled: list[Sentence]
    annotator: TaggerSettings
    arm: str = ""
    keep_models: bool = False
    _latest: tuple[object, Tagger] | None = field(default=None, init=False)

    def learn(self, train: list[Sentence]) -> list[tuple[str, ...]]:
        return [s.labels(self.trainer.plan.task) for s in self._learnt(train).predictions[_DEV]]

    def test_predictions(self, train: list[Sentence]) -> list[Sentence]:
        return self._learnt(train).predictions[_TEST]

    def dev_predictions(self, train: list[Sentence]) -> list[Sentence]:
        return self._learnt(train).predictions[_DEV]

    def model(self, train: list[Sentence]) -> Tagger | None:
        model: Tagger | None = self._learnt(train).model
        return model

    def label(self, train: list[Sentence], batch: list[Sentence]) -> list[Sentence]:
        def work() -> Outcome:
            annotator = self._fit(self.annotator, train, "annotator")
            return Outcome(None, {_BATCH: annotate(annotator, batch)}, {})

        return self.trainer.once(("label", train, batch), work).predictions[_BATCH]

    def _learnt(self, train: list[Sentence]) -> Outcome:
        def work() -> Outcome:
            model = self._fit(self.trainer.plan.settings, train, "model")
            tagged = {_DEV: annotate(model, self.fold.dev), _TEST: annotate(model, self.fold.test)}
            return Outcome(model if self.keep_models else None, tagged, {})

        return self.trainer.once(("learn", train), work)

    def _fit(self, settings: TaggerSettings, train: list[Sentence], role: str) -> Tagger:
        def work() -> Outcome:
            dev, name = self.fold.dev if uses_dev(settings) else [], f"{self.arm}-{role}"
            return Outcome(self.trainer.fit(train, dev, settings, f"{name}-{len(train)}"), {}, {})

        key = settings, train
        if self._latest and self._latest[0] == key:
            return self._latest[1]
        model: Tagger = (self.trainer.once(key, work) if train == self.labelled else work()).model
        self._latest = key, model
        return model
