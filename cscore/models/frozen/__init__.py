"""`frozen`: BiLSTMs on frozen encoder embeddings, in an ensemble with `crf` or `linear`."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, PositiveInt

from cscore.data.compatibility import differing_sources
from cscore.data.records import CLASSIFY, LAYER_OF
from cscore.models.by_source import BySource, fit_with_sources
from cscore.models.crf import SOURCE_MARKS
from cscore.models.kind import Kind, Model, ModelSettings, Training
from cscore.models.linear import LinearModel, LinearSettings
from cscore.models.presets import ENCODERS, HubRevision, ModelSource
from cscore.settings import Precision


class FrozenSettings(ModelSettings):
    """docs/models.md describes each setting."""

    kind: Literal["frozen"] = "frozen"
    source: ModelSource = ENCODERS["xlmr_large"]
    revision: HubRevision = None
    layers: list[PositiveInt] | None = Field(default=None, min_length=1, max_length=8)
    respell: bool | Literal["auto"] = "auto"
    networks: int = Field(default=3, ge=1, le=20)
    epochs: int | None = Field(default=None, ge=1)
    batch_size: int = Field(default=16, ge=1)
    learning_rate: float = Field(default=0.002, gt=0, lt=1)
    precision: Precision = "auto"
    tagging_precision: Precision = "float32"
    lexical: float = Field(default=0.6, ge=0, le=100)
    entity_factor: float = Field(default=0.5, ge=0, le=100)
    entity_bonus: float = Field(default=1, ge=-10, le=10)
    sources: bool = True

    @property
    def pretrained(self) -> dict[str, str]:
        return {"revision": self.source}

    def lexical_weight(self, task: str) -> float:
        return self.lexical * (self.entity_factor if task == "ner" else 1)


def fit(training: Training, settings: FrozenSettings) -> Model[FrozenSettings]:
    from cscore.models.frozen.training import trained

    learn = partial(trained, settings=settings)
    if settings.sources and training.task.name != CLASSIFY and _sources_differ(training):
        return fit_with_sources(learn, training)
    return learn(training)


def _sources_differ(training: Training) -> bool:
    """Whether the data's sources follow different conventions."""
    sources = defaultdict(list)
    for sentence in training.train:
        sources[sentence.source].append(sentence)
    layer = LAYER_OF[training.task.name]
    return len(sources) <= len(SOURCE_MARKS) and bool(differing_sources(sources, layer))


def load(folder: Path, task: Any, settings: FrozenSettings, device: str) -> Model[FrozenSettings]:
    from cscore.models.frozen.model import FrozenTagger, stored_model

    model = stored_model(folder, task, settings, device)
    marked = any(name.startswith(tuple(SOURCE_MARKS)) for name in model.features)
    if marked and isinstance(model, FrozenTagger):
        return BySource(task, settings, model, LinearModel.read(folder, LinearSettings()))
    return model


KIND = Kind(FrozenSettings, ("pos", "ner", "lid", CLASSIFY), fit, load, caches=True)
