"""`encoder`: any pretrained encoder, fine-tuned on words. An export runs without torch."""

from pathlib import Path
from typing import Any

from cscore.data.records import CLASSIFY
from cscore.data.seen import Seen
from cscore.errors import InputError
from cscore.models.encoder.classifier import EncoderClassifier
from cscore.models.encoder.crfs import Crfs
from cscore.models.encoder.settings import EncoderSettings
from cscore.models.encoder.tagger import EncoderTagger
from cscore.models.encoder.word_scores import WordScorer
from cscore.models.kind import Kind, Model, Training
from cscore.models.linear import LinearModel, LinearSettings


def fit(training: Training, settings: EncoderSettings) -> Model[EncoderSettings]:
    from cscore.models.encoder.fine_tuning import fine_tuned

    return fine_tuned(training, settings)


def load(folder: Path, task: Any, settings: EncoderSettings, device: str) -> Model[EncoderSettings]:
    network, seen = _network(folder, settings, device), Seen.read(folder)
    if task == CLASSIFY:
        linear = LinearModel.read(folder, LinearSettings()) if settings.lexical else None
        return EncoderClassifier(task, settings, network, seen, linear)
    return EncoderTagger(task, settings, network, seen, crfs=Crfs.read(folder, task, settings))


def _network(folder: Path, settings: EncoderSettings, device: str) -> WordScorer:
    if (folder / "model.onnx").exists():
        from cscore.models.neural.exported import ExportedNetwork

        if device not in ("auto", "cpu"):
            raise InputError(f"{folder}: an exported model runs on the CPU. Use its source model.")
        return ExportedNetwork.read(folder)
    from cscore.models.encoder.networks import stored_network
    from cscore.models.neural.devices import pick_device

    return stored_network(folder, settings, pick_device(device)).eval()


KIND = Kind(EncoderSettings, ("pos", "ner", "lid", CLASSIFY), fit, load, fine_tunes=True)
