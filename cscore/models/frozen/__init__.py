"""`frozen`: small networks and a CRF, on what a large encoder makes of each word."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

from cscore.data.compatibility import differing_sources
from cscore.data.records import LAYER_OF
from cscore.models.by_source import BySource, told_sources
from cscore.models.crf.features import SOURCE_MARKS
from cscore.models.frozen.settings import FrozenSettings
from cscore.models.kind import Kind, Training
from cscore.models.linear import LinearModel, LinearSettings
from cscore.models.tagger import Tagger


def fit(training: Training, settings: FrozenSettings) -> Tagger[FrozenSettings]:
    from cscore.models.frozen.training import trained

    learn = partial(trained, settings=settings)
    return (
        told_sources(learn, training) if settings.sources and _differ(training) else learn(training)
    )


def _differ(training: Training) -> bool:
    """Whether the data's sources follow different conventions."""
    sources = defaultdict(list)
    for sentence in training.train:
        sources[sentence.source].append(sentence)
    layer = LAYER_OF[training.task.name]
    return len(sources) <= len(SOURCE_MARKS) and bool(differing_sources(sources, layer))


def load(folder: Path, task: Any, settings: FrozenSettings, device: str) -> Tagger[FrozenSettings]:
    from cscore.models.frozen.tagger import FrozenTagger

    tagger = FrozenTagger.read(folder, task, settings, device)
    if not any(name.startswith(tuple(SOURCE_MARKS)) for name in tagger.features):
        return tagger
    return BySource(task, settings, tagger, LinearModel.read(folder, LinearSettings()))


KIND = Kind(FrozenSettings, ("pos", "ner", "lid"), fit, load, timed=False)
